"""Writes small bots that misbehave to order."""

import os
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

# Set when the program under test was built with the CMake option of that name.
IS_PLAIN_POSIX = bool(os.environ.get("LANDGRAB_PLAIN_POSIX"))


def can_confine():
    command = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return shutil.which("bwrap") and subprocess.run(command, capture_output=True).returncode == 0


needs_linux = pytest.mark.skipif(IS_PLAIN_POSIX, reason="the plain POSIX build cannot do this")
needs_bubblewrap = pytest.mark.skipif(
    IS_PLAIN_POSIX or not can_confine(), reason="bubblewrap cannot run here"
)

PRELUDE = """
import os, signal, subprocess, sys, time

def rounds():
    "Yields the text of each round of Back to the Code."
    players = 1 + int(input())
    while first := sys.stdin.readline():
        yield first + "".join(sys.stdin.readline() for _ in range(players + 20))

def days(wishes=""):
    "Yields the lines of each block of Voronoi, split into words."
    global greeting
    greeting = input()
    say("ready", wishes)
    block = []
    for line in sys.stdin:
        if line == "go\\n":
            yield block
            block = []
        else:
            block.append(line.split())

def say(*words):
    print(*words, flush=True)

def log(*words):
    print(*words, file=sys.stderr, flush=True)
"""


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(source))
    return path


def command_bot(landgrab, source, name="bot.py"):
    """The BOT string of a Python program that may use the prelude."""
    path = write(landgrab.folder / name, PRELUDE + textwrap.dedent(source))
    return shlex.join([sys.executable, "-S", str(path)])


def class_player(landgrab, play, init="pass", name="players/g1_player.py"):
    """The path of a Player, from the bodies of its methods. `n` is the count of its units."""
    source = (
        "import os, random, sys, time\nimport numpy as np\n"
        "class Player:\n"
        "  def __init__(self, **given):\n"
        "    self.given, self.day = given, 0\n"
        f"{textwrap.indent(textwrap.dedent(init), '    ')}\n"
        "  def play(self, **seen):\n"
        "    self.day += 1\n"
        "    n = len(seen['unit_id'][self.given['player_idx']])\n"
        f"{textwrap.indent(textwrap.dedent(play), '    ')}\n"
    )
    return write(landgrab.folder / name, source)


def processes_naming(text):
    """The living processes whose command line holds the text."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if str(text).encode() in path.read_bytes():
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found
