"""What users of other match runners have reported."""

import json
import os
import shlex
import signal
import time

import pytest
from mock_bots import IS_PLAIN_POSIX, command_bot, processes_naming, write
from program import wait_until

# So long that a test which waited for it would be stopped first.
ENDLESS = ["--turn-ms", 3_000_000, "--first-turn-ms", 3_000_000]
BRISK = ["--turn-ms", 100, "--first-turn-ms", 100, "--start-seconds", 0.2]

# A child in the bot's own group, and a daemon that has left its parent and, on Linux, its session.
FAMILY = f"""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if os.fork() == 0:
        time.sleep(300)
    if os.fork() == 0:
        {"pass" if IS_PLAIN_POSIX else "os.setsid()"}
        if os.fork() == 0:
            time.sleep(300)
        os._exit(0)
    os.wait()
    open("born", "w").close()
"""


def test_no_bot_outlives_a_game(landgrab):
    bot = command_bot(landgrab, FAMILY + "    for _ in rounds(): say('0 0')\n    time.sleep(300)")
    assert landgrab.first_seat("bttc", bot, "idle", *ENDLESS)[0]["status"] == "ok"
    # Only on Linux can the supervisor wait for processes that are not its children.
    wait_until(lambda: not processes_naming(landgrab.folder), seconds=5 if IS_PLAIN_POSIX else 0)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_no_bot_outlives_a_signal_to_the_runners_group(landgrab, number):
    bot = command_bot(landgrab, FAMILY + "    time.sleep(300)")
    with landgrab.start(
        *["play", "bttc", bot, "idle", *ENDLESS],
        start_new_session=True,
        # A shell's background job ignores the first, and nohup the second.
        preexec_fn=lambda: [
            signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)
        ],
    ) as process:
        wait_until((landgrab.folder / "born").exists)
        assert len(processes_naming(landgrab.folder)) >= 3
        os.killpg(process.pid, number)
        wait_until(lambda: not processes_naming(landgrab.folder), seconds=1)
    assert process.returncode == -number


def test_a_flood_on_standard_error_is_cut_in_the_middle(landgrab):
    bot = command_bot(
        landgrab,
        """
        for turn, _ in enumerate(rounds()):
            if turn == 1: log("first", "x" * 10_000_000, "last")
            say("0 0")
        """,
    )
    player, turns = landgrab.first_seat("bttc", bot, "idle", *ENDLESS)
    kept = turns[1]["stderr"]
    assert (player["status"], kept[:5], kept[-5:]) == ("ok", "first", "last\n")
    assert len(kept) < 9000


FLOODS = [
    ("sh -c 'cat /dev/zero >&2'", BRISK, "timeout", "did not answer"),
    ("""sh -c 'yes "@point 1 2" >&2'""", BRISK, "timeout", "did not answer"),
    ("cat /dev/zero", ENDLESS, "invalid", "a line of more than 2 MiB"),
    ("sleep 300", BRISK, "timeout", "150 ms it had left, nor read its input"),
    ("sh -c 'cat >/dev/null; :'", BRISK, "timeout", "does it flush"),
    ("sh -c 'exit 139'", ENDLESS, "crashed", "signal 11 (Segmentation fault)"),
    ("sh -c 'printf 1; sleep 300'", BRISK, "timeout", "'1' with no line end"),
    ("sh -c 'exec >&-; sleep 300'", ENDLESS, "crashed", "closed its standard output"),
    ("yes 3 4", ENDLESS, "ok", ""),
    ("sh -c 'exec <&-; yes 3 4'", ENDLESS, "ok", ""),
]


@pytest.mark.parametrize(("bot", "limits", "status", "cause"), FLOODS)
def test_no_bot_blocks_the_game(landgrab, bot, limits, status, cause):
    player, turns = landgrab.first_seat("bttc", bot, "random", *limits, "--seed", 1)
    assert player["status"] == status
    assert cause in player.get("detail", "")
    assert len(turns) > 25


