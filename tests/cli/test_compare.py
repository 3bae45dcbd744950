import math
import shutil

import pytest
from program import PATIENT, SAMPLES, read_lines

from arena import count_games, query, script, walker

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


def test_a_bot_equals_itself_although_no_block_differs(landgrab):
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
    call = ["compare", "voronoi", "fan", "idle", *SHORT, "--start-jitter", 0]
    result = landgrab.json(*call)
    assert (result["verdict"], result["stopped_by"], result["rounds"]) == ("undecided", "copies", 1)
    assert result["games"] <= 20
    assert result["ci95"][0] < 0 < result["difference"] < result["ci95"][1] < math.inf
    assert "copies are no evidence" in landgrab(*call)
    # Other options that lead to the same game are copies too.
    assert landgrab.json(*call, "--time-bank", "50,60,70,80,90,100,110,120,130")["rounds"] == 1


@pytest.mark.parametrize("variety", [[], ["--start-jitter", 0, "--spawn", "1,2,3,4,5,6,7,8,9,10"]])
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


def test_a_baseline_that_never_starts_gives_no_verdict(landgrab):
    call = ["compare", "bttc", "nearest", "false", "--seed", 1, "--out", "c.db", *PATIENT]
    result = landgrab.json(*call)
    assert (result["verdict"], result["stopped_by"]) == ("undecided", "failures")
    assert landgrab.json("report", "c.db")["comparison"] == result
    who, effect = result["warnings"]
    assert who.startswith(f"OLD (false) failed {result['failures']['count']} times")
    assert "does not show which bot plays better" in effect
    assert landgrab(*call).splitlines()[-3:-1] == [f"warning: {who}", f"warning: {effect}"]
    assert landgrab.json("compare", "bttc", "nearest", "idle", "--seed", 1)["warnings"] == []


@pytest.mark.parametrize("bots", [["false", "false"], ["nearest", "idle", "--field", "false"]])
def test_nor_does_any_other_bot_that_never_starts(landgrab, bots):
    result = landgrab.json("compare", "bttc", *bots, "--seed", 1, "--margin", 0.3, *PATIENT)
    assert (result["verdict"], result["stopped_by"]) == ("undecided", "failures")


@pytest.mark.parametrize(
    ("bots", "place"),
    [
        (["idle", "idle", "--field", "nearest"], "last"),
        (["nearest", "random", "--field", "idle"], "first"),
    ],
)
def test_bots_that_always_take_the_same_end_place_are_not_equal(landgrab, bots, place):
    result = landgrab.json("compare", "bttc", *bots, "--seed", 1)
    assert (result["verdict"], result["stopped_by"]) == ("undecided", "mismatch")
    assert f"both come {place}" in result["warnings"][0]


def test_a_quick_win_costs_no_points(landgrab):
    call = ["compare", "bttc", "nearest", "idle", "--field", "idle", "--seed", 1]
    result = landgrab.json(*call, "--measure", "score", "--out", "c.db")
    assert (result["verdict"], result["warnings"]) == ("better", [])
    settled = landgrab.json(*call, "--measure", "score", "--until", "settled")
    assert result["new_mean"] > settled["new_mean"] + 10
    assert "a quick win has fewer points" in settled["warnings"][0]
    assert "--until full" in landgrab.json("report", "c.db", "--game", 0)["command"]
    assert "--until 'full', not 'settled'" in landgrab.refusal(*call, "--out", "c.db")


# Walks along its diagonal, from the day in its argument on, and fails if an order was not obeyed.
DIAGONAL = """\
import math, sys
seat = int(input().split()[2])
print("ready", flush=True)
angle, due = math.pi / 4 - seat * math.pi / 2, None
for word, *rest in map(str.split, sys.stdin):
    if word == "day":
        step = int(int(rest[0]) >= int(sys.argv[1]))
    elif word == "units" and int(rest[0]) == seat:
        count, x, y = int(rest[1]), float(rest[3]), float(rest[4])
        assert due is None or math.dist(due, (x, y)) < 1e-9
        due = x + step * math.cos(angle), y + step * math.sin(angle)
    elif word == "go":
        print(f"{step} {angle} " * count, flush=True)
"""


