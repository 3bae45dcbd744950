"""No stored game is lost or hidden, whatever else happens to the file."""

import contextlib
import os
import resource
import shutil
import signal
import sqlite3
import subprocess

import pytest
from program import PATIENT, Program, wait_until

from arena import count_games, query, script, wait_for_games, walker

QUICK = ["tournament", "voronoi", "idle", "random", "--days", 1, "--size", 8, "--out", "t.db"]


def games_in_a_copy(path):
    return count_games(shutil.copy(path, path.with_name("copy.db")))


@contextlib.contextmanager
def endless_run(landgrab, games):
    with landgrab.start(*QUICK, "--games", 10**9, "--jobs", 1) as run:
        try:
            wait_for_games(landgrab.folder / "t.db", games)
            yield run
        finally:
            run.kill()


@contextlib.contextmanager
def query_under_way(path):
    with contextlib.closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN")
        other.execute("SELECT count(*) FROM games").fetchall()
        yield


def test_a_report_that_waits_for_its_pager_hinders_no_run(landgrab):
    path = landgrab.folder / "t.db"
    landgrab(*QUICK, "--games", 1500)
    with landgrab.start("report", "t.db", "--csv", "--table", "games") as report:
        os.read(report.stdout.fileno(), 1)  # The pipe fills long before the table ends.
        landgrab(*QUICK, "--games", 1600)
        assert games_in_a_copy(path) == 1600
        assert report.stdout.read().count(b"\n") == 1 + 4 * 1500


def test_another_programs_query_is_named_when_it_keeps_games_in_the_log(landgrab):
    path = landgrab.folder / "t.db"
    with endless_run(landgrab, 10) as run, query_under_way(path):
        wait_for_games(path, count_games(path) + 10)
        run.terminate()
        assert "still in 't.db-wal'" in run.communicate()[1].decode()
        stored = count_games(path)
        done = landgrab.run(*QUICK, "--games", stored + 5)
        assert (done.returncode, "'t.db-wal'" in done.stderr) == (0, True)
    landgrab("report", "t.db")
    assert games_in_a_copy(path) == stored + 5


def test_another_programs_brief_writes_do_not_end_a_run(landgrab):
    path = landgrab.folder / "t.db"
    with endless_run(landgrab, 10) as run:
        for table in "abc":
            query(path, f"CREATE TABLE {table} AS SELECT number FROM games")
            wait_for_games(path, count_games(path) + 10)
        assert run.poll() is None


@pytest.mark.parametrize("lost", [[], ["-shm"], ["-shm", "-wal"]])
@pytest.mark.unsanitized
def test_a_killed_runs_database_opens_from_a_read_only_folder(landgrab, lost):
    with endless_run(landgrab, 50):
        pass
    folder = landgrab.folder / "read only?"
    folder.mkdir()
    for ending in {"", "-wal", "-shm"} - set(lost):
        shutil.copy(landgrab.folder / f"t.db{ending}", folder)
    spare = shutil.copytree(folder, landgrab.folder / "spare")
    # A mount, because permissions do not bind root.
    mount = ["--dev-bind", "/", "/", "--ro-bind", folder, folder]
    bwrap = shutil.which("bwrap")
    if not bwrap or subprocess.run([bwrap, *mount, "true"], capture_output=True).returncode != 0:
        pytest.skip("bubblewrap cannot run here")
    report = Program(bwrap, landgrab.folder).json(*mount, landgrab.path, "report", folder / "t.db")
    assert report["games"] == count_games(spare / "t.db")


def test_the_replays_of_a_deleted_database_are_set_aside(landgrab):
    landgrab(*QUICK, "--games", 4, "--replays", "all")
    (landgrab.folder / "t.db").unlink()
    done = landgrab.run(*QUICK, "--games", 2, "--replays", "all")
    assert "moved to 't.db.old-1.replays'" in done.stderr
    assert len(os.listdir(landgrab.folder / "t.db.replays")) == 2
    assert len(os.listdir(landgrab.folder / "t.db.old-1.replays")) == 4
    query(landgrab.folder / "t.db", "DELETE FROM games WHERE number = 1")
    landgrab(*QUICK, "--games", 2)
    assert os.listdir(landgrab.folder / "t.db.replays") == ["0.jsonl.gz"]


