"""Turns callers' values into what the engine takes, or raises an exception that names the cause."""

from __future__ import annotations

import json
import numbers
import operator
import os
import random
import reprlib
from collections.abc import Collection, Mapping
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from landgrab._core import InputError, available_cores

Path = Union[str, "os.PathLike[str]"]
INT_MAX = 2**31 - 1


def whole(value: Any, what: str, low: int = -INT_MAX, high: int = INT_MAX) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {reprlib.repr(value)}") from None
    if not low <= number <= high:
        raise InputError(f"{what} must be from {low} to {high}, not {reprlib.repr(number)}")
    return number


def real(value: Any, what: str, low: float, high: float) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{what} must be a number, not {reprlib.repr(value)}")
    if not low <= float(value) <= high:
        raise InputError(f"{what} must be from {low} to {high}, not {value}")
    return float(value)


def threads(value: Any) -> int:
    return available_cores() if value is None else whole(value, "threads", 1, 1024)


def text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a str, not {reprlib.repr(value)}")
    return value.encode(errors="backslashreplace").decode()


def listed(values: Any, what: str, length: int | None = None) -> list[Any]:
    if isinstance(values, (str, bytes, Mapping, set)) or not isinstance(values, Collection):
        raise TypeError(f"{what} must be a list, not {reprlib.repr(values)}")
    if length is not None and len(values) != length:
        raise InputError(f"{what} must have {length} entries, not {len(values)}")
    return list(values)


def pairs(values: Any, what: str) -> NDArray[np.float64]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{what} must be pairs of numbers, not {reprlib.repr(values)}") from None
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{what} must be pairs of numbers, not {reprlib.repr(values)}")
    if array.shape[1:] != (2,) and array.shape != (0,):
        raise InputError(f"{what} must have the shape (n, 2), not {array.shape}")
    return array.astype(np.float64, copy=False)


def seed_or_drawn(seed: Any) -> int:
    if seed is None:
        return random.SystemRandom().randrange(1_000_000_000)
    return whole(seed, "the seed", -(2**63), 2**63 - 1)


def option_texts(options: Mapping[str, object]) -> dict[str, str]:
    """The options as the command line spells them."""
    return {
        name.replace("_", "-"): text(str(value), name)
        for name, value in options.items()
        if value is not None
    }


def options_json(options: Mapping[str, object]) -> str:
    return json.dumps(option_texts(options))


def path_bytes(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise InputError(f"{path!r} holds a null character")
    return name


def existing(path: Path) -> bytes:
    """Raises FileNotFoundError and its like, as Python's own functions do."""
    name = path_bytes(path)
    os.stat(path)
    return os.path.abspath(name)