def test_by_default_games_vary_and_a_slow_opening_shows(landgrab):
    bot = script(landgrab, "diagonal.py", DIAGONAL)
    result = landgrab.json("compare", "voronoi", f"{bot} 11", f"{bot} 1", "--field", "idle", *SHORT)
    assert (result["verdict"], result["copies"], result["warnings"]) == ("worse", 0, [])


def test_a_jittered_start_is_in_the_replay_and_in_a_seats_input(landgrab):
    game = ["voronoi", *["idle"] * 4, "--days", 3, "--spawn", 2, "--size", 20, "--start-jitter", 2]
    landgrab("play", *game, "--seed", 1, "--replay", "game.gz")
    header, _, _, third, _ = read_lines(landgrab.folder / "game.gz")
    firsts = [unit for (unit,) in header["state"]["changed"]]
    assert all(0.5 < min(at, 20 - at) < 2.5 for _, *point in firsts for at in point)
    assert third["state"]["changed"][0] == [[2, 0.5, 0.5]]
    assert "units 0 1 {} {} {}\n".format(*firsts[0]) in landgrab("replay", "game.gz", "--input", 0)
    landgrab("replay", "game.gz", "--turn", 0, "--position", "start.json")
    landgrab("play", *game[:5], "--from", "start.json", "--replay", "again.gz")
    states = [
        [line["state"] for line in read_lines(landgrab.folder / name)[:-1]]
        for name in ("game.gz", "again.gz")
    ]
    assert states[0][1:] == states[1][1:]


@pytest.mark.parametrize(
    ("new_score", "effect"),
    [(10, "Failures may decide the verdict"), (20, "The result is much the same")],
)
def test_a_verdict_is_tested_again_without_the_failures(landgrab, new_score, effect):
    call = ["compare", "bttc", "idle", "idle", "--field", "idle", "--measure", "score"]
    landgrab(*call, "--max-games", 4, "--out", "c.db")
    path = landgrab.folder / "c.db"
    # Forty blocks like the first. OLD scores 10, but for every other block, where it crashes.
    query(
        path,
        "WITH RECURSIVE n(i) AS (VALUES (4) UNION SELECT i + 1 FROM n WHERE i < 159)"
        " INSERT INTO games SELECT i, i / 4, variant, seed, turns, ending, i, 0, entrant0, 0, 0, 0,"
        " entrant1, 0, 0, 0" + ", NULL" * 8 + " FROM n JOIN games ON number = i % 4",
    )
    score = "CASE entrant{0} WHEN 0 THEN ?1 ELSE iif(number % 8 = 2, 1, 10) END"
    query(
        path, f"UPDATE games SET score0 = {score.format(0)}, score1 = {score.format(1)}", new_score
    )
    query(
        path,
        "INSERT INTO troubles SELECT number, 0, 'crashed', 1, 'gone', '', 0, '' FROM games"
        " WHERE number % 8 = 2",
    )
    query(path, "UPDATE settings SET value = '160' WHERE name = '--max-games'")
    result = landgrab.json("report", "c.db")["comparison"]
    assert result["verdict"] == "better"
    assert any(warning.startswith(effect) for warning in result["warnings"])


def test_an_undecided_comparison_says_how_many_games_it_needs(landgrab):
    few = landgrab.json("compare", "bttc", "nearest", "idle", "--seed", 1, "--max-games", 12)
    assert (few["verdict"], few["games_needed"]) == ("undecided", 27)
    assert "27 or more" in few["warnings"][0]
    call = [
        "compare",
        "bttc",
        "nearest",
        "nearest:dodge=0.5",
        "--field",
        "random",
        "--measure",
        "score",
    ]
    whole = landgrab.json(*call, "--seed", 2)
    early = landgrab.json(*call, "--seed", 2, "--max-games", whole["games"] - 4)
    assert whole["games_needed"] is None
    assert early["games"] < early["games_needed"] < 4 * whole["games"]


@pytest.mark.parametrize("variety", [["--start-jitter", 0], []])
def test_games_of_very_different_lengths_are_not_noise(landgrab, variety):
    grid = ["--days", "10,12,14,400", "--spawn", "5,6,7", "--size", 16, "--seed", 1, *variety]
    result = landgrab.json("compare", "voronoi", "fan", "idle", *grid, "--max-games", 200)
    assert result["verdict"] == "better"
    assert result["difference"] == pytest.approx(result["new_mean"] - result["old_mean"])


