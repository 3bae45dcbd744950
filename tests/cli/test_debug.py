"""`replay --input` and `debug`: giving a bot its recorded game again."""

import gzip
import json
import shutil
import subprocess

import pytest
from mock_bots import class_player, command_bot, write
from program import PATIENT, SAMPLES, read_lines, to_lines

SHORT = ["--days", 30, "--spawn", 2, "--size", 12, "--time-bank", 100]
FIELD = ["fan", "random", "random"]
ASKER = """
    for block in days("map yesterday history"):
        if not block or block[0][0] != "day":
            say("1 0.7 " * units)
        else:
            units = int(block[3][2])
            say("history", int(block[0][1]) - 3, 999)
"""
# What it answers depends on its seed.
WANDERER = """
    import random
    random.seed(os.environ["LANDGRAB_SEED"])
    for turn, text in enumerate(rounds(), 1):
        x = random.randrange(35)
        {}
        say(x, 7)
"""


def copying_its_input(bot):
    return f"sh -c 'tee sent | {bot}'"


def record(landgrab, *game):
    landgrab("play", *game, "--replay", "game")


def wanderer(landgrab, line="pass", name="bot.py"):
    return command_bot(landgrab, WANDERER.format(line), name)


def debug(landgrab, *flags, commands=""):
    done = landgrab.run("debug", "game", "--seat", 0, *flags, stdin=commands.encode())
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_voronoi_input_is_exact_with_clock_readings_and_questions(landgrab):
    bot = copying_its_input(command_bot(landgrab, ASKER))
    record(landgrab, "voronoi", bot, *FIELD, *SHORT, "--seed", 3)
    sent = (landgrab.folder / "sent").read_text()
    assert "cut_off" in sent or "disputed_cell" in sent
    assert landgrab("replay", "game", "--input", 0) == sent
    assert landgrab("replay", "game", "--input", 0, "--turn", 4) == sent[: sent.index("day 5 ")]

    landgrab("replay", "game", "--turn", 9, "--position", "p.json")
    record(landgrab, "voronoi", bot, *FIELD, "--from", "p.json")
    assert landgrab("replay", "game", "--input", 0) == (landgrab.folder / "sent").read_text()


def test_bttc_input_shows_an_earlier_seats_back_and_failure_in_the_same_round(landgrab):
    first = wanderer(landgrab, "if turn == 5: say('BACK 3'); continue\n        assert turn < 9")
    last = copying_its_input(wanderer(landgrab, name="last.py"))
    record(landgrab, "bttc", first, "nearest", last, *PATIENT)
    assert landgrab("replay", "game", "--input", 2) == (landgrab.folder / "sent").read_text()
    assert "no seat 3" in landgrab.refusal("replay", "game", "--input", 3)


def test_a_replay_without_requests_gives_a_warning_and_input_that_works(landgrab):
    record(landgrab, "voronoi", f"{landgrab.path} bot voronoi fan", *FIELD, *SHORT)
    lines = read_lines(landgrab.folder / "game")
    for turn in lines[1:-1]:
        turn["seats"][0] = turn["seats"][0] and {"think_ms": turn["seats"][0]["think_ms"]}
    (landgrab.folder / "game").write_bytes(gzip.compress(to_lines(lines)))
    done = landgrab.run("replay", "game", "--input", 0)
    assert "taken to have said" in done.stderr
    answers = landgrab.run("bot", "voronoi", "fan", stdin=done.stdout.encode()).stdout.splitlines()
    assert len(answers) == 1 + done.stdout.count("\nday ")


@pytest.mark.parametrize("game", ["bttc", "voronoi"])
def test_a_released_replay_can_be_debugged(landgrab, game):
    sample = SAMPLES / f"replay-v1-{game}.jsonl.gz"
    seat = [bot.split(":")[0] for bot in read_lines(sample)[0]["players"]].index("random")
    assert "the same as in the record" in landgrab("debug", sample, "--seat", seat)


def test_debug_says_where_another_version_first_differs(landgrab):
    record(landgrab, "bttc", wanderer(landgrab), "nearest", *PATIENT)
    assert "the same as in the record" in debug(landgrab)
    assert "in all 3 turns" in debug(landgrab, "--under", "env", "--turn", 3)
    other = wanderer(landgrab, "if turn == 6: x = (x + 1) % 35", "other.py")
    assert "first differ in turn 6" in debug(landgrab, "--bot", other)
    assert "In turn 1, it answers 'oops'" in debug(landgrab, "--bot", "echo oops")
    call = ["debug", "game", "--seat"]
    assert "past the end" in landgrab.refusal(*call, 0, "--turn", 999)
    assert "no seat 2" in landgrab.refusal(*call, 2)
    assert "no program" in landgrab.refusal(*call, 0, "--under", "no-such-tool")


