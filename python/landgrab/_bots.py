"""Turns the bots that callers give into what the engine takes."""

from __future__ import annotations

import importlib.util
import json
import os
import reprlib
import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol, Union

from landgrab import _checks, _core, _games


class Actor(Protocol):
    def act(self, state: Any, seat: int, /) -> Any: ...


class ClassPlayer(Protocol):
    def play(self, *arguments: Any, **keywords: Any) -> Any: ...


Function = Callable[[Any, int], Any]
Bot = Union[_checks.Path, Actor, Function, ClassPlayer, type[ClassPlayer]]


def is_named(bot: object) -> bool:
    """Whether the engine finds the bot by its name, as against calling a Python object."""
    return isinstance(bot, (str, os.PathLike))


def name_of(bot: Any) -> bytes:
    if isinstance(bot, str):
        return _checks.path_bytes(bot)
    if isinstance(bot, os.PathLike):
        return _checks.existing(bot)
    return os.fsencode(getattr(bot, "__name__", type(bot).__name__))


def function_of(bot: Any, game: _games.Game, fixture: _core.Fixture, seat: int) -> Function:
    """A Python bot as a function of a State and a seat, ready for the fixture's game."""
    if not hasattr(bot, "act") and (isinstance(bot, type) or not callable(bot)):
        options = json.loads(fixture.options())
        if adapted := game.adapt_player(bot, options, seat, fixture.seat_seed(seat)):
            return adapted
    return plain_function_of(bot)


def plain_function_of(bot: Any) -> Function:
    if isinstance(bot, type):
        raise TypeError(f"{bot.__name__} is a class: give an instance, or the path of its file")
    act: Function = getattr(bot, "act", bot)
    if not callable(act):
        raise TypeError(
            "a bot is a BOT string, a path, a function or an object with a method act, "
            f"not {reprlib.repr(bot)}"
        )
    return act


def launch_options(
    python: _checks.Path | None = None,
    sandbox: bool = False,
    sandbox_read: Sequence[_checks.Path] = (),
    memory_mb: int | None = None,
    start_seconds: int | None = None,
) -> _core.Launch:
    launch = _core.Launch()
    launch.python = interpreter() if python is None else _checks.path_bytes(python)
    launch.sandbox = bool(sandbox)
    reads = [_checks.existing(path) for path in _checks.listed(sandbox_read, "sandbox_read")]
    if reads and not sandbox:
        raise _core.InputError("sandbox_read needs sandbox=True")
    launch.sandbox_reads = reads
    if memory_mb is not None:
        launch.memory_mb = _checks.whole(memory_mb, "memory_mb", 1, 10**6)
    if start_seconds is not None:
        launch.start_seconds = _checks.whole(start_seconds, "start_seconds", 0, 10**6)
    return launch


def interpreter() -> bytes:
    """This interpreter if class players can run in it, since they may want to import landgrab."""
    suits = "LANDGRAB_PYTHON" not in os.environ and importlib.util.find_spec("shapely")
    return os.fsencode(sys.executable if suits else "")