def test_report_gives_a_comparisons_verdict_again(landgrab):
    call = ["compare", "bttc", "mine=nearest", "random", "--measure", "score", "--margin", 7]
    call += ["--seed", 1, "--out", "c.db"]
    result = landgrab.json(*call)
    assert (result["new"], result["old"], result["margin"]) == ("mine", "random", 7)
    assert landgrab.json("report", "c.db")["comparison"] == result
    assert landgrab("report", "c.db") == landgrab(*call)
    query(landgrab.folder / "c.db", "DELETE FROM games WHERE number > 9")
    cut = landgrab.json("report", "c.db")["comparison"]
    assert (cut["verdict"], cut["stopped_by"], cut["games"]) == ("undecided", "unfinished", 9)


def test_a_released_comparison_has_a_report(landgrab):
    sample = shutil.copy(SAMPLES / "compare-v1-unfinished.db", landgrab.folder / "c.db")
    result = landgrab.json("report", sample)["comparison"]
    assert [(result["new"],), (result["old"],)] == query(
        sample, "SELECT label FROM entrants ORDER BY id"
    )
    assert result["verdict"] == "undecided"
    assert result["games"] == count_games(sample) // 3 * 3
    assert "does not record --measure" in result["warnings"][-1]


def test_one_bot_can_have_a_clock_of_its_own(landgrab):
    slow = "sh -c 'sleep 0.3; exec yes 0 0'"
    call = ["compare", "bttc", f"hurried={slow}", f"usual={slow}", "--field", "idle", *PATIENT]
    call += ["--start-seconds", 0.01, "--clock", "hurried:first-turn-ms=1", "--max-games", 4]
    groups = landgrab.json(*call)["failures"]["groups"]
    assert [(it["bot"], it["status"], it["count"]) for it in groups] == [("hurried", "timeout", 2)]
    assert "first-turn-ms=1" in groups[0]["examples"][0]["command"]


def test_a_folder_of_positions_is_a_suite(landgrab):
    game = ["voronoi", "random", "random", "random", "random", "--days", 30, "--size", 24]
    landgrab("play", *game, "--seed", 1, "--replay", "game.gz")
    (landgrab.folder / "suite").mkdir()
    for day in range(6, 16):
        landgrab("replay", "game.gz", "--turn", day, "--position", f"suite/{day}.json")
    result = landgrab.json("compare", "voronoi", "fan", "idle", "--from", "suite", "--out", "c.db")
    assert (result["verdict"], result["rounds"]) == ("better", 10)
    rows = landgrab.json("report", "c.db")["by_option"]
    assert len({row["value"] for row in rows if row["option"] == "from"}) == 10
    landgrab("report", "c.db", "-o", "c.html", "--private", "none")
    assert "suite/" not in (landgrab.folder / "c.html").read_text()


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--max-games", 2], "one block takes 3"),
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


@pytest.mark.parametrize("field", [[], ["--field", "idle"]])
def test_counts_of_players_have_equal_weight(landgrab, field):
    call = ["compare", "bttc", "nearest", "idle", *field, "--players", "4,2,3", "--seed", 1]
    result = landgrab.json(*call, "--out", "c.db")
    # It wins alone, where idle shares the places: a gain of 0.5, 1 and 1.5.
    assert (result["verdict"], result["difference"]) == ("better", pytest.approx(1))
    assert result["games"] == result["rounds"] * (18 if field else 12)
    assert landgrab.json("report", "c.db")["comparison"] == result
    assert len(landgrab.json("report", "c.db", "--game", 0)["players"]) == 2


def test_a_league_is_a_field_and_has_a_report(landgrab):
    landgrab("league", "create", "club", "bttc", "--no-sandbox")
    for name, bot in [("a", "idle"), ("b", "nearest"), ("a", "random")]:
        landgrab("league", "add", "club", name, bot)
    call = ["compare", "bttc", "nearest", "idle", "--field", "club", "random", "--max-games", 4]
    assert landgrab.json(*call)["field"] == ["b@1", "a@2", "random"]
    assert landgrab.json("report", "club") == landgrab.json("league", "show", "club")
