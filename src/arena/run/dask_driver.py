"""Carries batches of games between landgrab and a Dask cluster, where `landgrab worker` plays them.

It reads JSON Lines: the plan, and then {"batch", "clocked", "jobs"} or {"cancel"}. It writes
{"threads"} when their number changes, {"notice"} for a warning, each game that has been played, and
{"refused"} or {"failed"} if it has to stop.

Dask sends the functions that run on workers by value, so a worker needs nothing of ours but the
program.
"""

import sys

if sys.path[0] == "":  # A user's own random.py or queue.py must not stand in for Python's.
    del sys.path[0]

import asyncio
import collections
import contextlib
import dataclasses
import fcntl
import importlib
import json
import os
import pickle
import queue
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

Message = dict[str, Any]
# The files of a folder: each one's relative path, mode and contents.
Files = list[tuple[str, int, bytes]]

MOST_ATTEMPTS = 4
SURVEY_SECONDS = 0.5


# What runs on a worker.


def private_folder(name: str) -> Path:
    """A folder that all of this user's workers on a machine share, and nobody else."""
    folder = Path(tempfile.gettempdir(), f"landgrab-{name}-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise PermissionError(f"{folder} belongs to another user: set TMPDIR")
    return folder


@contextlib.contextmanager
def core_of_our_own(pin: bool) -> Iterator[None]:
    """Waits for a free core, however many workers and threads were started on this machine."""
    allowed = os.sched_getaffinity(0)
    while True:
        for core in allowed:
            with open(private_folder("cores") / str(core), "a") as lock:
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    continue
                os.sched_setaffinity(0, {core} if pin else allowed)  # Of this thread only.
                try:
                    yield
                finally:
                    os.sched_setaffinity(0, allowed)
                return
        time.sleep(0.05)


def unpack(files: Files, folder: Path) -> None:
    """The folder appears whole or not at all, since other threads may want it at the same time."""
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
        copy = Path(temporary, "copy")
        for name, mode, contents in files:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(contents)
            (copy / name).chmod(mode)
        try:
            copy.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise


def run_landgrab(plan: Message, jobs: list[Message]) -> Message:
    program = os.environ.get("LANDGRAB_PROGRAM") or shutil.which(plan["program"]) or "landgrab"
    started = time.monotonic()
    try:
        done = subprocess.run(
            [program, "worker"],
            input="".join(json.dumps(line) + "\n" for line in [plan["requirements"], *jobs]),
            cwd=plan["folder"] if os.path.isdir(plan["folder"]) else None,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        return {"refused": f"cannot run {program} ({error.strerror}): set LANDGRAB_PROGRAM there"}
    complaint = done.stderr.strip().removeprefix("landgrab: ")
    if done.returncode == 2:
        return {"refused": complaint}
    games = [json.loads(line) for line in done.stdout.split("\n")[:-1]]
    if done.returncode != 0 or len(games) != len(jobs):
        raise RuntimeError(f"landgrab worker ended with status {done.returncode}: {complaint}")
    return {"games": games, "seconds": time.monotonic() - started}


async def examine(plan: Message) -> Message:
    """Runs on the worker's event loop, which must stay free to send its heartbeats."""
    return await asyncio.to_thread(run_landgrab, plan, [])


def play_batch(text: str, *folders: bytes) -> Message:
    """A league's bots travel here, and replays travel back, so no disk need be shared."""
    plan, request = json.loads(text)
    jobs = request["jobs"]
    if needed := {name for job in jobs for name in job.get("folders", [])}:
        home = private_folder("leagues")
        for name, files in map(pickle.loads, folders):
            unpack(files, home / name)
        if missing := [name for name in needed if not (home / name).is_dir()]:
            return {"missing": missing}
        jobs = [job | {"home": str(home)} for job in jobs]
    needs_core = request["clocked"] or plan["pin"]
    core = core_of_our_own(plan["pin"]) if needs_core else contextlib.nullcontext()
    with core, tempfile.TemporaryDirectory(prefix="landgrab-") as folder:
        here = [job | {"replay_path": f"{folder}/{job['number']}"} for job in jobs]
        outcome = run_landgrab(plan, here)
        outcome["replays"] = {int(path.name): path.read_bytes() for path in Path(folder).iterdir()}
    return outcome


# What runs beside landgrab.


def say(*messages: Message) -> None:
    sys.stdout.write("".join(json.dumps(message) + "\n" for message in messages))
    sys.stdout.flush()


def give_up(kind: str, why: str) -> NoReturn:
    say({kind: why})
    os._exit(1)


def pack(home: str, name: str) -> bytes:
    folder = Path(home, name)
    files: Files = [
        (str(path.relative_to(folder)), path.stat().st_mode & 0o777, path.read_bytes())
        for path in folder.rglob("*")
        if path.is_file()
    ]
    return pickle.dumps((name, files))


def mismatch(theirs: Message, ours: Message) -> str:
    """Dask cannot be relied on between different versions of itself or of Python."""
    for package, title, parts in ("distributed", "Dask", 3), ("python", "Python", 2):
        there, here = (
            ".".join(str(side["packages"].get(package)).split("+")[0].split(".")[:parts])
            for side in (theirs, ours)
        )
        if there != here:
            return f"it has {title} {there}, and this machine has {here}"
    return ""


def connect(plan: Message) -> Any:
    address, seconds = plan["address"], plan["connect_seconds"]
    try:
        if address.endswith(".json") or os.path.isfile(address):
            address = address_in(Path(address), time.monotonic() + seconds)
        client = importlib.import_module("distributed").Client(address, timeout=seconds)
        versions = client.get_versions()
    except Exception as error:
        why = f"{error} ({error.__cause__})" if error.__cause__ else error
        give_up("refused", f"cannot reach a Dask scheduler at {address!r}: {why}")
    if why := mismatch(versions["scheduler"], versions["client"]):
        give_up("refused", f"cannot use the Dask scheduler at {address!r}: {why}")
    return client


def address_in(scheduler_file: Path, deadline: float) -> str:
    """Dask's own reader would wait for ever for a file that does not come."""
    while True:
        try:
            return str(json.loads(scheduler_file.read_bytes())["address"])
        except (OSError, ValueError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


@dataclasses.dataclass
class Batch:
    request: Message
    attempt: int = 1
    worker: str = ""


class Driver:
    """Chooses each batch's worker itself, so that none goes to a worker that was not examined."""

    def __init__(self, plan: Message) -> None:
        self.plan = plan
        # Requests from landgrab, and pairs of a future and its outcome.
        self.events: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self.read_requests, daemon=True).start()
        self.client = connect(plan)
        # The number of threads of each worker that may play.
        self.workers: dict[str, int] = {}
        self.left_out: set[str] = set()
        self.unanswered: collections.Counter[str] = collections.Counter()
        self.threads = -1
        self.waiting: list[Batch] = []
        self.running: dict[Any, Batch] = {}

    def read_requests(self) -> None:
        for line in sys.stdin:
            self.events.put(json.loads(line))
        os._exit(0)  # The scheduler forgets the tasks of a client that has hung up.

    def run(self) -> NoReturn:
        next_survey = 0.0
        while True:
            if time.monotonic() >= next_survey:
                self.survey()
                next_survey = time.monotonic() + SURVEY_SECONDS
            while self.waiting and self.workers:
                self.submit(self.waiting.pop(0), self.least_busy())
            try:
                event = self.events.get(timeout=SURVEY_SECONDS)
            except queue.Empty:
                continue
            if not isinstance(event, dict):
                self.collect(*event)
            elif "cancel" in event:
                self.client.cancel(list(self.running))
                self.running.clear()
                self.waiting.clear()
            else:
                self.waiting.append(Batch(event))

    def least_busy(self) -> str:
        load = collections.Counter(batch.worker for batch in self.running.values())
        return min(self.workers, key=lambda worker: load[worker] / self.workers[worker])

    def survey(self) -> None:
        """Finds the workers that have come and gone."""
        if self.client.status != "running":
            raise ConnectionError("the scheduler has gone")
        present = self.client.nthreads()
        for worker in self.workers.keys() - present.keys():
            self.drop(worker)
        if new := present.keys() - self.workers.keys() - self.left_out:
            refusals = self.refusals(new)
            self.workers |= {worker: present[worker] for worker, why in refusals.items() if not why}
            for worker, why in refusals.items():
                if why:
                    self.leave_out(worker, why)
        if (threads := sum(self.workers.values())) != self.threads:
            self.threads = threads
            say({"threads": threads})

    def refusals(self, workers: set[str]) -> dict[str, str]:
        """Why each worker cannot play, or "". One that did not answer is asked again later."""
        versions = self.client.get_versions()
        answered = workers & versions["workers"].keys()
        why = {it: mismatch(versions["workers"][it], versions["client"]) for it in answered}
        if alike := [worker for worker in why if not why[worker]]:
            outcomes = self.client.run(examine, self.plan, workers=alike, on_error="return")
            for worker in alike:
                outcome = outcomes.get(worker)
                if isinstance(outcome, dict):
                    why[worker] = outcome.get("refused", "")
                else:
                    why[worker] = f"it failed when it was examined: {outcome!r}"
        for worker in workers - answered:
            self.unanswered[worker] += 1
            if self.unanswered[worker] == MOST_ATTEMPTS:
                why[worker] = "it does not answer; does it have another version of Dask?"
        return why

    def leave_out(self, worker: str, why: str) -> None:
        self.left_out.add(worker)
        self.drop(worker)
        if not self.workers:
            give_up("refused", f"the worker {worker} is refused, and no other can play: {why}")
        say({"notice": f"the worker {worker} is left out: {why}"})

    def drop(self, worker: str) -> None:
        self.workers.pop(worker, None)
        for future in [it for it, batch in self.running.items() if batch.worker == worker]:
            future.cancel()
            self.retry(self.running.pop(future), ConnectionError(f"the worker {worker} has gone"))

    def retry(self, batch: Batch, error: BaseException) -> None:
        if batch.attempt == MOST_ATTEMPTS:
            raise error
        self.waiting.append(Batch(batch.request, batch.attempt + 1))

    def submit(self, batch: Batch, worker: str, *folders: bytes) -> None:
        # Earlier batches go first, because a comparison reads its games in order. The jobs travel
        # as one text, or Dask would search every part of them for futures.
        future = self.client.submit(
            play_batch,
            json.dumps([self.plan, batch.request]),
            *folders,
            pure=False,
            priority=-batch.request["batch"],
            workers=[worker],
        )
        batch.worker = worker
        self.running[future] = batch
        fetcher = threading.Thread(target=self.fetch, args=[future], daemon=True)
        future.add_done_callback(lambda _: fetcher.start())

    def fetch(self, future: Any) -> None:
        """On a thread, because the result of a worker that has just died never comes."""
        try:
            self.events.put((future, future.result()))
        except BaseException as error:  # Cancellation is not an Exception.
            self.events.put((future, error))

    def collect(self, future: Any, outcome: Message | BaseException) -> None:
        if future not in self.running:
            return
        batch = self.running.pop(future)
        jobs = batch.request["jobs"]
        if isinstance(outcome, BaseException):
            self.retry(batch, outcome)
            return
        if "missing" in outcome:
            self.submit(
                batch, batch.worker, *(pack(jobs[0]["home"], it) for it in outcome["missing"])
            )
            return
        if "refused" in outcome:
            self.waiting.append(batch)
            self.leave_out(batch.worker, outcome["refused"])
            return
        for job in jobs:
            if job["number"] in outcome["replays"]:
                path = Path(job["replay_path"])
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(outcome["replays"][job["number"]])
        about = {"batch": batch.request["batch"], "pace": outcome["seconds"] / len(jobs)}
        say(*(game | about for game in outcome["games"]))


def main() -> None:
    try:
        Driver(json.loads(sys.stdin.readline())).run()
    except BaseException as error:
        give_up("failed", f"the run on Dask failed: {type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