def test_debug_shows_standard_error_without_the_drawings(landgrab):
    noisy = "log('@cell 1 2'); log('@error oops'); log('@home', turn); os.write(2, b'.')"
    record(landgrab, "bttc", wanderer(landgrab, noisy), "nearest", *PATIENT)
    done = landgrab.run("debug", "game", "--seat", 0, "--under", "env", "--turn", 1)
    assert done.stderr == "oops\n@home 1\n."


def test_input_past_the_end_is_refused_before_any_is_printed(landgrab):
    record(landgrab, "bttc", "nearest", "random")
    done = landgrab.run("replay", "game", "--input", 0, "--turn", 9999)
    assert (done.returncode, done.stdout) == (2, "")


def test_a_script_stops_in_pdb_at_its_exception_a_turn_or_a_breakpoint(landgrab):
    record(landgrab, "bttc", wanderer(landgrab, "1 / (turn - 7)"), "nearest", *PATIENT)
    text = debug(landgrab, commands="p turn * 100\nc\n")
    assert "700" in text
    assert "In turn 7, it exited with status 1" in text
    assert "400" in debug(landgrab, "--turn", 4, commands="b say\nc\nup\np turn * 100\nq\n")
    mended = wanderer(landgrab, "if turn == 2: breakpoint()")
    text = debug(landgrab, "--bot", mended, commands="p turn * 100\n")
    assert "200" in text
    assert "This time it answers turn 7" in text


def test_a_class_player_stops_in_pdb_at_a_turn_a_breakpoint_and_its_first_exception(landgrab):
    play = """
        if self.day == 3 and os.path.exists("stop"): breakpoint()
        1 / (self.day not in (5, 6))
        return [(1, self.given["rng"].random())] * n
    """
    record(
        landgrab, "voronoi", class_player(landgrab, play), *FIELD, "--days", 8, "--time-bank", 100
    )
    write(landgrab.folder / "stop", "")
    text = debug(landgrab, "--turn", 2, commands="p f'day {self.day}.'\nc\n" * 4)
    assert [day for day in range(9) if f"day {day}." in text] == [1, 3, 5]
    assert "the same as in the record" in text


@pytest.mark.skipif(not (shutil.which("gdb") and shutil.which("cc")), reason="needs gdb")
def test_gdb_stops_a_program_at_a_turn_in_every_run(landgrab):
    source = """
        #include <stdio.h>
        int turn;
        int main(void) {
          char line[99];
          for (int count = 0; fgets(line, 99, stdin); ++count)
            if (count > 0 && count % 23 == 0) { ++turn; puts("3 4"); fflush(stdout); }
        }
    """
    write(landgrab.folder / "bot.c", source)
    subprocess.run(["cc", "-g", "bot.c", "-o", "bot"], cwd=landgrab.folder, check=True)
    record(landgrab, "bttc", "./bot", "nearest", *PATIENT)
    gdb = (
        "gdb -nx -batch -readnever -ex run -ex 'p (int)turn' -ex run -ex 'p (int)turn' -ex c --args"
    )
    text = debug(landgrab, "--turn", 5, "--under", gdb)
    assert "$1 = 4" in text
    assert "$2 = 4" in text
    assert "the same as in the record" in text


def test_play_starts_from_each_position_of_a_folder(landgrab):
    record(landgrab, "bttc", "nearest", "random", "--seed", 1)
    (landgrab.folder / "suite").mkdir()
    for turn in (20, 30):
        landgrab("replay", "game", "--turn", turn, "--position", f"suite/{turn}.json")
    game = ["play", "bttc", "nearest", "nearest", "--seed", 2, "--from"]
    results = landgrab.json(*game, "suite")
    assert [result["position"] for result in results] == ["suite/20.json", "suite/30.json"]
    assert results[1]["turns"] == json.loads(landgrab(*game, "suite/30.json", "--json"))["turns"]
    assert "one position" in landgrab.refusal(*game, "suite", "--replay", "game")
