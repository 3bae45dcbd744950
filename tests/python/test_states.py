import copy
import pickle
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from shapely.geometry import Point

from landgrab import InputError, bttc, voronoi

STAY = [None] * 4
CORNERS = [[(2.5, 2.5)], [(2.5, 17.5)], [(17.5, 17.5)], [(17.5, 2.5)]]
COPIERS = [copy.copy, copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))]


def wander(state, random):
    counts = [len(state.ids(seat)) for seat in range(4)]
    return [
        np.column_stack([np.ones(count), random.uniform(-1.2, 2.7, count) - seat * np.pi / 2])
        for seat, count in enumerate(counts)
    ]


def scribble(state, random):
    return [
        bttc.Back(int(random.integers(1, 26)))
        if may and random.random() < 0.02
        else np.clip(np.add(pawn, random.integers(-1, 2, 2)), 0, (34, 19)).tolist()
        for pawn, may in zip(state.pawns, state.can_go_back)
    ]


@pytest.mark.parametrize("rules", ["statement", "2022"])
def test_voronoi_steps_as_the_command_does(command, rules):
    options = {"days": 60, "spawn": 2, "size": 12, "rules": rules}
    state, random = voronoi.State(**options), np.random.default_rng(1)
    lines, days = [{"game": "voronoi"} | options], []
    while not state.over:
        moves = wander(state, random)
        lines.append({"moves": [rows.tolist() for rows in moves]})
        days.append((state.step(moves), state.scores))
    simulated = command("simulate", lines=lines)
    assert [(day.number, day.cells_moved, day.cells_end, total) for day, total in days] == [
        (line["day"], line["cells_moved"], line["cells_end"], line["total"]) for line in simulated
    ]
    assert any(day.losses for day, _ in days)
    assert zlib.crc32((state.territory() + 1).tobytes()) == simulated[-1]["map_crc32"]
    with pytest.raises(InputError, match="ended on day 60"):
        state.step(STAY)


def test_a_raider_is_out_of_supply_and_then_lost():
    units = [[Point(2.5, 2.5), Point(17.5, 12.5)], *CORNERS[1:3], [(17.5, 2.5), (12.5, 10.5)]]
    units[2] = [(17.5, 17.5), (13.5, 14.5)]
    state = voronoi.State.from_units(units, [["1", "7"], [1], [1, 2], [1, 2]], day=10, size=20)
    assert (state.territory()[17, 12], state.supply()[17, 12], state.supply()[2, 3]) == (0, -1, 0)
    assert np.bincount(state.territory().ravel() + 1)[1:].tolist() == state.cells
    assert state.step(STAY).losses == [voronoi.Loss(0, 7, "cut_off")]
    assert (state.day, state.ids(0).tolist()) == (11, [1, 8])
    assert state.units(0).tolist() == [[2.5, 2.5], [0.5, 0.5]]
    assert pickle.loads(pickle.dumps(state)) == state


def test_a_position_file_opens_on_the_day_after(root):
    state = voronoi.State.load(root / "tests/data/position-v1-voronoi.json", days=40)
    assert (state.day, state.options.days, state.options.size) == (11, 40, 20)
    assert state.step(STAY).losses == [(0, 2, "cut_off")]


def test_bttc_steps_as_the_command_does(command):
    state, random = bttc.State(3, seed=2), np.random.default_rng(2)
    lines, rounds = [{"game": "bttc", "start": state.pawns}], []
    while not state.over:
        orders = scribble(state, random)
        words = [
            f"BACK {it.rounds}" if isinstance(it, bttc.Back) else f"{it[0]} {it[1]}"
            for it in orders
        ]
        lines.append({"orders": words})
        state.step(orders)
        board = zlib.crc32(str(state).replace("\n", "").encode())
        rounds.append((state.round, state.scores, board, state.end))
    assert rounds == [
        (line["next_round"], line["scores"], line["board_crc32"], line["end"])
        for line in command("simulate", lines=lines)
    ]
    assert not any(state.can_go_back)
    for board in state.territory(), str(state).replace("\n", "\r\n"):
        same = bttc.State.from_board(board, state.pawns, round=state.round, can_go_back=[0] * 3)
        assert same == state


def test_a_loop_fills_and_a_back_stops_at_the_board_it_was_built_from():
    state = bttc.State.from_board(None, [(1, 5), (30, 9)], round=40)
    start = state.territory()
    for corner in [(3, 7)] * 4 + [(1, 5)] * 3:
        state.step([corner, None])
    assert (state.scores, state.territory()[2, 6], state.territory()[30, 9]) == ([9, 1], 0, 1)
    state.step([None, bttc.Back(25)])
    assert (state.round, state.can_go_back) == (40, [True, False])
    assert np.array_equal(state.territory(), start)


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    ("make", "draw"),
    [(lambda: voronoi.State(spawn=1, size=10), wander), (lambda: bttc.State(4, seed=1), scribble)],
)
def test_a_copy_is_apart_and_has_the_same_future(copier, make, draw):
    state, random = make(), np.random.default_rng(3)
    while not state.over:
        twin, orders = copier(state), draw(state, random)
        state.step(orders)
        assert twin != state
        twin.step(orders)
        assert (twin, twin.over) == (state, state.over)


