"""Runs that release 0.1.0 began go on as if nothing had changed."""

import shutil
import sqlite3

import pytest
from program import SAMPLES

RUNS = {
    "tournament": ["tournament", "bttc", "nearest", "random", "idle", "--games", 24],
    "compare": ["compare", "bttc", "nearest", "random", "--max-games", 24],
}


def begun(landgrab, command):
    return shutil.copy(SAMPLES / f"{command}-v1-unfinished.db", landgrab.folder / "old.db")


@pytest.mark.parametrize("command", RUNS)
def test_a_released_run_resumes_to_the_result_of_a_new_one(landgrab, command):
    resumed = landgrab.json(*RUNS[command], "--out", begun(landgrab, command))
    assert resumed["games"] == 24
    assert resumed == landgrab.json(*RUNS[command], "--seed", 3, "--out", "new.db")


def test_a_run_of_another_behaviour_is_refused(landgrab):
    database = sqlite3.connect(begun(landgrab, "tournament"))
    with database:
        database.execute("UPDATE settings SET value = '0.1.0+behaviour.0' WHERE name = 'landgrab'")
    database.close()
    assert "behaviour.0" in landgrab.refusal(*RUNS["tournament"], "--out", "old.db")
