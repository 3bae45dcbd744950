"""Runs a Python bot so that pdb can stop it. landgrab holds this file as text.

The arguments are what the interpreter would have been given: a script and its arguments, or "-c",
the source of class_host.py and its arguments. Standard input and output carry the game, so pdb uses
descriptors 3 and 4. SIGUSR1 asks for a stop in the next turn.
"""

# The working folder is taken off the path before anything else is imported.
# ruff: noqa: E402

from __future__ import annotations

import sys

sys.path[:] = [folder for folder in sys.path if folder]

import os
import pdb
import runpy
import signal
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

TERMINAL_IN = os.fdopen(3)
TERMINAL_OUT = os.fdopen(4, "w", buffering=1)


class TerminalPdb(pdb.Pdb):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        options |= {"stdin": TERMINAL_IN, "stdout": TERMINAL_OUT}
        options.setdefault("skip", ["codecs", "encodings.*"])
        super().__init__(*arguments, **options)

    def do_quit(self, _line: str) -> NoReturn:
        os._exit(0)

    do_q = do_exit = do_quit  # type: ignore[assignment]

    def do_EOF(self, line: str) -> Any:
        """With no more commands to read, the game goes on."""
        self.message("")
        return self.do_continue(line)


def post_mortem(error: BaseException) -> None:
    story = traceback.TracebackException.from_exception(error)
    story.stack[:] = [frame for frame in story.stack if not frame.filename.startswith("<")]
    print("".join(story.format()), end="", file=TERMINAL_OUT, flush=True)
    if story.stack:
        debugger = TerminalPdb()
        debugger.reset()
        debugger.interaction(None, error.__traceback__)


class ClassDebugger:
    """What class_host.py calls while it is being debugged."""

    def __init__(self) -> None:
        self.stops_next = False
        self.has_shown_error = False

    def play(self, method: Callable[..., Any], day: dict[str, Any]) -> Any:
        if not self.stops_next:
            return method(**day)
        self.stops_next = False
        return TerminalPdb().runcall(method, **day)

    def caught(self, error: BaseException) -> bool:
        """Stops at the first exception only. Returns whether it did."""
        if self.has_shown_error or not error.__traceback__:
            return False
        self.has_shown_error = True
        post_mortem(error)
        return True


def run_class_host(source: str) -> None:
    debugger = ClassDebugger()
    signal.signal(signal.SIGUSR1, lambda *_: setattr(debugger, "stops_next", True))
    exec(compile(source, "<host>", "exec"), {"__name__": "__main__", "DEBUGGER": debugger})


def run_script(path: str) -> None:
    def stop(_number: int, frame: FrameType | None) -> None:
        TerminalPdb().set_trace(frame)

    signal.signal(signal.SIGUSR1, stop)
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    try:
        runpy.run_path(path, run_name="__main__")
    except (EOFError, BrokenPipeError):
        pass  # The recorded game is over.
    except (Exception, KeyboardInterrupt) as error:
        post_mortem(error)
        sys.exit(1)


def main() -> None:
    # Both breakpoint() and pdb.set_trace() look this name up when they are called.
    setattr(pdb, "Pdb", TerminalPdb)  # noqa: B010
    if sys.argv[1] == "-c":
        source = sys.argv[2]
        del sys.argv[1:3]
        run_class_host(source)
    else:
        del sys.argv[0]
        run_script(sys.argv[0])


if __name__ == "__main__":
    main()
