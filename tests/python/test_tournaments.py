import json
import os
import pickle
import signal
import sys

import pytest

import landgrab
from landgrab import InputError


def test_a_tournament_is_the_commands(command):
    bots, flags = ["fan", "idle"], ["--days", "5,9", "--size", 10, "--games", 28, "--seed", 1]
    (printed,) = command("tournament", "voronoi", *bots, *flags, "--out", "theirs.db", "--json")
    report = landgrab.tournament("voronoi", bots, games=28, days=[5, 9], size=10, seed=1)
    assert report.keys() == printed.keys()
    ours, theirs = (
        [row["score"] for row in it] for it in (report.table(), landgrab.read_table("theirs.db"))
    )
    assert ours == theirs
    assert report.standings[0]["bot"] == "fan"
    assert json.loads(json.dumps(report)) == pickle.loads(pickle.dumps(report)) == report
    path = report.path
    del report
    assert not os.path.exists(path)


def stay(_state, _seat):
    return None


def outcomes(report):
    return [[row[it] for it in ("number", "bot", "seat", "score")] for row in report.table()]


def test_a_python_bot_plays_the_tournament_that_the_program_would():
    options = {"games": 16, "days": [5, 9], "size": 10, "seed": 1, "gauntlet": True}
    ours = landgrab.tournament("voronoi", [stay, "random"], out="ours.db", **options)
    theirs = landgrab.tournament("voronoi", {"stay": "idle", "random": "random"}, **options)
    assert (ours.keys(), outcomes(ours)) == (theirs.keys(), outcomes(theirs))
    assert "stay" in repr(ours)
    with pytest.raises(InputError, match="cannot be resumed"):
        landgrab.tournament("voronoi", [stay, "random"], out="ours.db", **options)


@pytest.mark.parametrize(
    ("game", "rival", "options"),
    [("bttc", "nearest", {"players": [2, 3]}), ("voronoi", "fan", {"days": 15, "size": 12})],
)
def test_a_python_bot_gets_the_verdict_that_the_program_would_give(game, rival, options):
    ours, theirs = (
        landgrab.compare(game, bot, rival, field=["random"], seed=1, jobs=1, **options)
        for bot in (stay, "stay=idle")
    )
    assert (ours.verdict, outcomes(ours)) == (theirs.verdict, outcomes(theirs))
    assert ours.verdict == "worse"


def test_ctrl_c_in_a_python_bot_keeps_the_finished_games():
    moves = iter(range(10))

    def tiring(state, _seat):
        if next(moves, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        landgrab.tournament("voronoi", [tiring, "idle"], games=99, days=1, size=8, out="games.db")
    assert 0 < len(landgrab.read_table("games.db")) <= 4 * 10


def test_pandas_takes_the_results_and_a_notebook_shows_names_as_text():
    pandas = pytest.importorskip("pandas")
    bots = {"best": "nearest", "worst": "sh -c 'echo \"<b>\"'"}
    report = landgrab.tournament("bttc", bots, games=4, out="games.db")
    assert list(pandas.DataFrame(report.standings)["bot"]) == ["best", "worst"]
    assert pandas.DataFrame(report.table()).groupby("bot")["score"].mean()["worst"] == 1
    assert "<td>best</td>" in report._repr_html_()
    assert ("<b>" in repr(report), "<b>" in report._repr_html_()) == (True, False)


def test_a_comparison_gives_its_verdict():
    report = landgrab.compare(
        "bttc", "nearest", "idle", field=["random", "nearest:dodge=0.3"], seed=1
    )
    assert report.verdict == "better"
    assert "better" in report._repr_html_()
    assert {row["bot"] for row in report.table()} == {
        "nearest",
        "idle",
        "random",
        "nearest:dodge=0.3",
    }


def test_the_bar_moves_and_ctrl_c_keeps_the_games_for_a_resume(monkeypatch):
    class Terminal:
        def write(self, text):
            if "/100000000 games" in text and "] 0/" not in text:
                signal.raise_signal(signal.SIGINT)

        def flush(self):
            pass

    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    call = {"game": "bttc", "bots": ["nearest", "random"], "out": "games.db", "jobs": 1}
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", Terminal())
        with pytest.raises(KeyboardInterrupt):
            landgrab.tournament(**call, games=10**8, progress=True)
    kept = landgrab.read_table("games.db")
    more = 2 * (len(kept) // 4 + 10)
    assert 0 < len(kept) < 2 * more == len(landgrab.tournament(**call, games=more).table())


@pytest.mark.parametrize(
    ("bots", "options", "kind", "cause"),
    [
        (["idle", "nobody"], {}, InputError, "unknown bot"),
        (["idle", 7], {}, TypeError, "a bot is"),
        (["nobody", stay], {}, InputError, "unknown bot"),
        (["idle", stay], {"jobs": 2}, InputError, "one game at a time"),
        (["idle", stay], {"no_such": 1}, InputError, "no.such"),
        (["idle", stay], {"players": [2, 3]}, InputError, "one number"),
        (["idle", lambda *_: 1 / 0], {}, ZeroDivisionError, "division"),
        (["idle", "--help"], {}, InputError, "cannot start with"),
        (["idle"] * 2, {"no_such": 1}, InputError, "no_such"),
        (["idle"] * 2, {"memory_mb": -1}, InputError, "memory_mb must"),
    ],
)
def test_a_wrong_value_is_named(bots, options, kind, cause):
    with pytest.raises(kind, match=cause):
        landgrab.tournament("bttc", bots, games=2, **options)