@pytest.mark.unsanitized
@pytest.mark.parametrize(("bot", "limits"), [flood[:2] for flood in FLOODS[:3] + FLOODS[-2:]])
def test_no_bot_fills_memory(landgrab, bot, limits):
    assert landgrab.peak_megabytes("play", "bttc", bot, "random", *limits) < 30


def test_input_that_is_never_read_does_not_pile_up(landgrab):
    deaf = "sh -c 'echo ready map; yes 0 0'"
    game = ["voronoi", deaf, "idle", "idle", "idle", "--days", 3000, "--spawn", 3000]
    assert "does not read its input" in landgrab.json("play", *game)["players"][0]["detail"]


@pytest.mark.parametrize(
    ("death", "cause"),
    [
        ("os._exit(3)", "exited with status 3"),
        ("os.kill(os.getpid(), signal.SIGSEGV)", "signal 11 (Segmentation fault)"),
        # The child holds the bot's output open.
        ("subprocess.Popen(['sleep', '300']); os._exit(0)", "exited with status 0"),
    ],
)
def test_a_death_is_noticed_at_once_with_its_last_words(landgrab, death, cause):
    bot = command_bot(
        landgrab,
        f"""
        for turn, _ in enumerate(rounds(), 1):
            if turn == 3:
                log("noise\\n" * 9000 + "last words")
                {death}
            say("0 0")
        """,
    )
    player, _ = landgrab.first_seat("bttc", bot, "idle", *ENDLESS)
    assert (player["status"], player["failed_turn"]) == ("crashed", 3)
    assert cause in player["detail"]
    assert player["stderr"].endswith("last words\n")
    assert "| last words" in landgrab("replay", "replay")


def test_an_answer_given_just_before_exiting_counts(landgrab):
    player, _ = landgrab.first_seat("bttc", "echo 0 0", "idle", *ENDLESS)
    assert (player["status"], player["failed_turn"]) == ("crashed", 2)


@pytest.mark.parametrize(
    ("source", "mode", "cause"),
    [
        (None, 0, "there is no file"),
        ("#!/bin/sh\n", 0o644, "not executable"),
        ("#!/no/such/shell\n", 0o755, "needs the interpreter '/no/such/shell'"),
        ("#!/bin/sh\r\n", 0o755, "Windows line ends"),
        ("\ufeff#!/bin/sh\n", 0o755, "byte order mark"),
        ("echo 0 0\n", 0o755, "needs a #! line"),
    ],
)
def test_a_program_that_cannot_start_is_an_error_before_the_game(landgrab, source, mode, cause):
    if source is not None:
        write(landgrab.folder / "bot", source).chmod(mode)
    assert cause in landgrab.refusal("play", "bttc", "idle", "./bot", "--replay", "game")
    assert not (landgrab.folder / "game").exists()


@pytest.mark.parametrize(
    ("bot", "cause"), [("", "it is empty"), ("./", "a folder"), ("cat | cat", "needs a shell")]
)
def test_a_bad_command_is_an_error_before_the_game(landgrab, bot, cause):
    assert cause in landgrab.refusal("play", "bttc", "idle", bot)


def test_a_stalled_runner_does_not_make_a_reply_late(landgrab):
    bot = command_bot(
        landgrab,
        """
        for turn, _ in enumerate(rounds()):
            if turn == 0:
                open("asked", "w").close()
                while not os.path.exists("stopped"): time.sleep(0.001)
            say("0 0")
        """,
    )
    limits = ["--first-turn-ms", 1000, "--turn-ms", 5000]
    with landgrab.start("play", "bttc", bot, "idle", "--json", *limits) as process:
        wait_until((landgrab.folder / "asked").exists)
        process.send_signal(signal.SIGSTOP)
        (landgrab.folder / "stopped").touch()
        time.sleep(1.5)
        process.send_signal(signal.SIGCONT)
        player = json.load(process.stdout)["players"][0]
    assert player["status"] == "ok"
    assert player["think_ms"]["max"] < 1000


