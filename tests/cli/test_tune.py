import shlex
import signal

import pytest
from program import PATIENT

from arena import query, wait_for_games

FAN = ["tune", "voronoi", "fan:reach=0.05,spread=80", "--param", "reach=0..0.5", "--seed", 1]
FAN += ["--days", 30, "--size", 32]

# It claims more cells of its row the nearer its arguments are to 4 and 0.3, give or take two.
PLANTED = """\
#!/bin/sh
steps=$(awk -v n="$1" -v x="$2" -v seed="${LANDGRAB_SEED#-}" 'BEGIN {
  srand(substr(seed, 1, 6) + 1000 * x + n)
  print int(14 - 2 * sqrt((n - 4) ^ 2) - 10 * sqrt((x - 0.3) ^ 2) + 4 * rand() - 2) }')
read -r _; read -r _; read -r x y _
[ "$steps" -gt 0 ] || steps=0
if [ "$x" -lt 17 ]; then x=$((x + steps)); else x=$((x - steps)); fi
yes "$x $y" | head -n 400
"""


def test_it_improves_a_built_in_bot_and_prints_a_string_to_paste(landgrab):
    call = [*FAN, "--games", 320, "--out", "t.db"]
    result = landgrab.json(*call)
    assert result["start"] == "fan:spread=80,reach=0.05"
    assert result["bot"] == f"fan:spread=80,reach={result['parameters'][0]['value']}"
    assert result["check"]["verdict"] == "better"
    (bot,) = shlex.split(landgrab(*call).splitlines()[-1])
    assert landgrab.json("play", "voronoi", *[bot] * 4)["players"][0]["bot"] == result["bot"]

    path = landgrab.folder / "t.db"
    search = set(query(path, "SELECT seed FROM games WHERE number < 320"))
    check = set(query(path, "SELECT seed FROM games WHERE number >= 320"))
    assert len(search) == 160
    assert check
    assert not check & search
    assert landgrab.json("report", "t.db") == result | {"running": False}
    assert landgrab("report", "t.db") == landgrab(*call)
    assert "holds a tuning" in landgrab.refusal("report", "t.db", "--csv")
    assert "reach=" in landgrab.json("report", "t.db", "--game", 5)["command"]


def test_values_that_the_check_did_not_confirm_are_not_offered(landgrab):
    call = [*FAN, "--games", 32, "--check-games", 5]
    result = landgrab.json(*call)
    assert (result["confirmed"], result["bot"]) == (False, result["start"])
    assert result["check"]["new"] != result["start"]
    assert shlex.split(landgrab(*call).splitlines()[-1]) == [result["start"]]


def test_a_range_of_one_is_real_unless_it_is_marked(landgrab):
    call = ["tune", "bttc", "false {a} {b} {c}", "--param", "a=0..1", "b=0..1:int", "c=0..2"]
    result = landgrab.json(*call, "--field", "idle", "--games", 2, "--batch", 2, "--check-games", 4)
    assert [it["kind"] for it in result["parameters"]] == ["real", "integer", "integer"]


def test_report_follows_a_search_that_was_stopped(landgrab):
    shorter = landgrab.json(*FAN, "--games", 32, "--check-games", 5)
    landgrab(*FAN, "--games", 64, "--check-games", 5, "--out", "t.db")
    query(landgrab.folder / "t.db", "DELETE FROM games WHERE number > 40")
    report = landgrab.json("report", "t.db")
    assert (report["games"], report["planned"], report["check"]) == (32, 64, None)
    assert report["parameters"] == shorter["parameters"]
    assert "32 of 64 games (stopped early)" in landgrab("report", "t.db")


def test_the_failures_of_all_candidates_are_one_group(landgrab):
    call = ["tune", "bttc", "false {x}", "--param", "x=0..1.0", "--field", "idle", *PATIENT]
    result = landgrab.json(*call, "--games", 4, "--batch", 4, "--check-games", 4)
    (group,) = result["failures"]["groups"]
    assert (group["bot"], group["count"]) == ("the candidates", 4)
    assert "bots failed 4 times" in result["warnings"][0]


@pytest.mark.unsanitized
def test_it_finds_an_optimum_planted_in_a_noisy_outside_bot(landgrab):
    (landgrab.folder / "bot").write_text(PLANTED)
    (landgrab.folder / "bot").chmod(0o755)
    call = ["tune", "bttc", "./bot {n} {x}", "--param", "n=0..5@1", "--param", "x=0..1.0@0.9"]
    call += ["--field", "idle", "--measure", "score", "--games", 640, "--seed", 1]
    result = landgrab.json(*call, *PATIENT)
    whole, real = result["parameters"]
    assert (whole["kind"], whole["value"]) == ("integer", 4)
    assert (real["kind"], real["value"]) == ("real", pytest.approx(0.3, abs=0.1))
    assert result["bot"] == f"./bot 4 {real['value']}"
    assert result["check"]["verdict"] == "better"


def test_a_killed_or_extended_search_ends_as_an_unbroken_one(landgrab):
    whole = landgrab.json(*FAN, "--games", 800, "--jobs", 1)
    landgrab(*FAN, "--games", 48, "--out", "t.db")
    with landgrab.start(*FAN, "--games", 10**8, "--out", "t.db") as run:
        try:
            wait_for_games(landgrab.folder / "t.db", 300)
        finally:
            run.send_signal(signal.SIGKILL)
    assert landgrab.json(*FAN, "--games", 800, "--jobs", 3, "--out", "t.db") == whole
    assert "--param" in landgrab.refusal(*FAN, "--param", "spread=0..90", "--out", "t.db")


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (["fan"], "give --param"),
        (["fan", "--param", "reach"], "write NAME=LOW..HIGH"),
        (["fan", "--param", "reach=1..0"], "LOW must be below HIGH"),
        (["fan", "--param", "reach=0..9"], "reach must be a number from 0 to 1.5"),
        (["fan", "--param", "reach=0..1@1.2"], "reach must be a number from 0 to 1,"),
        (["fan", "--param", "depth=0..5"], "unknown parameter 'depth'"),
        (["fan", "--param", "reach=0..1", "REACH=0..1"], "twice"),
        (["fan", "--param", "reach=0..1", "--games", 5], "one step takes 16"),
        (["fan", "--param", "reach=0..1", "--batch", 5], "--batch must be even"),
        (["a=sh bot {b}", "--param", "b=0..1"], "cannot have a name"),
        (["sh bot {a}", "--param", "b=0..1"], "has no {b}"),
    ],
)
def test_a_wrong_call_is_refused(landgrab, call, named):
    assert named in landgrab.refusal("tune", "voronoi", *call)
