"""Runs that an earlier release began go on, unless what they play has changed."""

import shlex
import shutil

import pytest
from program import SAMPLES, scores

from arena import query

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


def set_setting(path, name, value):
    query(path, "INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)


def test_a_run_depends_only_on_the_revisions_of_its_own_bots(landgrab):
    path = begun(landgrab, "tournament")
    set_setting(path, "revision of grandmaster", "99")
    assert landgrab.json(*RUNS["tournament"], "--out", path)["games"] == 24
    set_setting(path, "revision of nearest", "99")
    assert "revision of nearest '99'" in landgrab.refusal(*RUNS["tournament"], "--out", path)
    assert "'nearest' has changed" in landgrab.json("report", path, "--game", 0)["warnings"][0]


def test_a_run_under_later_rules_is_refused(landgrab):
    path = begun(landgrab, "tournament")
    set_setting(path, "first game of rules revision 99", "0")
    before = path.read_bytes()
    assert "revision 99 of the rules" in landgrab.refusal(*RUNS["tournament"], "--out", path)
    assert path.read_bytes() == before


def test_old_four_player_starts_repeat_and_are_not_mixed_with_new_ones(landgrab):
    path = shutil.copy(SAMPLES / "tournament-v1-four-players.db", landgrab.folder / "old.db")
    games = [landgrab.json("report", path, "--game", number) for number in range(0, 12, 2)]
    assert any("--start-cells" in game["command"] for game in games)
    for game in games:
        assert scores(landgrab.json(*shlex.split(game["command"])[1:])) == scores(game)
    call = ["tournament", "bttc", "nearest", "random", "--players", 4, "--games", 14, "--out", path]
    assert "revision 1 of the rules" in landgrab.refusal(*call)


def test_a_released_comparison_goes_on_with_its_own_starts(landgrab):
    path = shutil.copy(SAMPLES / "compare-v1-voronoi.db", landgrab.folder / "old.db")
    call = ["compare", "voronoi", "fan", "random", "--days", 10, "--size", 16, "--max-games", 30]
    fresh = landgrab.json(*call, "--seed", 3, "--start-jitter", 0)
    assert landgrab.json(*call, "--out", path) == fresh != landgrab.json(*call, "--seed", 3)
