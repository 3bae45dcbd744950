"""A class player that takes no time to think, and keeps all its units moving and alive."""

import math
from typing import Any


class Player:
    def __init__(self, player_idx: int, **_others: Any) -> None:
        self.seat = player_idx
        self.days_out: dict[str, int] = {}

    def play(self, unit_id: list[list[str]], **_others: Any) -> list[tuple[float, float]]:
        moves = []
        for name in unit_id[self.seat]:
            days = self.days_out[name] = self.days_out.get(name, 0) + 1
            distance = 0.9 if days % 90 < 46 else -0.85
            moves.append(
                (distance / (1 + days // 90), math.radians(int(name) * 37 % 90 - self.seat * 90))
            )
        return moves
