"""Messages and drawings that a Python bot leaves with its order, for the replay and its page.

Call these while the bot chooses an order. Coordinates are the game's. A colour is "#rrggbb", or
red, orange, yellow, green, blue, purple, grey, black or white; by default it is the bot's own.
"""

from __future__ import annotations

import contextvars
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from landgrab import _checks, _core

__all__ = ["cell", "label", "line", "point", "say"]

_Result = TypeVar("_Result")
_Plain = tuple[str, list[str], str]


@dataclass
class _Notes:
    message: str = ""
    drawings: list[str] = field(default_factory=list)
    warning: str = ""


_current: contextvars.ContextVar[_Notes | None] = contextvars.ContextVar("notes", default=None)


def say(message: object) -> None:
    """Sets the turn's message, of which 256 bytes are kept."""
    text = _checks.text(str(message), "a message")
    if notes := _current.get():
        notes.message = text
    elif _is_outside_bot():
        print(text, file=sys.stderr)


def point(x: float, y: float, colour: str = "") -> None:
    _draw("point", (x, y), colour)


def line(x: float, y: float, to_x: float, to_y: float, colour: str = "") -> None:
    _draw("line", (x, y, to_x, to_y), colour)


def cell(x: int, y: int, colour: str = "") -> None:
    _draw("cell", (x, y), colour)


def label(x: float, y: float, text: object, colour: str = "") -> None:
    """Writes up to 80 bytes of text on the board."""
    _draw("label", (x, y), colour, " ".join(_checks.text(str(text), "a label").split()))


def _draw(shape: str, coordinates: tuple[float, ...], colour: str, text: str = "") -> None:
    if _checks.text(colour, "a colour") and not _core.is_drawing(f"@point 0 0 {colour}"):
        raise _core.InputError(f"a colour is '#rrggbb' or a name such as 'red', not {colour!r}")
    words = [f"@{shape}", *(repr(float(number)) for number in coordinates), colour, text]
    command = " ".join(filter(None, words))
    if not _core.is_drawing(command):
        raise _core.InputError(f"cannot draw {command!r}: it needs finite places, and a label text")
    if notes := _current.get():
        notes.drawings.append(command)
    elif _is_outside_bot():
        print(command, file=sys.stderr)


def _warn(warning: str) -> None:
    """Adds a line to the "warnings" of the bot's result."""
    if notes := _current.get():
        notes.warning = warning


def _is_outside_bot() -> bool:
    """The referee reads the drawings of a bot in its own process from standard error."""
    return "LANDGRAB_SEED" in os.environ


def _collect(function: Callable[..., _Result], *arguments: Any) -> tuple[_Result, _Plain]:
    """Calls the function, and returns its result with the notes that it left."""
    token = _current.set(notes := _Notes())
    try:
        return function(*arguments), (notes.message, notes.drawings, notes.warning)
    finally:
        _current.reset(token)
