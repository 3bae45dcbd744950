"""Turns the bots that callers give into what the engine takes."""

from __future__ import annotations

import importlib.util
import json
import os
import reprlib
import sys
from collections.abc import Callable, Mapping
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
    if game.is_own_player(bot):
        return game.adapt_player(bot, json.loads(fixture.options()), seat, fixture.seat_seed(seat))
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


def split_launch_options(options: Mapping[str, Any]) -> tuple[_core.Launch, dict[str, Any]]:
    """Returns the options for outside bots, and the rest, which are the game's."""
    rest = {name: value for name, value in options.items() if value is not None}
    launch = _core.Launch()
    launch.python = _checks.path_bytes(rest.pop("python")) if "python" in rest else interpreter()
    launch.sandbox = bool(rest.pop("sandbox", False))
    reads = _checks.listed(rest.pop("sandbox_read", ()), "sandbox_read")
    launch.sandbox_reads = [_checks.existing(path) for path in reads]
    if reads and not launch.sandbox:
        raise _core.InputError("sandbox_read needs sandbox=True")
    for name in rest.keys() & {"memory_mb", "max_processes", "precomp_mb"}:
        setattr(launch, name, _checks.whole(rest.pop(name), name, 1, 10**6))
    for name in rest.keys() & {"start_seconds", "exit_seconds", "core_wait_seconds"}:
        setattr(launch, name, _checks.real(rest.pop(name), name, 0, 10**6))
    return launch, rest


def interpreter() -> bytes:
    """This interpreter if class players can run in it, since they may want to import landgrab."""
    suits = "LANDGRAB_PYTHON" not in os.environ and importlib.util.find_spec("shapely")
    return os.fsencode(sys.executable if suits else "")
