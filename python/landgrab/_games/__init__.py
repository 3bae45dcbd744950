"""What the rest of the package knows about a game. Each game has a file here, under its name."""

from __future__ import annotations

import functools
import importlib
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from landgrab import _checks, _core
from landgrab._core.learn import Features

if TYPE_CHECKING:
    from landgrab.replay import Turn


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

    def is_own_player(self, bot: Any) -> bool:
        """Whether `bot` is a kind of Python bot that only this game has."""
        return False

    def adapt_player(
        self, player: Any, options: Mapping[str, Any], seat: int, seed: int
    ) -> Callable[[Any, int], Any]:
        """Makes such a bot into a function of a State and a seat, for one game."""
        raise NotImplementedError

    # The rest is for landgrab.learn, and is needed only in a game that has Features.

    usual_opponents: tuple[str, ...] = ()
    """Those of `gymnasium.make`, unless it is given others."""

    @functools.cached_property
    def features(self) -> Features:
        return self.engine.features()

    @functools.cached_property
    def action_shape(self) -> tuple[int, ...]:
        return self.features.action_space()[2]

    def order_of(self, plain: Any) -> Any:
        """The reverse of `plain_order`."""
        return plain

    def recorded_orders(
        self, before: Any, turn: Turn, line: Mapping[str, Any], options: Mapping[str, Any]
    ) -> Iterator[tuple[int, Any, Any]]:
        """For each seat whose order was played in a replay's turn: the seat, what it saw, and the
        order. `before` is the State of the previous turn."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return find, (self.name,)


def is_state(thing: object) -> bool:
    return _game_of(type(thing)) is not None


def of_state(state: object) -> Game:
    if game := _game_of(type(state)):
        return game
    raise TypeError(f"expected a game's State, not {reprlib.repr(state)}")


def _game_of(state_type: type) -> Game | None:
    """A game's State is in the module of the game's name."""
    for kind in state_type.__mro__:
        package, _, name = kind.__module__.rpartition(".")
        if package == "landgrab" and kind.__name__ == "State":
            return _load(name)
    return None


def find(name: str) -> Game:
    """Raises InputError, which lists the games."""
    return _load(_checks.text(name, "the game"))


@functools.cache
def _load(name: str) -> Game:
    engine = _core.game(name)
    game: Game = importlib.import_module(f"{__name__}.{engine.name()}").Game(engine)
    return game
