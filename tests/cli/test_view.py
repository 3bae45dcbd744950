"""The command line's side of pages, pictures and videos. viewer/tests has the page itself."""

import base64
import gzip
import json
import os
import re
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import pytest
from program import SAMPLES, read_lines, to_lines, wait_until

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
LIGHT_GROUNDS = ["aadaf9", "fcd29d", "c7dbca", "deb7cf"]


@pytest.fixture
def game(landgrab):
    bots = ["fan", "fan", "idle", "random"]
    landgrab("play", "voronoi", *bots, "--days", 12, "--size", 16, "--replay", "game.jsonl.gz")
    return "game.jsonl.gz"


def frames_of(path):
    """The width, and each frame's pixels as hexadecimal colours."""
    probe = ["ffprobe", "-v", "error", "-show_entries", "stream=width,height", "-of", "csv=p=0"]
    width, height = map(int, subprocess.check_output([*probe, path]).split(b",")[:2])
    raw = ["-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    data = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, *raw])
    size = 3 * width * height
    return width, [data[at : at + size].hex(" ", 3).split() for at in range(0, len(data), size)]


def fake_browser(landgrab):
    """An environment whose browser writes its argument to the file `opened`."""
    return {"BROWSER": f"sh -c 'echo \"$0\" > {landgrab.folder}/opened'"}


def opened(landgrab):
    path = landgrab.folder / "opened"
    wait_until(lambda: path.exists() and path.read_text())
    return path.read_text().strip()


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("replay-*")))
def test_a_page_is_one_file_that_refers_to_no_other(landgrab, name):
    assert landgrab("view", SAMPLES / name, "-o", "page.html") == "Wrote page.html\n"
    page = (landgrab.folder / "page.html").read_text()
    assert os.listdir(landgrab.folder) == ["page.html"]
    assert re.findall(r'(?:src|href)="(?!data:)', page) == []
    data = json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])
    assert data["ending"] == read_lines(SAMPLES / name)[-1]["result"]


def test_on_a_terminal_the_page_is_named_after_the_replay_and_opened(landgrab, game):
    assert "Wrote game.html" in landgrab.on_terminal("view", game, env=fake_browser(landgrab))
    assert opened(landgrab) == str(landgrab.folder / "game.html")


@pytest.mark.parametrize("out", ["old.html", "old.png", "old.gif"])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: lines[0].update(version=2), "version 2"),
        (lambda lines: lines[5]["state"].pop("changed"), "line 6"),
    ],
)
def test_a_damaged_or_newer_replay_says_so_and_costs_no_file(landgrab, game, out, damage, cause):
    if out.endswith("gif") and not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")
    lines = read_lines(landgrab.folder / game)
    damage(lines)
    (landgrab.folder / game).write_bytes(gzip.compress(to_lines(lines)))
    (landgrab.folder / out).write_text("precious")
    assert cause in landgrab.refusal("view", game, "-o", out)
    assert (landgrab.folder / out).read_text() == "precious"
    assert sorted(os.listdir(landgrab.folder)) == [game, out]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o game.txt", "must end in .html, .png, .gif or .mp4"),
        ("-o nowhere/game.html", "cannot write"),
        ("-o game.png --turn 13", "has 12 turns"),
        ("--turn 13", "has 12 turns"),
        ("-o game.png --width 10", "--width"),
        ("-o game.png --theme pink", "light"),
        ("-o game.png --fps 5", "are for .gif and .mp4"),
        ("--width 500", "not for a page"),
    ],
)
def test_a_wrong_call_is_refused(landgrab, game, flags, cause):
    assert cause in landgrab.refusal("view", game, *flags.split())


def test_without_ffmpeg_a_picture_works_and_a_video_says_what_to_install(landgrab, game):
    bare = {"PATH": str(landgrab.folder)}
    assert "apt install ffmpeg" in landgrab.refusal("view", game, "-o", "game.mp4", env=bare)
    landgrab("view", game, "-o", "game.PNG", "--width", 400, env=bare)
    picture = (landgrab.folder / "game.PNG").read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert struct.unpack(">I", picture[16:20]) == (400,)


