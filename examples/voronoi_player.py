"""The starter bot for Voronoi, as a Player of Columbia's COMS 4444.

landgrab play voronoi examples/voronoi_player.py fan random idle
"""

import math
from typing import Any

from shapely.geometry import Point


class Player:
    # Also on offer: rng, logger, total_days, spawn_days, min_dim and precomp_dir.
    def __init__(self, player_idx: int, max_dim: int, **_others: Any) -> None:
        self.seat = player_idx
        self.size = max_dim

    # Also on offer: map_states, current_scores and total_scores.
    def play(
        self, unit_id: list[list[str]], unit_pos: list[list[Point]], **_others: Any
    ) -> list[tuple[float, float]]:
        units = zip(unit_id[self.seat], unit_pos[self.seat])
        return [self.choose_move(int(name), place) for name, place in units]

    def choose_move(self, unit_id: int, place: Point) -> tuple[float, float]:
        x = self.size - place.x if self.seat >= 2 else place.x
        y = self.size - place.y if self.seat in (1, 2) else place.y
        angle = math.radians(unit_id * 37 % 90 - self.seat * 90)
        return (1 if math.hypot(x, y) < 0.45 * self.size else 0), angle
