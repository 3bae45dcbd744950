"""What the rest of the package knows about a game. Each game has a file here, under its name."""

from __future__ import annotations

import functools
import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from landgrab import _checks, _core


class Game(ABC):
    """Converts between a game's public types and those of the engine.

    A "core" is a state of the engine, and a "plain" order is one as the engine takes it. The game's
    file in python/module/games defines both.
    """

    def __init__(self, engine: _core.Game) -> None:
        self.engine = engine
        self.name = engine.name()

    @abstractmethod
    def state_of(self, core: Any) -> Any:
        """The public State around a core."""

    @abstractmethod
    def plain_order(self, order: Any) -> object:
        """Checks the type of a bot's order, and converts it."""

    @abstractmethod
    def recorded_state(self, reader: _core.ReplayReader, line: Mapping[str, Any]) -> Any:
        """The State after the reader's current turn, whose line of the replay is given."""

    def adapt_player(
        self, player: Any, options: Mapping[str, Any], seat: int, seed: int
    ) -> Callable[[Any, int], Any] | None:
        """A function of a State and a seat, if `player` is a kind of bot of this game alone."""
        return None


def find(name: str) -> Game:
    """Raises InputError, which lists the games."""
    return _load(_checks.text(name, "the game"))


@functools.cache
def _load(name: str) -> Game:
    engine = _core.game(name)
    game: Game = importlib.import_module(f"{__name__}.{engine.name()}").Game(engine)
    return game
