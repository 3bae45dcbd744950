"""`new` and `check`: a first bot, from nothing but the program."""

import shlex

import pytest
from mock_bots import write
from program import PATIENT


@pytest.mark.parametrize("language", ["python", "cpp"])
@pytest.mark.parametrize(
    ("game", "flags", "rivals"),
    [("bttc", PATIENT, ["nearest"]), ("voronoi", ["--days", 9], ["fan", "random", "fan"])],
)
def test_a_starter_plays_by_the_command_that_new_prints(landgrab, game, flags, rivals, language):
    advice = landgrab("new", game, "random", "--language", language).splitlines()[-1]
    mine, *others = landgrab.json(*shlex.split(advice)[1:], *flags)["players"]
    assert (mine["bot"], mine["status"], mine.get("errors")) == ("random/", "ok", None)
    assert [player["bot"] for player in others] == rivals


def test_new_overwrites_nothing_and_its_folder_names_the_game(landgrab):
    landgrab("new", "voronoi", "mine")
    assert "not overwritten" in landgrab.refusal("new", "bttc", "mine")
    assert "plays 'voronoi', not bttc" in landgrab.refusal("play", "bttc", "mine")
    assert "python or cpp" in landgrab.refusal("new", "bttc", "other", "--language", "rust")


def test_check_passes_a_starter_and_shows_the_line_of_a_fault(landgrab):
    landgrab("new", "voronoi", "mine")
    assert landgrab.json("check", "mine")["passed"]
    write(landgrab.folder / "mine/player.py", "\n\nclass Player(:")
    done = landgrab.run("check", "mine")
    assert done.returncode == 2
    assert 'player.py", line 3' in done.stdout
    assert 'player.py", line 3' in landgrab.json("play", "voronoi", "mine")["players"][0]["stderr"]
    assert landgrab("play", "voronoi", "mine").count('player.py", line 3') == 1
    assert "give --game" in landgrab.refusal("check", "mine/player.py")


def test_a_receipt_names_the_file_that_was_started_and_no_log_of_the_staffs(landgrab):
    landgrab("league", "create", "L", "bttc", "--no-sandbox", *PATIENT)
    write(landgrab.folder / "a/plot.py", "print('a plot')")
    write(landgrab.folder / "a/src/bot.py", "")
    assert "'plot.py' is started" in landgrab.json("league", "submit", "L", "g1", "a")["detail"]
    write(landgrab.folder / "b/bot.toml", "build = 'echo oops; false'\nrun = 'true'")
    detail = landgrab.json("league", "submit", "L", "g1", "b")["detail"]
    assert "oops" in detail
    assert ".log" not in detail
