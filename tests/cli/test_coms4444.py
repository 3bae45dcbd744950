import os
import re
from pathlib import Path

import pytest
from mock_bots import class_player
from program import scores

CLASS = Path(os.environ.get("LANDGRAB_CLASS", "no checkout"))
needs_the_class = pytest.mark.skipif(
    not CLASS.is_dir(), reason="set LANDGRAB_CLASS to a checkout of rvg-18227/Voronoi"
)


@pytest.fixture
def checkout(landgrab):
    class_player(landgrab, "return [(0, 0)] * n", name="players/default_player.py")
    class_player(
        landgrab,
        init="given['logger'].info(given['precomp_dir'])",
        play="print('thinking'); return [(1, self.given['rng'].random())] * n",
    )
    return landgrab


def test_it_plays_the_2022_rules_and_prints_the_old_summary(checkout):
    text = checkout("coms4444", "-ng", "--last", 9, "--spawn=2", "-p1", 1, "--player3", "fan")
    default = "players/default_player.py"
    bots = ["players/g1_player.py", default, "fan", default]
    options = ["--days", 9, "--spawn", 2, "--rules", 2022, "--seed", 2]
    totals = scores(checkout.json("play", "voronoi", *bots, *options))
    last_day = checkout.json("replay", "log/replay.jsonl.gz", "--turn", 9)["turn"]["state"]
    assert re.sub(r"[\d.]+s\n$", "", text).endswith(
        "thinking\nDay 9 complete\n\nDay 9 - End of Day\n\n"
        "Players - ['Group 1', 'Default Player.1', 'fan', 'Default Player.2']\n"
        f"Day Score - {last_day['cells_end']}\nTotal Score - {totals}\nTimeout - [0, 0, 0, 0]\n\n"
        "Time Elapsed - "
    )
    assert (checkout.folder / "log/Group 1.log").read_text() == "precomp/Group 1\n"
    assert str(totals) in (checkout.folder / "log/results.log").read_text()


def test_without_logging_there_is_one_file(checkout):
    checkout("coms4444", "--no_gui", "--last", 1, "-p1", 1, "--disable_logging")
    assert not (checkout.folder / "log").exists()
    assert "Total Score" in (checkout.folder / "results.log").read_text()


@pytest.mark.parametrize(("flags", "day"), [([], 1), (["--disable_timeout"], 0)])
def test_timeouts_can_be_disabled(checkout, flags, day):
    class_player(checkout, "time.sleep(1.3); return [(0, 0)]")
    others = ["-p1", "idle", "-p3", "idle", "-p4", "idle"]
    text = checkout.run("coms4444", "--no_gui", "--last", 1, "-p2", 1, *others, *flags).stdout
    assert f"Timeout - [0, {day}, 0, 0]" in text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--port 8080", "--port is not supported: the game is shown as a file"),
        ("-a 127.0.0.1", "--address is not supported"),
        ("--dump_state", "use the replay instead"),
        ("-p2 7", "there is no players/g7_player.py here"),
        ("--last 0", "--last must be"),
        ("--log_path /dev/null/log", "cannot write"),
    ],
)
def test_what_is_not_supported_says_what_to_use(checkout, flags, cause):
    assert cause in checkout.refusal("coms4444", *flags.split())


def real_players(*groups):
    return [CLASS / f"players/g{group}_player.py" for group in groups]


@needs_the_class
def test_game_41_of_the_real_tournament(landgrab):
    options = ["--rules", 2022, "--days", 50, "--spawn", 20]
    result = landgrab.json("play", "voronoi", *real_players(1, 3, 7, 6), *options)
    assert scores(result) == [123409, 123975, 124979, 126037]


@needs_the_class
def test_the_other_real_players_play(landgrab):
    result = landgrab.json("play", "voronoi", *real_players(2, 4, 5, 8), "--days", 30, "--seed", 1)
    assert [(player["status"], player.get("errors")) for player in result["players"]] == [
        ("ok", None)
    ] * 4
