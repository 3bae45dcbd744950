"""Against a real scheduler and real workers, all on the loopback interface."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys

import pytest
from program import Program, read_lines, wait_until

from arena import PATIENT, count_games, games_in, loner, query, wait_for_games, walker

pytest.importorskip("distributed", reason="python3-distributed is not installed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
QUICK = ["tournament", "bttc", "nearest", "random", "idle", "--seed", 1]


@contextlib.contextmanager
def running(folder, part, *args, **options):
    log = folder / f"{part}-{os.urandom(4).hex()}.log"
    command = [sys.executable, "-m", f"distributed.cli.dask_{part}", *args, *LOOPBACK]
    with (
        log.open("w") as file,
        subprocess.Popen(command, cwd=folder, stderr=file, **options) as process,
    ):
        try:
            wait_until(lambda: any(s in log.read_text() for s in ["Scheduler at", "Registered to"]))
            yield process
        finally:
            process.kill()


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        file = folder / "scheduler.json"
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def worker(self, program="", threads=1, cores=None):
        flags = ["--nthreads", str(threads), "--no-nanny", "--local-directory", str(self.folder)]
        env = os.environ | {"LANDGRAB_PROGRAM": str(program), "TMPDIR": str(self.folder)}
        pin = (lambda: os.sched_setaffinity(0, cores)) if cores else None
        return running(self.folder, "worker", self.address, *flags, env=env, preexec_fn=pin)


def scheduler(folder):
    return running(folder, "scheduler", "--port", "0", "--scheduler-file", "scheduler.json")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """It has one good worker."""
    folder = tmp_path_factory.mktemp("cluster")
    with scheduler(folder), Cluster(folder).worker():
        yield Cluster(folder)


def wrapper(landgrab, lines):
    """A worker's landgrab, behind a few lines of shell in which $real is the real one."""
    path = landgrab.folder / "wrapper"
    path.write_text(f"#!/bin/sh\nreal='{landgrab.path}'\n{lines}\n")
    path.chmod(0o755)
    return path


def test_a_worker_killed_midway_loses_and_doubles_no_game(landgrab, cluster):
    # It plays one batch, and then hangs in the next, so that it dies holding games.
    stall = 'echo >>calls; [ "$(wc -l <calls)" -lt 3 ] || exec sleep 20; exec "$real" "$@"'
    calls = landgrab.folder / "calls"
    call = [*QUICK, "--games", 600, "--json"]
    with (
        cluster.worker(wrapper(landgrab, stall)) as worker,
        landgrab.start(*call, "--out", "dask.db", "--dask", cluster.address) as run,
    ):
        try:
            wait_until(lambda: calls.exists() and len(calls.read_text()) == 3)
            assert count_games(landgrab.folder / "dask.db") < 600
            worker.send_signal(signal.SIGKILL)
            out, err = run.communicate(timeout=100)
        finally:
            run.kill()
    assert (run.returncode, err) == (0, b"")
    assert out.decode() == landgrab(*call, "--out", "local.db")
    assert games_in(landgrab.folder / "dask.db") == games_in(landgrab.folder / "local.db")


@pytest.mark.parametrize(
    "call",
    [
        ["compare", "voronoi", "fan", "random", "--days", "10,20"],
        ["tune", "bttc", "random", "--param", "back=0..1", "--games", 32, "--check-games", 9],
    ],
    ids=["compare", "tune"],
)
@pytest.mark.unsanitized
def test_the_other_commands_give_what_they_give_locally(landgrab, cluster, call):
    call = [*call, "--seed", 2]
    assert landgrab.json(*call, "--dask", cluster.address) == landgrab.json(*call)