@pytest.mark.parametrize(("state", "seats"), [(voronoi.State(), 4), (bttc.State(3), 3)])
def test_a_state_draws_its_ground_and_its_pieces(state, seats):
    paths = ElementTree.fromstring(state._repr_svg_()).findall("{*}path")
    assert len({path.get("fill") for path in paths if path.get("d")}) == 2 * seats


RING = np.full((35, 20), -1)
RING[4:7, 4:7] = 0
RING[5, 5] = -1
PAWNS = [(0, 0), (9, 9)]


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: voronoi.State(size=7), InputError, "size must be .* from 8 to 128"),
        (lambda: voronoi.State(days=1.5), InputError, "days must be a whole number"),
        (lambda: voronoi.State(rules="2023"), InputError, "statement or 2022"),
        (lambda: voronoi.State().units(4), InputError, "seat must be from 0 to 3"),
        (lambda: voronoi.State().ids("0"), TypeError, "seat must be a whole number"),
        (lambda: voronoi.State().step(None), TypeError, "must be a list"),
        (lambda: voronoi.State().step([None]), InputError, "4 entries, not 1"),
        (lambda: voronoi.State().step([[]] * 4), InputError, "1 unit on day 1, but 0 moves"),
        (lambda: voronoi.State().step([(1, 0)] * 4), InputError, r"shape \(n, 2\), not \(2,\)"),
        (lambda: voronoi.State().step([[("1", "0")]] * 4), TypeError, "pairs of numbers"),
        (lambda: voronoi.State().step([[(1, np.nan)]] * 4), InputError, "finite"),
        (lambda: voronoi.State.from_units(CORNERS, size=10), InputError, "off the board"),
        (lambda: voronoi.State.from_units([[(np.nan, 1)]] * 4), InputError, "off the board"),
        (lambda: voronoi.State.from_units(CORNERS, day=101), InputError, "raise days"),
        (lambda: voronoi.State.from_units(CORNERS, [[1, 2]] * 4), InputError, "1 entries"),
        (lambda: voronoi.State.from_units([PAWNS] * 4, [[2, 1]] * 4), InputError, "must rise"),
        (lambda: voronoi.State.from_units([PAWNS] * 4, [[2, 2]] * 4), InputError, "two units"),
        (lambda: voronoi.State.load("none.json"), FileNotFoundError, "none.json"),
        (lambda: voronoi.State.__new__(voronoi.State).day, AttributeError, "_core"),
        (lambda: voronoi.State().__setstate__((2,)), InputError, "version"),
        (lambda: bttc.State(5), InputError, "players must be from 2 to 4"),
        (lambda: bttc.State(seed=2**63), InputError, "seed must be from"),
        (lambda: bttc.State().step([(35, 0), None]), InputError, "seat 0: .* off the 35 x 20"),
        (lambda: bttc.State().step([(1.5, 0), None]), TypeError, "x must be a whole number"),
        (lambda: bttc.State().step(["1 2", None]), TypeError, r"\(x, y\)"),
        (lambda: bttc.State().step([None, bttc.Back(26)]), InputError, "1 to 25"),
        (lambda: bttc.State.from_board(RING, PAWNS), InputError, r"surrounds .* \(5, 5\)"),
        (lambda: bttc.State.from_board(RING.T, PAWNS), InputError, r"\(35, 20\), not \(20, 35\)"),
        (lambda: bttc.State.from_board(RING + 3, PAWNS), InputError, "player's digit"),
        (lambda: bttc.State.from_board("...", PAWNS), InputError, "700 cells, not 3"),
        (lambda: bttc.State.from_board(None, [(0, 20), None]), InputError, "off the"),
        (lambda: bttc.State.from_board(None, PAWNS * 3), InputError, "2 to 4"),
        (lambda: bttc.State.from_board(None, PAWNS, round=0), InputError, "round must be from 1"),
    ],
)
def test_a_wrong_value_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


@pytest.mark.parametrize(
    ("state", "orders"),
    [(voronoi.State(), [[(1, 0)]] * 3 + [[]]), (bttc.State(), [bttc.Back(1), (-1, 0)])],
)
def test_a_refused_step_changes_nothing(state, orders):
    before = state.copy()
    with pytest.raises(InputError):
        state.step(orders)
    assert state == before
