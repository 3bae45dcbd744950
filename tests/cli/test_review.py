"""Reviews of small games, scripted through `simulate`, in which one order is plainly bad."""

import math

import pytest
from program import SAMPLES, read_lines, to_lines

QUICK = ["--effort", 0.05]


def simulated(landgrab, header, turns):
    landgrab("simulate", "--replay", "game", stdin=to_lines([header, *turns]))


def loop_game(landgrab, last_order):
    """Seat 0 draws a 9 x 9 loop but for one cell, as seat 1 arrives at the gap. Turn 31 decides."""
    corners = [(13, 5)] * 8 + [(13, 13)] * 8 + [(5, 13)] * 8 + [(5, 7)] * 6
    mine = [f"{x} {y}" for x, y in corners] + [last_order]
    theirs = ["0 0"] * 10 + ["3 0"] * 3 + ["3 6"] * 17 + ["4 6"]
    turns = [{"orders": pair} for pair in zip(mine, theirs, strict=True)]
    simulated(landgrab, {"game": "bttc", "start": [[5, 5], [1, 9]]}, turns)


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("5 8", "left a loop open that one step would have closed for 50 cells"),
        ("BACK 25", "BACK 25 undid 25 cells of its own"),
        ("BACK 26", "the bot was put out (invalid): BACK takes 1 to 25"),
    ],
)
def test_a_blunder_at_a_loop_is_the_worst_mistake(landgrab, order, why):
    loop_game(landgrab, order)
    review = landgrab.json("review", "game", "--seat", 0, "--turns", "28-31", "--effort", 0.2)
    worst = review["mistakes"][0]
    assert (review["seat"], review["unit"], worst["turn"]) == (0, "places", 31)
    assert why in worst["why"]
    assert worst["better"] == {"order": "step up to (5, 6)", "paths": [[[5.5, 7.5], [5.5, 6.5]]]}
    assert 0 < worst["ci95"][0] < worst["cost"] < worst["ci95"][1]
    assert [entry["turn"] for entry in review["costs"]] == [28, 29, 30, 31]


def test_closing_the_loop_is_no_mistake(landgrab):
    loop_game(landgrab, "5 6")
    text = landgrab("review", "game", "--seat", 0, "--turns", 31, "--effort", 0.2)
    assert "No order was clearly worse" in text


def march(landgrab):
    """Two units of seat 0 and one of seat 3 walk along the top wall, and into one cell on day 9."""
    east, west = [1, 0], [1, math.pi]
    turns = [[None, None, None, [west]]] * 4
    turns += [[[east, east], None, None, [west, None]]] * 4
    turns += [[[east, east, None], None, None, [west, None, None]]]
    turns += [[None] * 4] * 31
    header = {"game": "voronoi", "size": 15, "days": 40, "spawn": 4}
    simulated(landgrab, header, [{"moves": moves} for moves in turns])


def test_a_unit_that_walks_into_an_enemy_is_blamed(landgrab):
    march(landgrab)
    call = ["review", "game", "--seat", 0, "--turns", "7-9", "--effort", 0.3]
    review = landgrab.json(*call)
    assert (review["unit"], review["habits"][0]["habit"]) == ("points", "losing units")
    mistake = {mistake["turn"]: mistake for mistake in review["mistakes"]}[9]
    blamed = f"unit {mistake['pieces'][0]}"
    assert mistake["blamed"] == blamed
    assert blamed in ("unit 1", "unit 2")
    assert mistake["better"]["order"].startswith(blamed)
    assert mistake["why"].startswith(f"{blamed} stepped where its cell could be disputed")
    costs = [mistake["cost"] for mistake in review["mistakes"]]
    assert costs == sorted(costs, reverse=True)
    assert mistake["why"] in landgrab(*call)


def review_of(landgrab, game, *bots_and_flags):
    landgrab("play", game, *bots_and_flags, "--seed", 1, "--replay", "game")
    return landgrab.json("review", "game", "--seat", 0, *QUICK)


def test_a_bot_that_never_moves_loses_more_than_the_grandmaster_to_the_end(landgrab):
    idle = review_of(landgrab, "bttc", "idle", "champion:budget=100")
    best = review_of(landgrab, "bttc", "grandmaster:budget=64", "champion:budget=100")
    assert idle["summary"]["loss"] > max(1, 3 * best["summary"]["loss"])
    assert idle["summary"]["agreement"] < 0.1 < 0.7 < best["summary"]["agreement"]
    assert idle["habits"][0]["habit"] == "standing still"
    assert idle["outlook"][-1]["chance"][0] < 0.05
    assert sum(entry["points"] for entry in idle["costs"][-30:]) > 10


