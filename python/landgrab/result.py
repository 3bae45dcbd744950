"""The result of a game. The fields are those of `landgrab play --json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class PlayerResult:
    bot: str
    score: int
    rank: int
    status: Literal["ok", "timeout", "crashed", "invalid"]
    think_ms: dict[str, float]
    detail: str = ""
    failed_turn: int | None = None
    stderr: str = ""
    errors: int = 0
    first_error: str = ""
    name: str = ""
    first_error_turn: int | None = None
    warnings: list[str] = field(default_factory=list)
    searches_cut_short: int = 0
    starved: bool = False


@dataclass(frozen=True)
class Result:
    game: str
    seed: int
    turns: int
    end: str | None
    """None in a replay that is cut short."""
    players: list[PlayerResult]
    options: dict[str, Any]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Result:
        fields = fields | {"players": [PlayerResult(**one) for one in fields["players"]]}
        return cls(**fields)

    @property
    def scores(self) -> list[int]:
        return [player.score for player in self.players]
