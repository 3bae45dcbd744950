"""Carries batches of games between landgrab and a Dask cluster, where `landgrab worker` plays them.

It reads JSON Lines: the plan, and then {"batch", "jobs"} or {"cancel"}. It writes {"threads"} when
their number changes, each played game, and as a last word {"refused"} or {"failed"}.

Dask sends the functions that run on workers by value, so a worker needs nothing of ours but the
program.
"""

import sys

if sys.path[0] == "":  # A user's own random.py or queue.py must not stand in for Python's.
    del sys.path[0]

import asyncio
import contextlib
import fcntl
import importlib
import json
import os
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

CONNECT_SECONDS = 5
# Dask itself sends a task elsewhere when its worker dies, but gives up on it at the third death.
MOST_ATTEMPTS = 4


@contextlib.contextmanager
def core_of_our_own() -> Iterator[None]:
    """Waits for a free core, however many workers and threads were started on this machine."""
    folder = Path(tempfile.gettempdir(), f"landgrab-cores-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    while True:
        for core in os.sched_getaffinity(0):
            with open(folder / str(core), "a") as lock:
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    continue
                yield
                return
        time.sleep(0.05)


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
    """On a worker's event loop, which must stay free to send its heartbeats."""
    return await asyncio.to_thread(run_landgrab, plan, [])


def play_batch(plan_and_jobs: str) -> Message:
    """On a worker. Replays travel back with the results, so no folder need be shared."""
    plan, jobs = json.loads(plan_and_jobs)
    core = core_of_our_own() if plan["clocked"] else contextlib.nullcontext()
    with core, tempfile.TemporaryDirectory(prefix="landgrab-") as folder:
        here = [job | {"replay_path": f"{folder}/{job['number']}"} for job in jobs]
        outcome = run_landgrab(plan, here)
        outcome["replays"] = {int(path.name): path.read_bytes() for path in Path(folder).iterdir()}
    outcome["worker"] = importlib.import_module("distributed").get_worker().address
    return outcome


def say(*messages: Message) -> None:
    sys.stdout.write("".join(json.dumps(message) + "\n" for message in messages))
    sys.stdout.flush()


def give_up(kind: str, why: str) -> NoReturn:
    say({kind: why})
    os._exit(1)


def accept(worker: str, outcome: Message) -> None:
    if "refused" in outcome:
        give_up("refused", f"the worker {worker} is refused: {outcome['refused']}")


class Driver:
    def __init__(self, plan: Message) -> None:
        self.plan = plan
        self.threads = -1
        # Requests from landgrab, and futures that have ended.
        self.events: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.running: dict[Any, tuple[Message, int]] = {}
        threading.Thread(target=self.read_requests, daemon=True).start()
        distributed = importlib.import_module("distributed")
        try:
            self.client = distributed.Client(plan["address"], timeout=CONNECT_SECONDS)
        except Exception as error:
            give_up("refused", f"cannot reach a Dask scheduler at {plan['address']!r}: {error}")
        # A worker that is out of reach now is examined with its first batch, as a new one is.
        for worker, outcome in self.client.run(examine, plan, on_error="ignore").items():
            accept(worker, outcome)

    def read_requests(self) -> None:
        for line in sys.stdin:
            self.events.put(json.loads(line))
        os._exit(0)  # The scheduler forgets the tasks of a client that has hung up.

    def run(self) -> NoReturn:
        next_count = 0.0
        while True:
            if time.monotonic() >= next_count:
                self.count_threads()
                next_count = time.monotonic() + 0.5
            try:
                event = self.events.get(timeout=0.5)
            except queue.Empty:
                continue
            if not isinstance(event, dict):
                self.collect(event)
            elif "cancel" in event:
                self.client.cancel(list(self.running))
                self.running.clear()
            else:
                self.submit(event, attempt=1)

    def count_threads(self) -> None:
        if self.client.status != "running":
            raise ConnectionError("the scheduler has gone")
        threads = sum(self.client.nthreads().values())
        if threads != self.threads:
            self.threads = threads
            say({"threads": threads})

    def submit(self, request: Message, attempt: int) -> None:
        # Earlier batches first, as a comparison reads its games in order. The jobs travel as one
        # text, or Dask would search every part of them for futures.
        future = self.client.submit(
            play_batch,
            json.dumps([self.plan, request["jobs"]]),
            pure=False,
            priority=-request["batch"],
        )
        self.running[future] = request, attempt
        future.add_done_callback(self.events.put)

    def collect(self, future: Any) -> None:
        if future not in self.running:
            return
        request, attempt = self.running.pop(future)
        try:
            outcome = future.result()
        except Exception:
            if attempt == MOST_ATTEMPTS:
                raise
            self.submit(request, attempt + 1)
            return
        accept(outcome["worker"], outcome)
        for job in request["jobs"]:
            if job["number"] in outcome["replays"]:
                path = Path(job["replay_path"])
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(outcome["replays"][job["number"]])
        about = {"batch": request["batch"], "pace": outcome["seconds"] / len(request["jobs"])}
        say(*(game | about for game in outcome["games"]))


def main() -> None:
    try:
        Driver(json.loads(sys.stdin.readline())).run()
    except BaseException as error:
        give_up("failed", f"the run on Dask failed: {type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