def test_a_slow_start_is_not_charged_but_slow_thought_is(landgrab):
    limits = ["--first-turn-ms", 500, "--turn-ms", 5000]
    late_riser = command_bot(landgrab, "time.sleep(0.8)\nfor _ in rounds(): say('0 0')")
    assert landgrab.first_seat("bttc", late_riser, "idle", *limits)[0]["status"] == "ok"
    thinker = command_bot(landgrab, "for _ in rounds(): time.sleep(2); say('0 0')")
    assert landgrab.first_seat("bttc", thinker, "idle", *limits)[0]["status"] == "timeout"


def test_every_seat_has_the_same_time_to_start(landgrab):
    bot = "sh -c 'sleep 1.5; echo ready; yes 0 0'"
    result = landgrab.json("play", "voronoi", *[bot] * 4, "--days", 1, "--start-seconds", 0.6)
    assert {player["status"] for player in result["players"]} == {"timeout"}


@pytest.mark.parametrize(
    "call",
    [
        ["play", "bttc", "--replay", "mine.py", "idle", "idle"],
        ["play", "bttc", "sh mine", "idle", "--replay", "mine"],
        ["referee", "bttc", "-p1", "sh mine", "-p2", "idle", "-l", "./mine"],
    ],
)
def test_a_bot_is_never_overwritten(landgrab, call):
    files = [write(landgrab.folder / name, "# precious") for name in ("mine", "mine.py")]
    assert "not overwritten" in landgrab.refusal(*call)
    assert [file.read_text() for file in files] == ["# precious"] * 2


def test_a_voronoi_bot_that_never_gets_ready_is_out(landgrab):
    player, _ = landgrab.first_seat("voronoi", "sleep 300", *["idle"] * 3, "--start-seconds", 0.1)
    assert player["status"] == "timeout"
    assert "greeting" in player["detail"]


@pytest.mark.parametrize("as_typed", [str, lambda path: shlex.join([str(path), "an argument"])])
def test_odd_paths_start(landgrab, as_typed):
    path = write(landgrab.folder / 'Zoë\'s "best" bots/$v 1;', "#!/bin/sh\nexec yes 3 4\n")
    path.chmod(0o755)
    assert landgrab.first_seat("bttc", as_typed(path), "idle", *ENDLESS)[0]["status"] == "ok"


def test_a_bot_inherits_only_its_three_streams(landgrab):
    bot = command_bot(landgrab, "log(*sorted(os.listdir('/proc/self/fd')))")
    result = landgrab.json("play", "bttc", "yes 3 4", bot, "--replay", "game", *ENDLESS)
    assert result["players"][1]["stderr"] == "0 1 2 3\n"  # The last is the listing's own.


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_voronoi_seats_think_at_the_same_time(landgrab):
    bot = command_bot(
        landgrab,
        """
        for day, _ in enumerate(days(), 1):
            time.sleep(0.01)
            open(f"{day} {greeting.split()[2]}", "w").close()
            while day > 1 and not all(os.path.exists(f"{day} {seat}") for seat in "01"): pass
            say("0 0")
        """,
    )
    result = landgrab.json("play", "voronoi", bot, bot, "idle", "idle", "--days", 5)
    assert {player["status"] for player in result["players"]} == {"ok"}


@pytest.mark.unsanitized
def test_history_for_an_outside_bot_takes_little_memory(landgrab):
    source = """
        sys.stdin.buffer.readline(); say("ready history")
        for day in range(1, 1501):
            while sys.stdin.buffer.readline() != b"go\\n": pass
            say("0 0 " * day)
    """
    bot = command_bot(landgrab, source)
    game = ["voronoi", bot, "idle", "idle", "idle", "--days", 1500, "--spawn", 1]
    # A copy of every day would take 108 MB.
    assert landgrab.peak_megabytes("play", *game) < 50
