"""Voronoi's rules, to look ahead with."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landgrab import _checks, _core
from landgrab._core.voronoi import VoronoiState

__all__ = ["SEATS", "Day", "Loss", "Moves", "Options", "State"]

SEATS = 4
_MAX_ID = 20_000
_PICKLE_VERSION = 1

Moves = Optional[ArrayLike]
"""A (distance, angle) for each of a seat's units, in order of id. With None they all stay."""


class Options(NamedTuple):
    days: int
    spawn: int
    size: int
    rules: str


class Loss(NamedTuple):
    seat: int
    id: int
    cause: Literal["home_lost", "disputed_cell", "cut_off"]


class Day(NamedTuple):
    """What a step did. The cells are each seat's after the move, and after the losses."""

    number: int
    cells_moved: list[int]
    cells_end: list[int]
    losses: list[Loss]


class State:
    """A board as a player sees it when it gives orders: after the day's spawn, before the move."""

    __slots__ = ("_core",)

    def __init__(
        self, *, days: int = 100, spawn: int = 5, size: int = 100, rules: str = "statement"
    ) -> None:
        """Day 1, with a unit on each home."""
        self._core = VoronoiState.opening(_json_of(Options(days, spawn, size, rules)))

    @classmethod
    def from_units(
        cls,
        units: Sequence[Any],
        ids: Sequence[Sequence[int | str]] | None = None,
        *,
        day: int = 1,
        scores: Sequence[int] = (0, 0, 0, 0),
        days: int = 100,
        spawn: int = 5,
        size: int = 100,
        rules: str = "statement",
    ) -> State:
        """From each seat's (x, y) pairs or shapely Points, with today's new units among them.

        A class player can pass its `unit_pos` and `unit_id` as they are. Ids must rise within a
        seat, and count from 1 by default.
        """
        options = Options(days, spawn, size, rules)
        return cls._of(_from_units(options, day, ids, units, scores, 0, False))

    @classmethod
    def load(cls, path: _checks.Path, **options: object) -> State:
        """From a position file, on the day after it. The options replace the file's."""
        overrides = _checks.option_texts(options)
        position = _core.read_position(_checks.existing(path), overrides)
        chosen = json.dumps(json.loads(position)["options"] | overrides)
        return cls._of(VoronoiState.from_position(chosen, position))

    @classmethod
    def _of(cls, core: VoronoiState) -> State:
        state = cls.__new__(cls)
        state._core = core
        return state

    @property
    def options(self) -> Options:
        days, spawn, size, rules, _ = self._core.rules()
        return Options(days, spawn, size, ("statement", "2022")[rules])

    @property
    def day(self) -> int:
        """The day that `step` plays; or the last, once the game is over."""
        return self._core.day()

    @property
    def over(self) -> bool:
        return self._core.over

    @property
    def scores(self) -> list[int]:
        """Each seat's total over the days played."""
        return self._core.scores()

    @property
    def cells(self) -> list[int]:
        """How many each seat controls now."""
        return self._core.cells()

    def units(self, seat: int) -> NDArray[np.float64]:
        """A row of x and y for each of the seat's units, in order of id."""
        return self._core.army(_checks.whole(seat, "the seat", 0, SEATS - 1))[1]

    def ids(self, seat: int) -> NDArray[np.int32]:
        return self._core.army(_checks.whole(seat, "the seat", 0, SEATS - 1))[0]

    def territory(self) -> NDArray[np.int8]:
        """Element [x, y] is the seat that controls the cell, or -1 if it is disputed."""
        return self._core.owners(False)

    def supply(self) -> NDArray[np.int8]:
        """As `territory`, with -1 also for each cell that has no path to its seat's home."""
        return self._core.owners(True)

    def step(self, moves: Sequence[Moves]) -> Day:
        """Plays the day with each seat's moves, and then spawns for the next.

        If it raises, the state is unchanged.
        """
        arrays = [_plain_moves(rows) for rows in _checks.listed(moves, "the seats' moves", SEATS)]
        number, cells_moved, cells_end, losses = self._core.step(arrays)
        return Day(number, cells_moved, cells_end, [Loss._make(loss) for loss in losses])

    def copy(self) -> State:
        return self._of(self._core.copy())

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> State:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        ids = [self.ids(seat).tolist() for seat in range(SEATS)]
        units = [self.units(seat).tolist() for seat in range(SEATS)]
        rest = self.scores, self._core.rules()[-1], self.over
        return _PICKLE_VERSION, tuple(self.options), self.day, ids, units, *rest

    def __setstate__(self, fields: tuple[Any, ...]) -> None:
        _checks.whole(fields[0], "the version of a pickled state", 1, _PICKLE_VERSION)
        self._core = _from_units(Options(*fields[1]), *fields[2:])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __repr__(self) -> str:
        day = "over" if self.over else f"day {self.day} of {self.options.days}"
        units = [len(self.ids(seat)) for seat in range(SEATS)]
        return f"<voronoi.State: {day}, units {units}, cells {self.cells}>"

    def _repr_svg_(self) -> str:
        return self._core.svg()


def _json_of(options: Options) -> str:
    return _checks.options_json(options._asdict())


def _plain_moves(rows: Moves) -> NDArray[np.float64] | None:
    return None if rows is None else _checks.pairs(rows, "a seat's moves")


def _places_of(units: Any) -> NDArray[np.float64]:
    if not isinstance(units, np.ndarray) or units.dtype == object:
        units = _checks.listed(units, "a seat's units")
        units = [(unit.x, unit.y) if hasattr(type(unit), "x") else unit for unit in units]
    return _checks.pairs(units, "a seat's units")


def _ids_of(ids: Any, count: int) -> list[int]:
    numbers = [
        _checks.whole(int(one) if isinstance(one, str) else one, "a unit's id", 1, _MAX_ID)
        for one in _checks.listed(ids, "a seat's ids", count)
    ]
    if numbers != sorted(numbers):
        raise _core.InputError("a seat's ids must rise, since its moves are given in their order")
    return numbers


def _from_units(
    options: Options, day: int, ids: Any, units: Any, scores: Any, skipped_ids: int, over: bool
) -> VoronoiState:
    places = [_places_of(army) for army in _checks.listed(units, "the seats' units", SEATS)]
    if ids is None:
        ids = [range(1, len(army) + 1) for army in places]
    ids = zip(_checks.listed(ids, "the seats' ids", SEATS), map(len, places))
    scores = _checks.listed(scores, "the scores", SEATS)
    return VoronoiState.from_units(
        _json_of(options),
        _checks.whole(day, "the day", 1),
        [_ids_of(army, count) for army, count in ids],
        places,
        [_checks.whole(score, "a score", 0, 2**62) for score in scores],
        _checks.whole(skipped_ids, "the count of skipped ids", 0, _MAX_ID),
        over,
    )
