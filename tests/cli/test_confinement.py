import json
import shutil
import socket
import subprocess

import pytest
from mock_bots import (
    class_player,
    command_bot,
    needs_bubblewrap,
    needs_linux,
    processes_naming,
    write,
)
from program import PATIENT, wait_until

UNHURRIED = [*PATIENT, "--start-seconds", 20]


pytestmark = needs_linux


@pytest.mark.parametrize("start", ["", "if os.fork(): time.sleep(300)"])
def test_a_bot_or_its_child_is_killed_for_too_much_memory(landgrab, start):
    bot = command_bot(landgrab, f"{start}\nhoard = b'x' * 200_000_000\ntime.sleep(300)")
    player, _ = landgrab.first_seat("bttc", bot, "idle", "--memory-mb", 100, *UNHURRIED)
    assert player["detail"] == "used more than its 100 MB of memory, and was killed"


MEMFD = "file = open(os.memfd_create('hoard'), 'wb')"
# The first thread ends, after which /proc shows no memory for the process as a whole.
HEADLESS = """
    import ctypes, threading
    def hoard():
        time.sleep(0.1); kept = b'x' * 60_000_000; time.sleep(300)
    threading.Thread(target=hoard).start()
    ctypes.CDLL(None).pthread_exit(0)
"""
FILL = "\nfor _ in range(60): file.write(bytes(1 << 20))\ntime.sleep(300)"


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        (MEMFD + FILL, []),
        (HEADLESS, []),
        pytest.param("file = open('/tmp/x', 'wb')" + FILL, ["--sandbox"], marks=needs_bubblewrap),
        pytest.param(
            "file = open('/dev/shm/x', 'wb')" + FILL, ["--sandbox"], marks=needs_bubblewrap
        ),
    ],
    ids=["memfd", "thread", "tmp", "shm"],
)
def test_memory_counts_wherever_it_is_held(landgrab, source, flags):
    bot = command_bot(landgrab, source)
    player, _ = landgrab.first_seat("bttc", bot, "idle", "--memory-mb", 40, *flags, *UNHURRIED)
    assert player["detail"] == "used more than its 40 MB of memory, and was killed"


@needs_bubblewrap
def test_a_confined_bot_is_killed_for_too_many_processes(landgrab):
    bot = "sh -c 'for i in 1 2 3 4 5 6 7 8 9 10 11 12; do sleep 300 & done; wait'"
    flags = ["--sandbox", "--max-processes", 10, *UNHURRIED]
    assert "its 10 processes" in landgrab.first_seat("bttc", bot, "idle", *flags)[0]["detail"]


@needs_bubblewrap
def test_a_confined_player_is_killed_for_a_full_precomp_folder(landgrab):
    init = """
        for name in "abc": open(f"{given['precomp_dir']}/{name}", "wb").write(os.urandom(1 << 20))
        time.sleep(300)
    """
    game = ["voronoi", class_player(landgrab, "pass", init), *["idle"] * 3, "--sandbox"]
    assert "its 2 MB of files" in landgrab.first_seat(*game, "--precomp-mb", 2)[0]["detail"]


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
@pytest.mark.parametrize("flags", [[], pytest.param(["--sandbox"], marks=needs_bubblewrap)])
def test_a_jvm_plays_within_a_memory_limit(landgrab, flags):
    source = """
        public class Bot {
          static byte[] garbage;
          public static void main(String[] arguments) {
            for (int i = 0; i < 500; i++) garbage = new byte[1 << 20];
            for (;;) System.out.println("3 4");
          }
        }
    """
    subprocess.run(["javac", write(landgrab.folder / "java/Bot.java", source)], check=True)
    player, _ = landgrab.first_seat(
        "bttc", "java -cp java Bot", "idle", "--memory-mb", 128, *flags, *UNHURRIED
    )
    assert player["status"] == "ok"


def attempts(landgrab, actions, *flags):
    """Which of the Python expressions succeed in a bot."""
    bot = command_bot(
        landgrab,
        f"""
        import json, socket
        def works(action):
            try: return bool(eval(action))
            except OSError: return False
        log(json.dumps([name for name, action in {actions!r}.items() if works(action)]))
        """,
        name="home/bots/mine.py",
    )
    rival = command_bot(landgrab, "time.sleep(1)", name="home/bots/rival.py")
    env = {"HOME": str(landgrab.folder / "home"), "TOKEN": "secret"}
    player, _ = landgrab.first_seat("bttc", bot, rival, *flags, *UNHURRIED, env=env)
    return json.loads(player["stderr"])