@needs_ffmpeg
@pytest.mark.unsanitized
def test_a_picture_gives_each_seat_its_share_of_the_board(landgrab, game):
    landgrab("view", game, "-o", "day.png", "--turn", 9)
    _, [pixels] = frames_of(landgrab.folder / "day.png")
    areas = [pixels.count(ground) for ground in LIGHT_GROUNDS]
    cells = read_lines(landgrab.folder / game)[9]["state"]["cells_end"]
    assert [area / sum(areas) for area in areas] == pytest.approx(
        [count / sum(cells) for count in cells], abs=0.02
    )


@needs_ffmpeg
@pytest.mark.unsanitized
@pytest.mark.parametrize("out", ["game.gif", "game.mp4"])
def test_a_video_has_the_frames_asked_for_and_a_progress_bar(landgrab, game, out):
    ours, theirs = os.openpty()
    flags = ["-o", out, "--width", "240", "--every", "5", "--turn", "11"]
    with landgrab.start("view", game, *flags, stderr=theirs, env={"TERM": "xterm"}) as process:
        assert process.wait() == 0
    os.set_blocking(ours, False)
    assert re.search(r"\[#* *\] \d+/11 turns", os.read(ours, 65536).decode())
    os.close(ours)
    os.close(theirs)
    width, frames = frames_of(landgrab.folder / out)
    assert (width, len(frames)) == (240, len([0, 5, 10, 11]))
    assert frames[0] != frames[-1]


def test_watch_draws_each_turn_and_gives_the_terminal_back(landgrab):
    game = ["play", "voronoi", "fan", "idle", "idle", "idle", "--days", 4, "--size", 8, "--watch"]
    shown, after = landgrab.on_terminal(*game, "--fps", 30).split("\x1b[?1049l")
    assert re.findall(r"(\d) days? played", shown) == list("01234")
    assert "4 days (last day)" in after
    assert "needs a terminal" in landgrab.refusal(*game)


def test_coms4444_opens_the_page_unless_told_not_to(landgrab):
    game = ["coms4444", "--last", 3, *(f"-p{seat}=idle" for seat in (1, 2, 3, 4))]
    browser = fake_browser(landgrab)
    page = landgrab.folder / "log/replay.html"
    landgrab(*game, "--no_gui", env=browser)
    assert not page.exists()
    assert "To see the game, open log/replay.html" in landgrab(*game, "-nb", env=browser)
    assert not (landgrab.folder / "opened").exists()
    landgrab(*game, env=browser)
    assert opened(landgrab) == str(page)
    assert '"page":"replay"' in page.read_text()


def test_a_report_is_written_only_as_a_page(landgrab):
    database = shutil.copy(SAMPLES / "tournament-v1.db", landgrab.folder)
    assert "must end in .html" in landgrab.refusal("report", database, "-o", "report.png")
    assert landgrab("report", database, "-o", "report.html") == "Wrote report.html\n"
    assert '"worst_losses"' in (landgrab.folder / "report.html").read_text()


def everything_in(page):
    """A page's data, followed by its packed chapters unpacked."""
    data = re.search(r'id="data">(.*?)</script>', page.read_text(), re.DOTALL)[1]
    chapters = json.loads(data)["chapters"]
    packed = b"".join(zlib.decompress(base64.b64decode(it["data"])) for it in chapters)
    return data + packed.decode(errors="replace")


@pytest.fixture
def secrets(landgrab):
    """A game in which each seat has a marker in its command, output, drawings and last words."""
    (landgrab.folder / "bot.py").write_text(
        "import sys\n"
        "tag = sys.argv[1].removeprefix('command-')\n"
        "input()\n"
        "for answer in [f'0 0 message-{tag}', f'failure-{tag}']:\n"
        "    [input() for _ in range(24)]\n"
        "    print(f'stderr-{tag}\\n@label 1 1 drawing-{tag}', file=sys.stderr, flush=True)\n"
        "    print(answer, flush=True)\n"
    )
    bots = [f"python3 -S bot.py command-{seat}" for seat in range(2)]
    patient = ["--turn-ms", 20000, "--first-turn-ms", 20000]
    landgrab.run("play", "bttc", *bots, "idle", *patient, "--replay", "game.gz")
    return "game.gz"


