"""A Player of COMS 4444 that asks the real rules "what if?" before it moves.

It needs landgrab's Python package, in the interpreter that runs it:

landgrab play voronoi examples/lookahead_player.py fan fan fan
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landgrab import voronoi

TRIES = 60
DAYS_AHEAD = 6


class Player:
    def __init__(
        self, rng: np.random.Generator, player_idx: int, spawn_days: int, max_dim: int, **_: Any
    ) -> None:
        self.rng = rng
        self.seat = player_idx
        self.spawn = spawn_days
        self.size = max_dim
        self.day = 0
        self.courses: dict[int, tuple[float, float]] = {}

    def play(
        self, unit_id: list[list[str]], unit_pos: list[list[Any]], **_: Any
    ) -> list[tuple[float, float]]:
        """Changes one unit's course at a time, and keeps each change that looks better."""
        self.day += 1
        last_day = self.day + DAYS_AHEAD
        now = voronoi.State.from_units(
            unit_pos, unit_id, day=self.day, days=last_day, spawn=self.spawn, size=self.size
        )
        ids = now.ids(self.seat).tolist()
        best = self.worth(now, self.courses)
        for unit in self.rng.choice(ids, TRIES).tolist():
            course = float(self.rng.random() < 0.8), self.rng.uniform(-math.pi, math.pi)
            changed = self.courses | {unit: course}
            if (worth := self.worth(now, changed)) > best:
                best, self.courses = worth, changed
        return [(distance, angle) for distance, angle in self.moves(now, self.courses)]

    def worth(self, now: voronoi.State, courses: dict[int, tuple[float, float]]) -> float:
        """Our cells and units over the next days, if the other armies stand still."""
        state = now.copy()
        total = 0
        while not state.over:
            moves: list[voronoi.Moves] = [None] * voronoi.SEATS
            moves[self.seat] = self.moves(state, courses)
            day = state.step(moves)
            total += day.cells_end[self.seat]
            total -= 1000 * sum(loss.seat == self.seat for loss in day.losses)
        return total

    def moves(
        self, state: voronoi.State, courses: dict[int, tuple[float, float]]
    ) -> NDArray[np.float64]:
        """A unit that has no course yet fans out from home."""
        return np.array(
            [
                courses.get(unit, (1, math.radians(unit * 37 % 90 - self.seat * 90)))
                for unit in state.ids(self.seat).tolist()
            ]
        )
