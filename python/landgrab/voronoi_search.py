"""A Voronoi position for tree searches, which is changed in place and can undo each change."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landgrab import _checks
from landgrab._core import InputError
from landgrab._core.voronoi_search import VoronoiSearch
from landgrab.voronoi import SEATS, State

__all__ = ["SearchState"]


class SearchState:
    """Units move from cell to cell, with no speed limit: the caller chooses where they may go."""

    __slots__ = ("_core",)

    def __init__(self, state: State) -> None:
        """From a state whose game is not over. That state is never changed."""
        if not isinstance(state, State):
            raise TypeError(f"a search starts from a voronoi.State, not {reprlib.repr(state)}")
        self._core = VoronoiSearch(state._core)

    def move(self, seat: int, unit: int, x: int, y: int) -> None:
        """Puts the seat's unit with that index on a cell. Nobody dies, and the day goes on."""
        index = _checks.whole(unit, "the unit's index")
        self._core.move(_seat(seat), index, _checks.whole(x, "x"), _checks.whole(y, "y"))

    def play_day(self, destinations: Sequence[ArrayLike | None] = (None,) * SEATS) -> None:
        """Moves each seat's units to their (x, y) cells, ends the day and begins the next.

        A seat with None stays. If it raises, the state is unchanged.
        """
        seats = _checks.listed(destinations, "the seats' destinations", SEATS)
        self._core.play_day([None if rows is None else _cells_of(rows) for rows in seats])

    def undo(self) -> None:
        """Takes back the latest `move` or `play_day` that has not been undone."""
        self._core.undo()

    @property
    def depth(self) -> int:
        """How many changes can be undone."""
        return self._core.depth()

    @property
    def day(self) -> int:
        """The day that `play_day` plays. It is one past the last day once the game is over."""
        return self._core.day()

    @property
    def over(self) -> bool:
        return self._core.over()

    @property
    def key(self) -> int:
        """A 64-bit hash of the day and of how many units each seat has on each cell."""
        return self._core.key()

    @property
    def scores(self) -> list[int]:
        return self._core.scores()

    @property
    def cells(self) -> list[int]:
        """How many each seat controls now."""
        return self._core.cells()

    def ids(self, seat: int) -> NDArray[np.int32]:
        return self._core.army(_seat(seat))[:, 0]

    def units(self, seat: int) -> NDArray[np.int32]:
        """The cell of each of the seat's units, as a row of x and y, in order of id."""
        return self._core.army(_seat(seat))[:, 1:3]

    def supplied(self, seat: int) -> NDArray[np.bool_]:
        """For each of the seat's units, whether it would survive if the day ended now."""
        return self._core.army(_seat(seat))[:, 3].astype(np.bool_)

    def territory(self) -> NDArray[np.int8]:
        """Element [x, y] is the seat that controls the cell, or -1 if it is disputed."""
        return self._core.owners()

    def __repr__(self) -> str:
        return f"<SearchState: day {self.day}, depth {self.depth}, cells {self.cells}>"


def _seat(seat: int) -> int:
    return _checks.whole(seat, "the seat", 0, SEATS - 1)


def _cells_of(rows: ArrayLike) -> NDArray[np.int32]:
    pairs = _checks.pairs(rows, "a seat's destinations")
    if not np.all((np.abs(pairs) <= _checks.INT_MAX) & (pairs == np.floor(pairs))):
        raise InputError(f"a seat's destinations must be whole numbers, not {reprlib.repr(rows)}")
    return pairs.astype(np.int32)
