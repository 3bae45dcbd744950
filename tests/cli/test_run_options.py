"""The flags that tournament and compare share: names, clocks, leaders, pinning and positions."""

import json
import os
import shlex

import pytest
from program import PATIENT, SAMPLES, scores

from arena import WALKER, by_bot, query, script, walker

OUT = ["--out", "t.db"]


def test_names_stand_in_for_command_lines(landgrab):
    bots = [f"mine={walker(landgrab, 5)}", "base=random:back=0", "base=idle"]
    result = landgrab.json("tournament", "bttc", *bots, "--games", 3, *PATIENT, *OUT)
    assert set(by_bot(result["standings"])) == {"mine", "base", "base#2"}
    assert "walker.py" not in landgrab("report", "t.db")
    landgrab("compare", "bttc", "new=nearest", "old=idle", "--max-games", 6, "--out", "c.db")
    assert query(landgrab.folder / "c.db", "SELECT label, bot FROM entrants ORDER BY id") == [
        ("new", "nearest"),
        ("old", "idle"),
    ]


def test_a_bots_own_clock_follows_it_to_every_seat(landgrab):
    call = ["tournament", "voronoi", "hasty=fan", "fan", "--days", 5, "--games", 4, *OUT]
    rows = by_bot(landgrab.json(*call, "--clock", "hasty:time-bank=0")["standings"])
    assert (rows["hasty"]["failures"], rows["fan"]["failures"]) == (8, 0)
    assert "--clock 'hasty:time-bank=0', not none" in landgrab.refusal(*call)
    assert "not one of the bots" in landgrab.refusal(*call, "--clock", "slow:time-bank=0")
    assert "days" in landgrab.refusal(*call, "--clock", "hasty:days=3")


def test_each_leader_of_a_gauntlet_plays_the_same_games(landgrab):
    bots = ["a=nearest", "b=nearest", "random", "idle"]
    landgrab("tournament", "bttc", *bots, "--leaders", 2, "--games", 16, *OUT)
    rows = query(landgrab.folder / "t.db", "SELECT seed, entrant0, entrant1 FROM games")
    as_first = [(seed, *(0 if bot == 1 else bot for bot in line_up)) for seed, *line_up in rows]
    assert as_first[::2] == as_first[1::2] == rows[::2]
    assert all(min(line_up) == 1 and max(line_up) > 1 for _, *line_up in rows[1::2])
    assert "none to play" in landgrab.refusal(
        "tournament", "bttc", *bots, "--leaders", 4, "--games", 1, "--out", "u.db"
    )


def test_a_pinned_job_keeps_its_bots_on_one_core(landgrab):
    note = "import os\nprint(len(os.sched_getaffinity(0)), file=open('cores', 'a'))\n"
    bot = script(landgrab, "noter.py", note + WALKER) + " 1 0"
    landgrab("tournament", "bttc", bot, "idle", "--games", 4, "--pin", *PATIENT, *OUT)
    landgrab("tournament", "bttc", bot, "idle", "--games", 5, *PATIENT, *OUT)
    everywhere = str(len(os.sched_getaffinity(0)))
    assert (landgrab.folder / "cores").read_text().split() == ["1"] * 4 + [everywhere]


@pytest.fixture
def positions(landgrab):
    position = json.loads((SAMPLES / "position-v1-voronoi.json").read_text())
    (landgrab.folder / "suite").mkdir()
    for name, lead in ("a", 0), ("b", 100_000):
        position["scores"][0] = lead
        (landgrab.folder / f"suite/{name}.json").write_text(json.dumps(position))
    return position


def test_a_tournament_starts_from_each_position_of_a_folder(landgrab, positions):
    call = ["tournament", "voronoi", "fan", "random", "--from", "suite", "--games", 8, *OUT]
    landgrab(*call, "--spawn", "2,3")
    rows = query(
        landgrab.folder / "t.db",
        "SELECT path, options ->> 'spawn', score0 >= 100000 FROM games"
        " JOIN positions USING (variant) JOIN variants ON variant = id",
    )
    expected = [(f"suite/{name}.json", spawn, name == "b") for name in "ab" for spawn in (2, 3)]
    assert sorted(rows) == sorted(expected * 2)
    stored = landgrab.json("report", "t.db", "--game", 7)
    assert scores(landgrab.json(*shlex.split(stored["command"])[1:])) == scores(stored)
    (landgrab.folder / "suite/a.json").write_text(json.dumps(positions))
    assert "was started with --from" in landgrab.refusal(*call, "--spawn", "2,3")


@pytest.mark.usefixtures("positions")
def test_a_comparison_starts_from_a_position(landgrab):
    call = ["compare", "voronoi", "fan", "idle", "--from", "suite/b.json", "--max-games", 10]
    landgrab(*call, *OUT)
    assert query(landgrab.folder / "t.db", "SELECT min(score0) >= 100000 FROM games") == [(1,)]
    assert "is of voronoi" in landgrab.refusal("compare", "bttc", "idle", "idle", "--from", "suite")
