"""Recorded games."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from landgrab import _checks, _core, _games
from landgrab.result import Result


@dataclass(frozen=True)
class Turn:
    number: int
    """0 is the start of the game."""
    state: Any
    """The game's State, as the players saw it in the next turn."""
    events: list[str]
    seats: list[dict[str, Any] | None]
    """Each seat's think time, message and the like, as in the file; None if it was not asked."""


class Replay:
    """A replay file, as a sequence of its turns. Only one turn is in memory at a time."""

    def __init__(self, path: _checks.Path) -> None:
        """Reads the whole file once, and raises InputError if it is damaged."""
        self._path = _checks.existing(path)
        reader = _core.ReplayReader(self._path)
        while reader.next_turn():
            pass
        options = json.loads(reader.options())
        self.result = Result.from_json(json.loads(reader.result()) | {"options": options})

    def __len__(self) -> int:
        return self.result.turns + 1

    def __iter__(self) -> Iterator[Turn]:
        return (turn for turn, _ in self._turns_and_lines())

    def __getitem__(self, number: int) -> Turn:
        """Reads the file from its start. To get many turns, iterate instead."""
        if not -len(self) <= _checks.whole(number, "the turn") < len(self):
            raise IndexError(f"there is no turn {number}: the last is {self.result.turns}")
        for reached, reader in self._steps():
            if reached == number % len(self):
                return self._turn_at(reader, reached)[0]
        raise _core.InputError("the replay has changed since it was opened")

    def page(self) -> str:
        """The HTML that `landgrab view` writes."""
        return _core.replay_page(self._path)

    def __repr__(self) -> str:
        bots = [player.bot for player in self.result.players]
        return f"<Replay of {self.result.game}: {self.result.turns} turns, {bots}>"

    def _steps(self) -> Iterator[tuple[int, _core.ReplayReader]]:
        reader = _core.ReplayReader(self._path)
        for number in range(len(self)):
            if number > 0 and not reader.next_turn():
                return
            yield number, reader

    def _turns_and_lines(self) -> Iterator[tuple[Turn, dict[str, Any]]]:
        return (self._turn_at(reader, number) for number, reader in self._steps())

    def _turn_at(self, reader: _core.ReplayReader, number: int) -> tuple[Turn, dict[str, Any]]:
        line = json.loads(reader.line())
        state = _games.find(self.result.game).recorded_state(reader, line)
        seats = line["seats"] if number > 0 else [None] * len(self.result.players)
        return Turn(number, state, reader.events(), seats), line