def test_an_army_that_never_moves_is_told_so(landgrab):
    review = review_of(
        landgrab, "voronoi", "idle", "wall", "fan", "fan", "--days", 40, "--size", 40
    )
    worst = review["mistakes"][0]
    assert "stood still" in worst["why"]
    assert worst["last_turn"] > worst["turn"]
    assert review["habits"][0]["habit"] == "standing still"
    scores = review["outlook"][-1]["score"]
    assert scores[0] == min(scores)


def test_only_the_units_that_idle_are_blamed_for_it(landgrab):
    """Each seat's first unit walks to the middle. Seat 0's later units stay at home."""
    angles = [math.pi / 4, -math.pi / 4, -3 * math.pi / 4, 3 * math.pi / 4]
    turns = []
    for day in range(20):
        moves = [[[1, angle]] * (day // 5 + 1) for angle in angles]
        moves[0][1:] = [None] * (day // 5)
        turns.append({"moves": moves})
    simulated(landgrab, {"game": "voronoi", "size": 60}, turns)
    review = landgrab.json("review", "game", "--seat", 0, "--effort", 0.3)
    assert review["habits"][0]["habit"] == "idle reserves"
    worst = review["mistakes"][0]
    assert "idled behind the front" in worst["why"]
    assert worst["last_turn"] > worst["turn"]
    assert 1 not in worst["pieces"]


def test_a_home_that_falls_was_left_unguarded(landgrab):
    """Seat 0 leaves along one wall, as seat 3 walks to its home along the other."""
    turns = [{"moves": [[[1, math.pi / 2]], None, None, [[1, math.pi]]]}] * 10
    simulated(landgrab, {"game": "voronoi", "size": 20, "days": 40, "spawn": 40}, turns)
    review = landgrab.json("review", "game", "--seat", 0, *QUICK)
    assert "leaving the home unguarded" in [habit["habit"] for habit in review["habits"]]


def test_standing_still_for_eight_rounds_is_one_mistake(landgrab):
    mine = ["13 5"] * 8 + ["13 13"] * 4 + ["13 9"] * 8 + ["13 13"] * 4
    theirs = ["21 14"] * 8 + ["21 6"] * 8 + ["29 6"] * 8
    turns = [{"orders": pair} for pair in zip(mine, theirs, strict=True)]
    simulated(landgrab, {"game": "bttc", "start": [[5, 5], [29, 14]]}, turns)
    worst = landgrab.json("review", "game", "--seat", 0, "--turns", "10-22")["mistakes"][0]
    assert (worst["turn"], worst["last_turn"]) == (13, 20)
    assert worst["why"].startswith("for 8 rounds, it stood still")


def test_an_abandoned_loop_is_found_with_no_rival_near(landgrab):
    corners = [(13, 5)] * 8 + [(13, 13)] * 8 + [(5, 13)] * 8 + [(5, 8)] * 5 + [(5, 19)] * 9
    turns = [{"orders": [f"{x} {y}", "34 0"]} for x, y in corners]
    simulated(landgrab, {"game": "bttc", "start": [[5, 5], [34, 19]]}, turns)
    review = landgrab.json("review", "game", "--seat", 0, "--turns", "25-38", "--effort", 0.3)
    assert review["habits"][0]["habit"] == "leaving a loop open"
    assert review["mistakes"][0]["last_turn"] >= 30
    assert review["mistakes"][0]["points_ci95"][0] > 0


def test_the_game_turns_where_a_loop_is_thrown_away(landgrab):
    corners = [(25, 2)] * 20 + [(25, 17)] * 15 + [(5, 17)] * 20 + [(5, 4)] * 13
    mine = [f"{x} {y}" for x, y in corners] + ["BACK 26", "0 0"]
    theirs = ["34 0"] * 19 + ["28 0"] * 6 + ["28 19"] * 19 + ["34 19"] * 26
    turns = [{"orders": pair} for pair in zip(mine, theirs, strict=True)]
    turns[-1]["orders"] = [None, "34 19"]
    simulated(landgrab, {"game": "bttc", "start": [[5, 2], [34, 19]]}, turns)
    call = ["review", "game", "--seat", 0, "--turns", "66-70", *QUICK]
    point = landgrab.json(*call)["turning_point"]
    assert point["turn"] <= 69 <= point["last_turn"]
    assert point["from"] > 0.5 > point["to"]
    assert "its chance of winning fell from" in landgrab(*call)


def test_a_bots_habits_are_totalled_over_its_losses(landgrab):
    run = ["tournament", "bttc", "idle", "nearest", "--games", 2, "--seed", 1]
    landgrab(*run, "--replays", "all", "--out", "run.db")
    total = landgrab.json("review", "run.db", "--bot", "idle", "--games", 1, *QUICK)
    assert (total["losses"], total["reviewed"]) == (2, 1)
    habit = total["habits"][0]
    assert (habit["habit"], habit["game"]) == ("standing still", 1)
    alone = landgrab.json("review", habit["replay"], "--seat", habit["seat"], "--top", 1, *QUICK)
    assert alone["summary"] == pytest.approx(total["summary"])
    assert alone["habits"][0]["turn"] == habit["turn"]
    assert "has lost no game" in landgrab("review", "run.db", "--bot", "nearest")
    assert landgrab.json("review", "run.db", "--bot", "nearest")["summary"] is None
    assert "it has idle, nearest" in landgrab.refusal("review", "run.db", "--bot", "mine")
    landgrab(*run, "--out", "bare.db")
    assert "--replays all" in landgrab.refusal("review", "bare.db", "--bot", "idle")


def test_a_leagues_bot_is_reviewed_by_its_name(landgrab):
    landgrab("league", "create", "league", "bttc", "--players", 2, "--replays", "all")
    for name in ["idle", "nearest"]:
        landgrab("league", "add", "league", name, name)
    landgrab("league", "run", "league", "--games", 2)
    text = landgrab("review", "league", "--bot", "idle", "--games", 1, *QUICK)
    assert "standing still" in text


def test_the_number_of_threads_changes_nothing(landgrab):
    march(landgrab)
    call = ["review", "game", "--seat", 3, *QUICK]
    assert landgrab.json(*call, "--jobs", 1) == landgrab.json(*call, "--jobs", 3)


@pytest.mark.parametrize("name", ["replay-v1-voronoi.jsonl.gz", "replay-v1-bttc.jsonl.gz"])
def test_a_replay_of_the_first_version_is_reviewed(landgrab, name):
    call = ["review", SAMPLES / name, "--seat", 1, "--turns", "3-6", *QUICK, "-o", "page.html"]
    assert [entry["turn"] for entry in landgrab.json(*call)["outlook"]] == [3, 4, 5, 6]
    assert '"review":{' in (landgrab.folder / "page.html").read_text()


@pytest.mark.parametrize(("game", "seats"), [("voronoi", 4), ("bttc", 2)])
def test_a_game_from_a_position_is_reviewed(landgrab, game, seats):
    position = SAMPLES / f"position-v1-{game}.json"
    landgrab("play", game, *["idle"] * seats, "--from", position, "--replay", "game")
    review = landgrab.json("review", "game", "--seat", 0, "--turns", "1-2", *QUICK)
    assert [entry["turn"] for entry in review["costs"]] == [1, 2]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "give --seat S"),
        (["--seat", 0, "--bot", "idle"], "excludes"),
        (["--seat", 2], "there is no seat 2"),
        (["--seat", 0, "--turns", "40-50"], "past the end"),
        (["--seat", 0, "--turns", "5-2"], "the earlier turn first"),
        (["--seat", 0, "--effort", 0], "--effort must be"),
        (["--seat", 0, "-o", "page.txt"], "must end in .html"),
    ],
)
def test_a_wrong_call_is_refused(landgrab, flags, cause):
    loop_game(landgrab, "5 6")
    assert cause in landgrab.refusal("review", "game", *flags)


def test_a_replay_that_breaks_the_rules_is_refused(landgrab):
    loop_game(landgrab, "5 6")
    lines = read_lines(landgrab.folder / "game")
    lines[3]["state"]["orders"][0] = "0 0"
    refusal = landgrab.refusal("review", "-", "--seat", 0, stdin=to_lines(lines))
    assert "turn 3 does not follow from its orders" in refusal


def test_keeping_beside_a_rival_is_a_chase(landgrab):
    """Seat 1 draws a line, and seat 0 follows it there, one cell behind."""
    turns = [{"orders": ["34 5", "34 5"]}] * 25
    simulated(landgrab, {"game": "bttc", "start": [[2, 5], [3, 5]]}, turns)
    review = landgrab.json("review", "game", "--seat", 0, "--effort", 0.3)
    assert review["habits"][0]["habit"] == "chasing a rival"
    assert "played in turn" in landgrab("review", "game", "--seat", 0, "--effort", 0.3)