def test_a_page_has_the_private_data_of_the_chosen_seats_only(landgrab, secrets):
    def markers(*flags):
        landgrab("view", secrets, "-o", "page.html", *flags)
        found = everything_in(landgrab.folder / "page.html")
        return set(re.findall(r"(?:command|message|failure|stderr|drawing)-\d", found))

    kinds = ["command", "message", "failure", "stderr", "drawing"]
    first, second = ({f"{kind}-{seat}" for kind in kinds} for seat in range(2))
    assert markers() == markers("--private", "0,1") == first | second
    assert markers("--private", "1") == second
    assert markers("--private", "0", "--names", "a,b,c") == first - {"command-0"}
    assert markers("--private", "none") == set()
    public = everything_in(landgrab.folder / "page.html")
    assert '"players":["bot.py","bot.py","idle"]' in public
    assert "invalid" in public
    assert "python3" not in public


def test_a_picture_shows_a_bots_file_name_and_no_more(landgrab, secrets):
    def picture(bot):
        lines = read_lines(landgrab.folder / secrets)[:-1]
        lines[0]["players"][0] = bot
        (landgrab.folder / "edited").write_bytes(to_lines(lines))
        landgrab("view", "edited", "-o", "a.png", "--width", 400)
        return (landgrab.folder / "a.png").read_bytes()

    assert picture("java -cp /home/me/secret Mine --depth 3") == picture("Mine") != picture("Other")


def test_a_leagues_game_is_private_unless_asked(landgrab, secrets):
    (landgrab.folder / "league.db.replays").mkdir()
    inside = shutil.copy(
        landgrab.folder / secrets, landgrab.folder / "league.db.replays/0.jsonl.gz"
    )
    lines = read_lines(inside)
    lines[0]["players"][0] = "/course/bots/5a3bef9ce96993b67846"
    (landgrab.folder / "copied").write_bytes(to_lines(lines))
    for replay in [inside, "copied"]:
        landgrab("view", replay, "-o", "page.html")
        assert "stderr-" not in everything_in(landgrab.folder / "page.html")
        landgrab("view", replay, "-o", "page.html", "--private", "all")
        assert "stderr-1" in everything_in(landgrab.folder / "page.html")


def test_wrong_seats_and_names_are_refused(landgrab, game):
    for seats in ["4", "-1", "0,,1", "some"]:
        assert "seats from 0 to 3" in landgrab.refusal(
            "view", game, f"--private={seats}", "--no-open"
        )
    assert "4 seats" in landgrab.refusal("view", game, "--names", "a,b")
    assert "for a page" in landgrab.refusal("view", game, "-o", "a.png", "--private", "none")
    assert os.listdir(landgrab.folder) == [game]


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("position-*")))
def test_a_position_is_a_page_or_a_picture(landgrab, name):
    shutil.copy(SAMPLES / name, landgrab.folder / "board.json")
    assert landgrab("view", "board.json") == "Wrote board.html\n"
    assert '"page":"position"' in (landgrab.folder / "board.html").read_text()
    assert "is a position" in landgrab.refusal("view", "board.json", "-o", "board.gif")
    landgrab("view", "board.json", "-o", "board.png", "--width", 480)
    if shutil.which("ffmpeg"):
        width, [pixels] = frames_of(landgrab.folder / "board.png")
        assert width == 480
        assert set(LIGHT_GROUNDS[:2]) <= set(pixels)


@pytest.mark.parametrize("extension", ["html", "png", "gif", "mp4"])
def test_a_file_of_another_kind_is_never_replaced(landgrab, game, extension):
    database = Path(shutil.copy(SAMPLES / "tournament-v1.db", landgrab.folder / f"a.{extension}"))
    assert "is a database" in landgrab.refusal("view", game, "-o", database)
    assert database.read_bytes() == (SAMPLES / "tournament-v1.db").read_bytes()