@needs_bubblewrap
def test_the_sandbox_hides_what_an_unconfined_bot_can_reach(landgrab):
    secret = write(landgrab.folder / "home/grades.csv", "A")
    with socket.create_server(("127.0.0.1", 0)) as server:
        actions = {
            "scratch": "open('scratch', 'w').write('x')",
            "home": f"open({str(secret)!r}).read()",
            "rival's file": "'rival.py' in os.listdir(os.path.dirname(__file__))",
            "other processes": "sum(name.isdigit() for name in os.listdir('/proc')) > 2",
            "own file": "open(__file__, 'a').write(' ')",
            "network": f"socket.create_connection({server.getsockname()})",
            "system calls": "__import__('ctypes').CDLL(None).unshare(0) == 0",
            "variables": "os.environ.get('TOKEN')",
        }
        assert attempts(landgrab, actions, "--sandbox") == ["scratch"]
        assert not (landgrab.folder / "scratch").exists()
        assert attempts(landgrab, actions, "--sandbox", "--sandbox-read", secret) == [
            "scratch",
            "home",
        ]
        assert attempts(landgrab, actions) == list(actions)


@needs_bubblewrap
def test_a_class_player_plays_confined(landgrab):
    write(landgrab.folder / "constants.py", "step = 1")
    class_player(landgrab, "pass", name="players/g2_player.py")
    write(landgrab.folder / "players/helper.py", "from . import deeper  # import g2_player")
    write(landgrab.folder / "players/deeper.py", "import shared")
    write(landgrab.folder / "players/unrelated.py", "")
    write(landgrab.folder / "library/shared.py", "")
    player = class_player(
        landgrab,
        init="""
        open(given["precomp_dir"] + "/kept", "w").close()
        import players.helper
        print(*sorted(os.listdir(os.path.dirname(__file__))))
        """,
        play="import constants; return [(constants.step, 0.8)] * n",
    )
    result, turns = landgrab.first_seat(
        "voronoi", player, *["idle"] * 3, "--sandbox", "--sandbox-read", "library", "--days", 9
    )
    assert (result["rank"], result.get("errors")) == (1, None)
    assert turns[0]["stderr"] == "deeper.py g1_player.py helper.py\n"
    assert len(list(landgrab.folder.glob("cache/**/kept"))) == 1


@needs_bubblewrap
def test_a_folder_that_holds_home_or_a_rival_is_not_shown(landgrab):
    rival = command_bot(landgrab, "pass", name="bots/rival.py")
    game = ["play", "bttc", "ls bots", "--sandbox"]
    assert "would see the bot" in landgrab.refusal(*game, rival)
    home = {"HOME": str(landgrab.folder / "bots/home")}
    assert "would see your home" in landgrab.refusal(*game, "idle", env=home)
    reads = ["play", "bttc", "ls", "--sandbox", "--sandbox-read", "bots"]
    assert "would see the bot" in landgrab.refusal(*reads, rival)
    assert "would see your home" in landgrab.refusal(*reads, "idle", env=home)


@needs_bubblewrap
def test_a_confined_bot_dies_with_the_runner(landgrab):
    name = f"{landgrab.folder.name}-confined"
    bot = command_bot(landgrab, f"subprocess.run(['sh', '-c', 'sleep 300; :', {name!r}])")
    with landgrab.start("play", "bttc", bot, "idle", "--sandbox", *UNHURRIED) as process:
        wait_until(lambda: processes_naming(name))
        process.kill()
    wait_until(lambda: not processes_naming(name), seconds=1)


@pytest.mark.parametrize(
    ("bwrap", "cause"),
    [
        (None, "needs bubblewrap"),
        ("#!/bin/sh\necho no namespaces >&2", "no namespaces"),
        ("#!/bin/sh\necho bwrap: loopback: Failed RTM_NEWADDR >&2", "sudo apparmor_parser -r"),
    ],
)
def test_it_refuses_to_play_rather_than_run_unconfined(landgrab, bwrap, cause):
    if bwrap:
        write(landgrab.folder / "bin/bwrap", bwrap).chmod(0o755)
    bot = command_bot(landgrab, "open('ran', 'w')")
    env = {"PATH": str(landgrab.folder / "bin")}
    assert cause in landgrab.refusal("play", "bttc", bot, "idle", "--sandbox", env=env)
    assert not (landgrab.folder / "ran").exists()