def test_outside_bots_play_and_their_failures_replays_come_back(landgrab, cluster):
    call = ["tournament", "bttc", walker(landgrab, 5, crash_in=3), "idle", "random", "--games", 3]
    result = landgrab.json(*call, *PATIENT, "--out", "t.db", "--dask", cluster.address)
    assert result["failures"]["count"] == len(os.listdir(landgrab.folder / "t.db.replays")) == 2
    for failure in result["failures"]["first"]:
        replay = read_lines(landgrab.folder / failure["replay"])
        assert replay[-1]["result"]["players"][failure["seat"]]["status"] == "crashed"


@pytest.mark.unsanitized
def test_a_worker_with_another_bot_is_refused(landgrab, cluster):
    bot = walker(landgrab, 5)
    (landgrab.folder / "elsewhere").mkdir()
    (landgrab.folder / "elsewhere/walker.py").write_text("# an older walker")
    with cluster.worker(wrapper(landgrab, 'cd elsewhere && exec "$real" "$@"')):
        complaint = landgrab.refusal("compare", "bttc", bot, "idle", "--dask", cluster.address)
    assert "the worker tcp://127.0.0.1:" in complaint
    assert "'walker.py' is missing or differs" in complaint


@pytest.mark.unsanitized
def test_a_late_worker_with_another_landgrab_is_refused(landgrab, cluster):
    # The same program, with another digest of its source written into it.
    landgrab(*QUICK, "--games", 1, "--out", "t.db")
    ((ours,),) = query(landgrab.folder / "t.db", "SELECT value FROM settings WHERE name='landgrab'")
    theirs = ours[:-12] + "0" * 12
    other = landgrab.folder / "other"
    other.write_bytes(landgrab.path.read_bytes().replace(ours.encode(), theirs.encode()))
    other.chmod(0o755)
    call = [*QUICK, "--games", 10**8, "--out", "t.db"]
    with landgrab.start(*call, "--dask", cluster.address) as run:
        try:
            wait_for_games(landgrab.folder / "t.db", 2)
            with cluster.worker(other):
                complaint = run.communicate(timeout=100)[1].decode()
        finally:
            run.kill()
    assert run.returncode == 2
    assert f"is refused: it has landgrab {theirs}, not {ours}" in complaint
    assert f"landgrab '{ours}', not '{theirs}'" in Program(other, landgrab.folder).refusal(*call)


@pytest.mark.unsanitized
def test_one_core_runs_one_outside_bot_and_a_lost_scheduler_loses_nothing(landgrab):
    call = ["tournament", "bttc", loner(landgrab), "idle", *PATIENT, "--out", "t.db"]
    with scheduler(landgrab.folder) as head:
        ours = Cluster(landgrab.folder)
        with (
            landgrab.start(*call, "--games", 1000, "--dask", ours.address) as run,
            ours.worker(threads=3, cores={min(os.sched_getaffinity(0))}),
        ):
            try:
                wait_for_games(landgrab.folder / "t.db", 5)
                head.kill()
                complaint = run.communicate(timeout=100)[1].decode()
            finally:
                run.kill()
    assert run.returncode == 1
    assert "the same command resumes" in complaint
    result = landgrab.json(*call, "--games", 6, "--jobs", 1)
    assert (result["games"] >= 6, result["failures"]["count"]) == (True, 0)


@pytest.mark.unsanitized
def test_a_scheduler_that_is_not_there_is_named(landgrab):
    with socket.socket() as ours:  # Bound, and so nobody else's, but not listening.
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        complaint = landgrab.refusal(*QUICK, "--games", 1, "--out", "t.db", "--dask", address)
    assert f"cannot reach a Dask scheduler at '{address}'" in complaint
    assert os.listdir(landgrab.folder) == []


def test_only_dask_needs_python(landgrab):
    env = {"PATH": "", "LANDGRAB_DASK_PYTHON": "/bin/false"}
    call = [*QUICK, "--games", 3, "--out", "t.db"]
    assert landgrab.json(*call, env=env)["games"] == 3
    assert "install python3-distributed" in landgrab.refusal(
        *call, "--dask", "127.0.0.1:0", env=env
    )
