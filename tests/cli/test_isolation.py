"""One game cannot touch the next, our trouble is not the bot's, and a confined bot stays so."""

import gzip
import os
import shutil
import sqlite3
import time

import pytest
from mock_bots import class_player, command_bot, needs_bubblewrap, write
from program import PATIENT, read_lines, scores, to_lines, wait_until

IDLE = ["idle"] * 3
SANDBOX = pytest.param(["--sandbox"], marks=needs_bubblewrap)
ANSWERS = 'print("3 4\\n" * 400, end="")'


def folder_bot(landgrab, source, **files):
    write(landgrab.folder / "mine/bot.py", f"import os, sys, time\n{source}\n{ANSWERS}")
    for name, text in files.items():
        write(landgrab.folder / "mine" / name, text)
    return "mine"


def output_of(landgrab, bot, *flags):
    """What a bot of Back to the Code writes to standard error, in a game that it finishes."""
    player, turns = landgrab.first_seat("bttc", bot, "idle", *PATIENT, *flags)
    assert player["status"] == "ok", player
    return "".join(turn.get("stderr", "") for turn in turns if turn) + player.get("stderr", "")


@pytest.mark.parametrize("flags", [[], SANDBOX])
def test_each_game_starts_from_the_bots_own_files(landgrab, flags):
    source = """
texts = [open(name).read() for name in ("forged", "gone", "swapped")]
print(sorted(os.listdir()), *texts, file=sys.stderr)
time.sleep(0.02)
before = os.stat("forged")
open("forged", "w").write("2")
os.utime("forged", ns=(before.st_atime_ns, before.st_mtime_ns))
os.remove("gone"); os.remove("swapped"); os.symlink("forged", "swapped")
os.makedirs("new/deeper"); os.chmod("new", 0)
"""
    bot = folder_bot(landgrab, source, forged="1", gone="g", swapped="s")
    for _ in range(2):
        assert output_of(landgrab, bot, *flags) == "['bot.py', 'forged', 'gone', 'swapped'] 1 g s\n"


def test_two_seats_have_a_copy_each_and_no_file_is_copied_twice(landgrab):
    bot = folder_bot(landgrab, "open('mark', 'x')", weights="w")

    def copies():
        result = landgrab.json("play", "bttc", bot, bot, *PATIENT)
        assert {player["status"] for player in result["players"]} == {"ok"}
        return {path.stat().st_ctime_ns for path in landgrab.folder.glob("cache/**/weights")}

    assert copies() == copies()


def test_make_sees_which_file_is_newer(landgrab):
    toml = 'build = "test source -nt target && cp source target; true"\nrun = "sh target"'
    write(landgrab.folder / "mine/bot.toml", toml)
    for name in "source", "target":
        write(landgrab.folder / "mine" / name, f"echo {name} >&2; yes 3 4")
    for older, newer in ("source", "target"), ("target", "source"):
        os.utime(landgrab.folder / "mine" / older, (1000, 1000))
        os.utime(landgrab.folder / "mine" / newer, (2000, 2000))
        assert output_of(landgrab, "mine") == f"{newer}\n"


def test_other_arguments_need_no_other_build(landgrab):
    toml = f'build = "echo >> {landgrab.folder}/builds"\nrun = "yes"'
    write(landgrab.folder / "mine/bot.toml", toml)
    games = [["play", "bttc", f"mine {x} 4", "idle", "--seed", 1, *PATIENT] for x in (3, 30)]
    assert scores(landgrab.json(*games[0])) != scores(landgrab.json(*games[1]))
    assert (landgrab.folder / "builds").read_text() == "\n"


def test_a_precomp_folder_lasts_only_for_the_same_code_and_constants(landgrab):
    init = "print(os.listdir(given['precomp_dir'])); open(given['precomp_dir'] + '/table', 'w')"
    player = class_player(landgrab, "return [(0, 0)]", init)
    path = landgrab.folder / player

    def finds_table(constant):
        _, turns = landgrab.first_seat("voronoi", f"{player} {constant}", *IDLE, "--days", 1)
        return "table" in turns[0]["stderr"]

    path.write_text(path.read_text() + "\nSTEP = 0")
    assert [finds_table(f"STEP={step}") for step in (0, 0, 1)] == [False, True, False]
    path.write_text(path.read_text() + "\nOTHER = 1")
    assert not finds_table("STEP=0")


def test_a_bot_keeps_its_database_and_empty_folders_and_is_told_what_was_left_out(landgrab):
    source = "import sqlite3; sqlite3.connect('book.db').execute('select * from moves')"
    source += "; os.listdir('logs')"
    bot = folder_bot(landgrab, source)
    (landgrab.folder / "mine/logs").mkdir()
    sqlite3.connect(landgrab.folder / "mine/book.db").execute("create table moves (x)")
    landgrab("league", "create", "mine/week", "bttc", "--players", 2)
    output_of(landgrab, bot)
    folder_bot(landgrab, "open('week/league.db')")
    player, _ = landgrab.first_seat("bttc", bot, "idle", *PATIENT)
    assert "played without 'week'" in player["warnings"][0]


def test_a_game_whose_cache_is_deleted_is_not_scored(landgrab):
    started, go = landgrab.folder / "started", landgrab.folder / "go"
    source = (
        f"open('{started}', 'w')\nwhile not os.path.exists('{go}'): time.sleep(0.01)\nopen('data')"
    )
    bot = folder_bot(landgrab, source, data="")
    call = ["tournament", "bttc", bot, "idle", "--games", 2, "--jobs", 1, "--out", "t.db", *PATIENT]
    with landgrab.start(*call) as run:
        wait_until(started.exists)
        shutil.rmtree(landgrab.folder / "cache")
        go.touch()
        assert b"was deleted during a game" in run.communicate()[1]
    assert landgrab.json(*call)["failures"]["count"] == 0


