import math

import pytest
from program import read_lines

from arena import PATIENT, count_games, query, walker

SHORT = ["--days", 30, "--seed", 1]


@pytest.mark.parametrize(
    ("new", "old", "verdict", "gain"),
    [("nearest", "idle", "better", 0.5), ("idle", "nearest", "worse", -0.5)],
)
def test_all_wins_or_all_losses_end_soon_with_finite_numbers(landgrab, new, old, verdict, gain):
    result = landgrab.json("compare", "bttc", new, old, "--seed", 1)
    assert (result["verdict"], result["measure"], result["difference"]) == (verdict, "rank", gain)
    assert result["games"] < 50
    low, high = result["ci95"]
    assert -1 <= low < gain < high <= 1
    assert low * high > 0


def test_a_bot_equals_itself_although_no_round_differs(landgrab):
    result = landgrab.json("compare", "bttc", "nearest", "nearest", "--seed", 1, "--margin", 0.1)
    assert (result["verdict"], result["difference"]) == ("equal", 0)
    assert -0.1 < result["ci95"][0] < 0 < result["ci95"][1] < 0.1


def test_new_and_old_play_the_same_seeds_seats_and_field(landgrab):
    call = ["compare", "bttc", "nearest", "random", "--field", "idle", "random:back=0", "idle"]
    result = landgrab.json(*call, "--players", 3, "--measure", "score", "--out", "c.db")
    rows = query(
        landgrab.folder / "c.db",
        "SELECT seed, entrant0, entrant1, entrant2, score0, score1, score2 FROM games"
        " WHERE number < ? ORDER BY number",
        result["games"],
    )
    settings, totals = {0: [], 1: []}, {0: 0, 1: 0}
    for seed, *row in rows:
        entrants, tested = row[:3], min(row[:3])
        settings[tested].append((seed, [None if e == tested else e for e in entrants]))
        totals[tested] += row[3 + entrants.index(tested)]
    assert settings[0] == settings[1]
    assert len({tuple(line_up) for _, line_up in settings[0]}) == 18
    assert result["difference"] == pytest.approx((totals[0] - totals[1]) / len(settings[0]))


def test_copies_of_one_game_are_no_evidence(landgrab):
    call = ["compare", "voronoi", "fan", "idle", *SHORT]
    result = landgrab.json(*call)
    assert (result["verdict"], result["stopped_by"], result["rounds"]) == ("undecided", "copies", 1)
    assert result["games"] <= 20
    assert result["ci95"][0] < 0 < result["difference"] < result["ci95"][1] < math.inf
    assert "--random-opening" in landgrab(*call)
    # Other options that lead to the same game are copies too.
    assert landgrab.json(*call, "--time-bank", "50,60,70,80,90,100,110,120,130")["rounds"] == 1


@pytest.mark.parametrize("variety", [["--random-opening", 5], ["--spawn", "1,2,3,4,5,6,7,8,9,10"]])
def test_seeded_variety_gives_deterministic_bots_a_verdict(landgrab, variety):
    result = landgrab.json("compare", "voronoi", "fan", "idle", *SHORT, *variety)
    assert (result["verdict"], result["measure"], result["copies"]) == ("better", "score", 0)


def test_no_verdict_comes_before_every_variant_was_played(landgrab):
    days = ",".join(map(str, range(20, 40)))
    assert landgrab.json("compare", "voronoi", "fan", "random", "--days", days)["rounds"] == 20


def test_the_result_is_the_same_at_any_job_count_and_after_resuming(landgrab):
    call = ["compare", "bttc", "random:back=0.02", "random", "--seed", 3]
    whole = landgrab.json(*call, "--max-games", 300, "--jobs", 1)
    early = landgrab.json(*call, "--max-games", 20, "--jobs", 5, "--out", "c.db")
    assert (early["verdict"], early["stopped_by"], early["games"]) == ("undecided", "max_games", 18)
    assert landgrab.json(*call, "--max-games", 300, "--jobs", 5, "--out", "c.db") == whole
    assert landgrab.json("report", "c.db")["games"] == count_games(landgrab.folder / "c.db")


def test_an_outside_bots_failures_are_shown_beside_the_verdict(landgrab):
    bots = [walker(landgrab, 9, crash_in=2), walker(landgrab, 3)]
    text = landgrab("compare", "bttc", *bots, "--seed", 1, "--measure", "score", *PATIENT)
    assert "crashed in turn 2" in text
    assert "landgrab play bttc" in text
    assert text.endswith("worse: NEW is worse than OLD\n")


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--max-games", 2], "one round takes 3"),
        (["--measure", "elo"], "--measure must be score or rank"),
        (["--margin", "nan"], "--margin must be"),
        (["--field", "nonesuch"], "unknown bot 'nonesuch'"),
        (["--replays", "all"], "--replays needs --out"),
    ],
)
def test_a_wrong_call_is_refused(landgrab, flags, named):
    assert named in landgrab.refusal("compare", "bttc", "idle", "idle", *flags)


def test_a_random_opening_moves_every_unit_by_the_seed_and_then_lets_go(landgrab):
    def days(bot, seed):
        game = ["voronoi", *[bot] * 4, "--days", 6, "--spawn", 2, "--random-opening", 4]
        landgrab("play", *game, "--seed", seed, "--replay", "game.gz")
        turns = read_lines(landgrab.folder / "game.gz")[1:-1]
        assert all(None not in turn["seats"] for turn in turns)
        return [turn["state"]["changed"] for turn in turns]

    idle, fan = days("idle", 1), days("fan", 1)
    assert idle[:4] == fan[:4] != days("idle", 2)[:4]
    assert idle[4] != fan[4]
    assert idle[5] == [[]] * 4
