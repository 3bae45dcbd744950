"""Finds and runs the `landgrab` program that was built with this package."""

from __future__ import annotations

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE

from landgrab import _bots, _checks, _core

# These take a list by being repeated. The others take it with commas.
_REPEATED_FLAGS = ("clock", "field", "sandbox_read")


def path() -> str:
    build_folder = Path(_core.__file__).parents[2]
    if (build_folder / "CMakeCache.txt").exists():
        return str(build_folder / "landgrab")
    for file in importlib.metadata.files("landgrab") or ():
        if file.name == "landgrab":
            return str(file.locate())
    # A package manager may install the program apart from the package.
    if found := shutil.which("landgrab"):
        return found
    raise FileNotFoundError(
        "the landgrab program is neither installed with this package nor on PATH"
    )


def flags_from(options: Mapping[str, object]) -> list[str]:
    """Keyword arguments as flags. True is a flag alone, and None and False are left out."""
    flags = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            flags.append(flag)
        elif isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
            words = [word_from(item) for item in value]
            repeats = name in _REPEATED_FLAGS
            flags += [f"{flag}={word}" for word in (words if repeats else [",".join(words)])]
        elif value is not None and value is not False:
            flags.append(f"{flag}={word_from(value)}")
    return flags


def word_from(value: object) -> str:
    given = value if isinstance(value, (str, os.PathLike)) else str(value)
    return os.fsdecode(_checks.path_bytes(given))


def run(words: Sequence[str], show_progress: bool = False) -> str:
    """Returns the program's output. Any exception here, such as Ctrl-C, first stops the program."""
    environment = dict(os.environ)
    if python := _bots.interpreter():
        environment["LANDGRAB_PYTHON"] = os.fsdecode(python)
    command = [path(), *words, *(["--progress=0.2"] if show_progress else [])]
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(
            command, stdin=DEVNULL, stdout=output, stderr=PIPE, env=environment, errors="replace"
        ) as program:
            try:
                last_line = _follow(program.stderr or ())
            except BaseException:
                program.terminate()
                program.communicate()
                raise
        if program.returncode == 0:
            output.seek(0)
            return output.read().decode(errors="replace")
    cause = last_line or f"landgrab ended with status {program.returncode}"
    cause = re.sub(r"(?<![\w-])--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), cause)
    raise (_core.InputError if program.returncode == 2 else RuntimeError)(cause)


class ProgressBar:
    """One line on standard error that is drawn again and again."""

    def __init__(self) -> None:
        self._drawn = 0

    def show(self, done: int, total: int, text: str) -> None:
        bar = f"[{'#' * (16 * done // total):<16}] " if total else ""
        self.replace((bar + text)[: shutil.get_terminal_size().columns - 1])

    def replace(self, text: str = "", end: str = "") -> None:
        erase = f"\r{' ' * self._drawn}\r" if self._drawn else ""
        print(erase + text, end=end, file=sys.stderr, flush=True)
        self._drawn = 0 if end else len(text)


def _follow(lines: Iterable[str]) -> str:
    """Draws the progress lines as a bar. Prints the other lines, and returns the last of them."""
    last = ""
    bar = ProgressBar()
    try:
        for line in lines:
            text = line.rstrip().removeprefix("landgrab: ")
            if progress := re.match(r"(\d+)(?:/(\d+))? games\b(?=$|[,;])", text):
                bar.show(int(progress[1]), int(progress[2] or 0), text)
            else:
                bar.replace(line.rstrip(), "\n")
                last = text
    finally:
        bar.replace()
    return last
