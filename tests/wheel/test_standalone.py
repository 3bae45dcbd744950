"""Each part of the program that needs a library, from the wheel alone: see scripts/check-wheel."""

import json
import re
import runpy
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest

import landgrab

PROGRAM = Path(sys.executable).with_name("landgrab")
PINNED_GAMES = runpy.run_path(Path(__file__).parents[1] / "cli/pinned_games.py")["PINNED_GAMES"]
PATIENT = ["--turn-ms", "20000", "--first-turn-ms", "20000"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def run(*words):
    done = subprocess.run([PROGRAM, *words], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def scores(*words):
    return [player["score"] for player in json.loads(run("play", *words, "--json"))["players"]]


@pytest.mark.parametrize("game", PINNED_GAMES)
def test_a_game_has_its_pinned_scores(game):
    assert scores(*game.split(), "--seed", "1") == PINNED_GAMES[game]


def test_the_module_plays_the_programs_game_and_raises_its_errors():
    result = landgrab.play("bttc", ["elbow", "nearest"], seed=3)
    assert result.scores == scores("bttc", "elbow", "nearest", "--seed", "3")
    with pytest.raises(landgrab.InputError, match="chess"):
        landgrab.play("chess", ["idle", "idle"])


def test_a_tournament_with_a_zipped_bot_is_stored_and_has_a_page():
    with zipfile.ZipFile("bot.zip", "w", zipfile.ZIP_DEFLATED) as bot:
        bot.writestr("bot.py", "import sys\nfor _ in sys.stdin: print('0 0', flush=True)\n")
    assert scores("bttc", "bot.zip", "idle", "--seed", "1", *PATIENT)[0] > 1
    run("tournament", "bttc", "nearest", "random", "--games", "4", "--out", "games.db")
    run("report", "games.db", "-o", "report.html")
    assert "nearest" in Path("report.html").read_text()


def test_a_picture_shows_the_names_of_its_bots():
    pictures = set()
    # The names are equally long, and the bots play alike, so only the letters differ.
    for bot in "fan:reach=0.5", "fan:reach=.50":
        scores("voronoi", bot, "idle", "idle", "idle", "--days=5", "--seed=1", "--replay=game.gz")
        run("view", "game.gz", "-o", "game.png")
        pictures.add(Path("game.png").read_bytes())
    assert len(pictures) == 2


def test_serve_answers_with_its_page():
    with subprocess.Popen([PROGRAM, "serve", "--port=0"], stdout=subprocess.PIPE) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline().decode())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"<html" in page.read()
        finally:
            server.kill()
