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


def march(landgrab, last_move):
    """Seats 0 and 3 walk along the top wall until one cell lies between them. Day 5 decides."""
    turns = [[[[1, 0]], None, None, [[1, math.pi]]]] * 4
    turns += [[[last_move, None], None, None, [[1, math.pi], None]]]
    turns += [[None] * 4] * 15
    header = {"game": "voronoi", "size": 11, "days": 20, "spawn": 4}
    simulated(landgrab, header, [{"moves": moves} for moves in turns])


def test_a_unit_that_walks_into_an_enemy_is_the_worst_mistake(landgrab):
    march(landgrab, [1, 0])
    review = landgrab.json("review", "game", "--seat", 0, "--effort", 0.3)
    worst = review["mistakes"][0]
    assert (review["unit"], worst["turn"]) == ("points", 5)
    assert "unit 1 stepped where its cell could be disputed" in worst["why"]
    costs = [mistake["cost"] for mistake in review["mistakes"]]
    assert costs == sorted(costs, reverse=True)
    assert worst["why"] in landgrab("review", "game", "--seat", 0, "--effort", 0.3)


def test_the_number_of_threads_changes_nothing(landgrab):
    march(landgrab, [1, 0])
    call = ["review", "game", "--seat", 3, *QUICK]
    assert landgrab.json(*call, "--jobs", 1) == landgrab.json(*call, "--jobs", 3)


@pytest.mark.parametrize("name", ["replay-v1-voronoi.jsonl.gz", "replay-v1-bttc.jsonl.gz"])
def test_a_replay_of_the_first_version_is_reviewed(landgrab, name):
    call = ["review", SAMPLES / name, "--seat", 1, "--turns", "3-6", *QUICK, "-o", "page.html"]
    assert landgrab.json(*call)["rollouts"] > 0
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
