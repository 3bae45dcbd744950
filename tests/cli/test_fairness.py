"""Clocks on a busy machine, the end of a game, and warnings for a bot's author."""

import contextlib
import os
import subprocess

import pytest
from mock_bots import class_player, command_bot, needs_linux, write
from program import PATIENT

IDLE = ["idle"] * 3
# With the game's 50 ms of grace, a round may take 100 ms.
TIGHT = ["--turn-ms", 50, "--first-turn-ms", 50]
WORKER = """
    for turn, _ in enumerate(rounds()):
        end = time.process_time() + {seconds}
        while time.process_time() < end: pass
        if turn == 4: break
        say("0 0")
"""


@contextlib.contextmanager
def crowded_core():
    """Yields the options that run landgrab on one core, beside three busy processes."""
    core = {min(os.sched_getaffinity(0))}
    options = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
    loop = ["sh", "-c", "while [ -d /proc/$PPID ]; do :; done"]
    busy = [subprocess.Popen(loop, start_new_session=True, **options) for _ in range(3)]
    try:
        yield options
    finally:
        for process in busy:
            process.kill()
            process.wait()


@needs_linux
def test_waiting_for_a_core_is_forgiven_up_to_a_cap(landgrab):
    game = ["bttc", command_bot(landgrab, WORKER.format(seconds=0.045)), "idle", *TIGHT]
    with crowded_core() as options:
        player, turns = landgrab.first_seat(*game, **options)
        capped, _ = landgrab.first_seat(*game, "--core-wait-seconds", 0, **options)
    assert (player["status"], player["failed_turn"]) == ("crashed", 5)
    assert max(turn["think_ms"] + turn["wait_ms"] for turn in turns[:4]) > 100
    assert all(40 < turn["cpu_ms"] < 100 for turn in turns[:4])
    assert player["think_ms"]["wait_max"] > 55
    assert (capped["status"], capped.get("starved")) == ("timeout", True)
    assert "overloaded" in capped["detail"]


@needs_linux
@pytest.mark.parametrize(
    "source",
    [
        WORKER.format(seconds=0.2),
        "for _ in rounds(): time.sleep(0.3); say('0 0')",
        # Its processes wait for one another, which is its own fault.
        "for _ in rounds():\n os.fork(); os.fork()\n while True: pass",
    ],
)
def test_a_bot_that_spins_or_sleeps_past_its_clock_is_out_under_load_too(landgrab, source):
    bot = command_bot(landgrab, source)
    with crowded_core() as options:
        player, _ = landgrab.first_seat("bttc", bot, "idle", *TIGHT, **options)
    assert (player["status"], player["failed_turn"], player.get("starved")) == ("timeout", 1, None)


def test_a_seat_may_have_a_name_and_a_clock_of_its_own(landgrab):
    bot = command_bot(landgrab, "for _ in days(): log(_[0][2]); say('0 0')")
    game = ["voronoi", bot, *IDLE, "--days", 1]
    player, turns = landgrab.first_seat(*game, "--clock", "0:time-bank=7", "--name", "0:Ann")
    assert (player["name"], turns[0]["stderr"], turns[0]["limit_ms"]) == ("Ann", "7000\n", 7000)
    assert "time-bank, not 'days'" in landgrab.refusal("play", *game, "--clock", "0:days=3")
    assert "one of the game's seats" in landgrab.refusal("play", *game, "--name", "4:Bob")


def test_a_bot_has_time_to_save_after_the_game_and_a_kill_is_reported(landgrab):
    source = "for _ in rounds(): say('0 0')\nlog('saving'); time.sleep({}); open('saved', 'w')"
    game = ["bttc", command_bot(landgrab, source.format(0.3)), "idle", *PATIENT]
    # So long that the test would be stopped, if a prompt bot were waited for.
    assert "warnings" not in landgrab.first_seat(*game, "--exit-seconds", 1000)[0]
    (landgrab.folder / "saved").unlink()

    command_bot(landgrab, source.format(300))
    player, _ = landgrab.first_seat(*game)
    assert (player["status"], player["stderr"]) == ("ok", "saving\n")
    assert "still running 1 s after its input closed, and was killed" in player["warnings"][0]
    assert "| saving" in landgrab("replay", "replay")


@pytest.mark.parametrize("lines", ["say('0 0\\n0 0')", "say('0 0'); time.sleep(0.02); say('0 0')"])
def test_two_lines_in_a_turn_are_pointed_out_once(landgrab, lines):
    bot = command_bot(landgrab, f"for _ in days(): {lines}")
    game = ["voronoi", bot, *IDLE, "--days", 6, "--spawn", 9, "--time-bank", 100]
    (warning,) = landgrab.first_seat(*game)[0]["warnings"]
    assert "more than one line in a turn" in warning


def test_a_class_player_is_told_the_day_of_its_error_and_that_2022_needs_tuples(landgrab):
    player = class_player(landgrab, "return [[1 / (self.day - 3), 0]] * n")
    game = ["play", "voronoi", player, *IDLE, "--days", 4]
    text = landgrab(*game, "--rules", 2022)
    assert "The first, on day 3:" in text
    assert text.count("the class's simulator needs a tuple") == 1
    assert "tuple" not in landgrab(*game)


def test_a_referees_log_replaces_no_file_of_another_kind(landgrab):
    write(landgrab.folder / "t.db", "SQLite format 3\0 and more")
    call = ["referee", "bttc", "-p1", "idle", "-p2", "idle", "-l", "t.db"]
    assert "not overwritten" in landgrab.refusal(*call)
