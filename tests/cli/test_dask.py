"""Against a real scheduler and real workers, all on the loopback interface."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from program import PATIENT, ROOT, read_lines, wait_until

from arena import count_games, games_in, loner, query, wait_for_games, walker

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

    def worker(self, program="", threads=1, cores=None, flags=(), env=None):
        flags = [*flags, "--nthreads", str(threads), "--no-nanny", "--local-directory", self.folder]
        own = {"LANDGRAB_PROGRAM": str(program), "TMPDIR": str(self.folder)} | (env or {})
        pin = (lambda: os.sched_setaffinity(0, cores)) if cores else None
        env = os.environ | own
        return running(self.folder, "worker", self.address, *flags, env=env, preexec_fn=pin)

    @contextlib.contextmanager
    def program_of_the_worker(self, program):
        """Replaces the landgrab of the shared cluster's worker for a while."""
        link = self.folder / "landgrab"
        usual = link.readlink()
        try:
            link.unlink()
            link.symlink_to(program)
            yield
        finally:
            link.unlink()
            link.symlink_to(usual)


def scheduler(folder, *flags, **options):
    flags = ["--port", "0", "--scheduler-file", "scheduler.json", *flags]
    return running(folder, "scheduler", *flags, **options)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """It has one good worker."""
    folder = tmp_path_factory.mktemp("cluster")
    program = Path(os.environ.get("LANDGRAB", ROOT / "build/landgrab")).resolve()
    (folder / "landgrab").symlink_to(program)
    with scheduler(folder), Cluster(folder).worker(folder / "landgrab"):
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
        ["compare", "custom", "a", "b", "--referee", "sh -c 'echo ${#6} 9' -", "--max-games", 9],
    ],
    ids=["compare", "tune", "custom"],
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


def test_a_leagues_bots_travel_to_the_workers(landgrab, cluster):
    landgrab("league", "create", "L", "bttc", *PATIENT)
    landgrab("league", "add", "L", "mine", walker(landgrab, 5))
    landgrab("league", "add", "L", "rival", "idle")
    shown = landgrab.json("league", "run", "L", "--games", 4, "--dask", cluster.address)
    assert [(row["games"], row["failures"]) for row in shown["standings"]] == [(4, 0)] * 2
    (stored,) = landgrab.folder.glob("L/bots/*")
    (copy,) = cluster.folder.glob(f"landgrab-leagues-*/bots/{stored.name}")
    assert sorted(os.listdir(copy)) == sorted(os.listdir(stored))
    header = read_lines(landgrab.folder / "L/league.db.replays/0.jsonl.gz")[0]
    assert str(copy) in str(header)


@pytest.mark.unsanitized
def test_a_worker_with_another_bot_is_left_out(landgrab, cluster):
    call = ["tournament", "bttc", walker(landgrab, 5), "idle", "--games", 4, *PATIENT]
    (landgrab.folder / "elsewhere").mkdir()
    (landgrab.folder / "elsewhere/walker.py").write_text("# an older walker")
    with cluster.worker(wrapper(landgrab, 'cd elsewhere && exec "$real" "$@"')):
        done = landgrab.run(*call, "--out", "t.db", "--dask", cluster.folder / "scheduler.json")
    assert (done.returncode, count_games(landgrab.folder / "t.db")) == (0, 4)
    assert query(landgrab.folder / "t.db", "SELECT * FROM troubles") == []
    assert "is left out: its copy of the bot file" in done.stderr
    assert "walker.py' is missing or differs" in done.stderr


@pytest.mark.unsanitized
def test_a_late_worker_with_another_dask_is_named_and_the_run_goes_on(landgrab, cluster):
    older = landgrab.folder / "older.py"
    older.write_text("import distributed\ndistributed.__version__ = '2021.1.0'")
    path, log = landgrab.folder / "t.db", landgrab.folder / "log"
    call = [*QUICK, "--games", 10**8, "--out", path, "--dask", cluster.address]
    with log.open("w") as file, landgrab.start(*call, stderr=file) as run:
        try:
            wait_for_games(path, 1)
            run.send_signal(signal.SIGSTOP)  # Spares the processor while the worker starts.
            with cluster.worker(flags=["--preload", older]):
                run.send_signal(signal.SIGCONT)
                wait_until(lambda: "left out: it has Dask 2021.1.0, and" in log.read_text())
                wait_for_games(path, count_games(path) + 1)
        finally:
            run.kill()


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("key", "named"),
    [
        ("landgrab", "it has landgrab"),
        ("revision of nearest", "its revision of nearest is 1, not 91"),
    ],
)
def test_a_run_ends_if_its_only_worker_has_another_landgrab(landgrab, cluster, key, named):
    # The worker is told that this machine has a later one.
    other = wrapper(landgrab, f"""sed -u -E '1s/"{key}": ?"?/&9/' | "$real" "$@" """)
    call = [*QUICK, "--games", 1, "--out", "t.db", "--dask", cluster.address]
    with cluster.program_of_the_worker(other):
        assert f"is refused, and no other can play: {named}" in landgrab.refusal(*call)


@pytest.mark.unsanitized
def test_a_cluster_behind_tls_admits_only_those_with_its_certificate(landgrab):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    pem = landgrab.folder / "cluster.pem"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", pem]
    make = ["openssl", "req", "-x509", *key, "-out", pem, "-subj", "/CN=landgrab"]
    subprocess.run(make, check=True, capture_output=True)
    parts = ["CA_FILE", "SCHEDULER__CERT", "WORKER__CERT", "CLIENT__CERT"]
    tls = {f"DASK_DISTRIBUTED__COMM__TLS__{part}": str(pem) for part in parts}
    tls["DASK_DISTRIBUTED__COMM__REQUIRE_ENCRYPTION"] = "True"
    with scheduler(landgrab.folder, "--protocol", "tls", env=os.environ | tls):
        ours = Cluster(landgrab.folder)
        call = [*QUICK, "--games", 6, "--out", "t.db", "--dask", ours.address]
        assert ours.address.startswith("tls://")
        with ours.worker(env=tls):
            assert "cannot reach a Dask scheduler" in landgrab.refusal(*call, "--dask-timeout", 0.5)
            assert landgrab.json(*call, "--dask-timeout", 60, env=tls)["games"] == 6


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
        call = [*QUICK, "--games", 1, "--out", "t.db", "--dask-timeout", 0.2, "--dask"]
        complaint = landgrab.refusal(*call, address)
    assert "No such file" in landgrab.refusal(*call, "scheduler.json")
    assert f"cannot reach a Dask scheduler at '{address}'" in complaint
    assert os.listdir(landgrab.folder) == []


def test_only_dask_needs_python(landgrab):
    env = {"PATH": "", "LANDGRAB_DASK_PYTHON": "/bin/false"}
    call = [*QUICK, "--games", 3, "--out", "t.db"]
    assert landgrab.json(*call, env=env)["games"] == 3
    assert "install python3-distributed" in landgrab.refusal(
        *call, "--dask", "127.0.0.1:0", env=env
    )