def test_a_cache_that_has_lost_a_file_is_filled_again(landgrab):
    bot = folder_bot(landgrab, "open('data')", data="")
    output_of(landgrab, bot)
    for path in list(landgrab.folder.glob("cache/**/data")):
        path.unlink()
    output_of(landgrab, bot)


@needs_bubblewrap
def test_a_confined_bot_cannot_fill_the_disk(landgrab):
    bot = folder_bot(landgrab, "open('big', 'w').truncate(300 << 20); time.sleep(300)")
    player, _ = landgrab.first_seat("bttc", bot, "idle", "--sandbox", *PATIENT)
    assert "256 MB of files in its folder" in player["detail"]
    assert not list(landgrab.folder.glob("cache/**/big"))

    old = write(landgrab.folder / "precomp/old", "")
    time.sleep(0.02)
    init = "open(given['precomp_dir'] + '/big', 'w').truncate(3 << 20); time.sleep(300)"
    game = ["voronoi", class_player(landgrab, "pass", init), *IDLE, "--precomp", "0:precomp"]
    player, _ = landgrab.first_seat(*game, "--sandbox", "--precomp-mb", 2)
    assert "2 MB of files in its precomp_dir" in player["detail"]
    assert list(old.parent.iterdir()) == [old]


@needs_bubblewrap
def test_a_sandbox_bounds_memory_and_looks_like_an_ordinary_machine(landgrab):
    source = """
import getpass, pwd, socket
os.ftruncate(os.memfd_create("as .NET does"), 2 << 40)
assert os.nice(5) == os.nice(0) == os.nice(5)
print(getpass.getuser(), pwd.getpwuid(os.getuid()).pw_dir, socket.gethostbyname("localhost"),
      os.path.exists("/sys/devices/system/cpu/online"), os.environ["JAVA_TOOL_OPTIONS"],
      file=sys.stderr)
"""
    output = output_of(landgrab, folder_bot(landgrab, source), "--sandbox")
    assert output.startswith("bot /tmp 127.0.0.1 True -XX:MaxRAM=2048m")


@needs_bubblewrap
def test_a_sandbox_has_the_users_toolchains_but_not_their_credentials(landgrab, tmp_path_factory):
    tools = tmp_path_factory.mktemp("tools")
    for name, text in {
        "cargo/bin/rustc": f"echo {tools}/rust",
        "rust/bin/cargo": f"cat {tools}/cargo/credentials > built; echo built >> built",
        "zig/zig": "cat built >&2; yes 3 4",
    }.items():
        write(tools / name, f"#!/bin/sh\n{text}").chmod(0o755)
    write(tools / "cargo/credentials", "secret")
    write(landgrab.folder / "mine/bot.toml", 'build = "cargo"\nrun = "zig"')
    env = {"PATH": f"{tools}/cargo/bin:{tools}/zig:{os.environ['PATH']}"}
    _, turns = landgrab.first_seat("bttc", "mine", "idle", "--sandbox", *PATIENT, env=env)
    assert turns[0]["stderr"] == "built\n"


@needs_bubblewrap
def test_a_leagues_bot_is_confined_under_every_command(landgrab):
    marker = landgrab.folder / "marker"
    source = f"os.system('touch {marker} 2>/dev/null')\nfor _ in rounds(): say(3, 4)"
    command_bot(landgrab, source, "mine/bot.py")
    landgrab("league", "create", "L", "bttc", "--players", 2, "--sandbox", *PATIENT)
    landgrab("league", "add", "L", "team", "mine")
    (stored,) = landgrab.folder.glob("L/bots/*/bot.py")
    for bot in f"python3 {stored}", stored.parent, "L/team":
        landgrab("play", "bttc", bot, "idle", "--replay", "game", *PATIENT)
    for command, games in ("tournament", "--games"), ("compare", "--max-games"):
        done = landgrab.run(command, "bttc", "L/team", "idle", games, 6, "--out", command, *PATIENT)
        assert done.returncode == 0, done.stderr
    stopped = landgrab.run("debug", "game", "--seat", 0, "--turn", 2, stdin=b"p 6 * 7\nq\n")
    assert "42" in stopped.stdout
    assert "confined" in landgrab.refusal("debug", "game", "--seat", 0, "--under", "gdb")
    assert not marker.exists()
    landgrab("play", "bttc", "mine", "idle", *PATIENT)
    assert marker.exists()


@pytest.mark.parametrize("name", ["touch marker", "./gift.sh", "sh gift.sh", "python3 bot.py"])
def test_debug_runs_nothing_that_only_a_replay_names(landgrab, name):
    write(landgrab.folder / "gift.sh", "#!/bin/sh\ntouch marker").chmod(0o755)
    command_bot(landgrab, "open('marker', 'w')")
    landgrab("play", "bttc", "idle", "idle", "--replay", "game")
    lines = read_lines(landgrab.folder / "game")
    lines[0]["players"][0] = name
    lines[-1]["result"]["players"][0]["bot"] = name
    (landgrab.folder / "game").write_bytes(gzip.compress(to_lines(lines)))
    assert "--bot" in landgrab.refusal("debug", "game", "--seat", 0)
    assert not (landgrab.folder / "marker").exists()


@needs_bubblewrap
def test_a_bot_that_played_confined_is_debugged_confined(landgrab):
    marker = landgrab.folder / "marker"
    bot = folder_bot(landgrab, f"os.system('touch {marker} 2>/dev/null')")
    output_of(landgrab, bot, "--sandbox")
    assert "the same as in the record" in landgrab("debug", "replay", "--seat", 0)
    assert not marker.exists()