def test_progress_lines_come_also_while_a_game_lasts(landgrab):
    sleeper = script(landgrab, "sleeper.py", "import time\ninput()\ntime.sleep(60)")
    call = ["tournament", "bttc", sleeper, "idle", "--games", 2, "--out", "t.db", *PATIENT]
    log = landgrab.folder / "log"
    with log.open("w") as file, landgrab.start(*call, "--progress", 0.02, stderr=file) as run:
        try:
            wait_until(lambda: log.read_text().count("landgrab: 0/2 games\n") >= 3)
        finally:
            run.send_signal(signal.SIGTERM)
    assert not {"\r", "\x1b"} & set(log.read_bytes().decode())


@pytest.mark.parametrize(("soft", "hard"), [(16, 1024), (48, 48)])
def test_a_low_limit_on_open_files_does_not_end_a_run(landgrab, soft, hard):
    bots = [walker(landgrab, 3), walker(landgrab, 4)]
    done = landgrab.run(
        *["tournament", "bttc", *bots, "--players", 3, "--games", 4, "--out", "t.db", *PATIENT],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard)),
    )
    assert (done.returncode, count_games(landgrab.folder / "t.db")) == (0, 4)
    assert query(landgrab.folder / "t.db", "SELECT * FROM troubles") == []
    is_cut = hard == 48 and len(os.sched_getaffinity(0)) > 1
    assert ("allows 1 game at once" in done.stderr) == is_cut


NFS = """\
#define _GNU_SOURCE
#include <string.h>
#include <sys/statfs.h>
int statfs(const char* path, struct statfs* out) {
  memset(out, 0, sizeof *out);
  out->f_type = 0x6969;
  return 0;
}
int statfs64(const char* path, struct statfs64* out) { return statfs(path, (struct statfs*)out); }
"""


@pytest.mark.unsanitized
def test_on_a_network_file_system_there_is_no_shared_memory_and_others_can_still_write(landgrab):
    library, path = landgrab.folder / "nfs.so", landgrab.folder / "t.db"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=NFS, text=True, check=True
    )
    call = ["tournament", "voronoi", "fan", "random", "--days", 400, "--seed", 1, "--jobs", 1]
    env = {"LD_PRELOAD": str(library)}
    with landgrab.start(*call, "--games", 10**6, "--out", path, env=env) as run:
        try:
            wait_for_games(path, 3)
            assert query(path, "PRAGMA journal_mode") == [("delete",)]
            query(path, "CREATE TABLE notes (text)")
            assert landgrab.json("report", path, env=env)["running"]
            assert "another landgrab" in landgrab.refusal(
                *call, "--games", 9, "--out", path, env=env
            )
        finally:
            run.kill()
    assert not list(landgrab.folder.glob("t.db-[ws]*"))
    games = count_games(path) + 2
    assert landgrab.json(*call, "--games", games, "--out", path, env=env)["games"] == games


def test_a_bots_own_figures_are_stored(landgrab):
    said = ["] depth = 3", "] depth = 4", "+] n = 2", "+] n = 3", "] word = x"]
    lines = "".join(f"[PDATA{rest}\\n" for rest in said)
    bot = f"sh -c 'printf \"{lines}\" >&2; exec yes 0 0'"
    landgrab.run("tournament", "bttc", bot, "idle", *PATIENT, "--games", 1, "--out", "t.db")
    rows = query(landgrab.folder / "t.db", "SELECT * FROM figures")
    assert rows == [(0, 0, "depth", 4), (0, 0, "n", 5)]
