"""Runs landgrab as a user would."""

import gzip
import json
import os
import pty
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests/data"
RECORDED = Path(os.environ.get("LANDGRAB_DATA", ROOT.parent / "shared/data"))
# Clocks that no bot of Back to the Code overruns, even under the sanitizers.
PATIENT = ["--turn-ms", 20_000, "--first-turn-ms", 20_000]


class Program:
    def __init__(self, path, folder):
        self.path = path
        self.folder = folder

    def start(self, *args, env=None, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(
            [self.path, *map(str, args)],
            cwd=self.folder,
            env=os.environ | {"XDG_CACHE_HOME": str(self.folder / "cache")} | (env or {}),
            **pipes | options,
        )

    def run(self, *args, stdin=b"", **options):
        with self.start(*args, **options) as process:
            try:
                out, err = process.communicate(stdin, timeout=120)
            finally:
                process.kill()
        return subprocess.CompletedProcess(args, process.returncode, out.decode(), err.decode())

    def __call__(self, *args, **options):
        """The output of a call that must succeed quietly."""
        done = self.run(*args, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options))

    def refusal(self, *args, **options):
        """The one line with which a call must be refused."""
        done = self.run(*args, **options)
        assert done.returncode == 2, done.stderr
        assert done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    def first_seat(self, *args, **options):
        """Plays a game, and returns seat 0's result and its entry in each turn of the replay."""
        result = self.json("play", *args, "--replay", "replay", **options)
        turns = read_lines(self.folder / "replay")[1:-1]
        return result["players"][0], [turn["seats"][0] for turn in turns]

    def peak_megabytes(self, *args):
        """Of landgrab, or of a bot if that is larger."""
        command = ["/usr/bin/time", "-f", "%M", self.path, *map(str, args)]
        return int(subprocess.run(command, capture_output=True, check=True).stderr) / 1000

    def on_terminal(self, *args, env=None):
        ours, theirs = pty.openpty()
        env = {"TERM": "xterm", "NO_COLOR": ""} | (env or {})
        with self.start(*args, stdout=theirs, env=env), open(ours, "rb", 0) as screen:
            os.close(theirs)
            shown = b""
            try:
                while chunk := screen.read(65536):
                    shown += chunk
            except OSError:  # How Linux reports that the program closed the terminal.
                pass
        return shown.decode()


def read_lines(path):
    with gzip.open(path) as file:
        return [json.loads(line) for line in file]


def to_lines(objects):
    return "".join(json.dumps(value) + "\n" for value in objects).encode()


def recorded(pattern):
    """The recorded games as test parameters, or one skip where they are absent."""
    absent = pytest.param(None, marks=pytest.mark.skip(f"no recorded games at {RECORDED}"))
    return [pytest.param(path, id=path.name) for path in sorted(RECORDED.glob(pattern))] or [absent]


def quick(bot):
    """The BOT string of an entry in `landgrab bots --json`, with the least budget of work."""
    budgets = [f":budget={p['low']}" for p in bot["parameters"] if p["name"] == "budget"]
    return bot["name"] + "".join(budgets)


def scores(result):
    return [player["score"] for player in result["players"]]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
