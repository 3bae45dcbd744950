import importlib.metadata
import sys
from pathlib import Path

import landgrab


def test_it_is_installed_with_its_types():
    folder = Path(landgrab.__file__).parent
    assert folder.is_relative_to(sys.prefix)
    assert (folder / "py.typed").exists()
    assert (folder / "_core/__init__.pyi").exists()
    assert landgrab.__version__ == importlib.metadata.version("landgrab")


def test_the_package_and_its_command_play_the_same_game(command):
    (printed,) = command("play", "bttc", "elbow", "nearest", "random", "--seed", 3, "--json")
    result = landgrab.play("bttc", ["elbow", "nearest", "random"], seed=3)
    assert result.scores == [player["score"] for player in printed["players"]]


def test_a_class_player_looks_ahead_and_beats_the_fan_it_starts_from(command, root):
    player = root / "examples/lookahead_player.py"
    flags = ["--days", 30, "--size", 30, "--spawn", 3, "--seed", 1, "--time-bank", 600, "--json"]
    (result,) = command("play", "voronoi", player, "fan", "fan", "fan", *flags)
    ours = result["players"][0]
    assert (ours["status"], ours.get("first_error"), ours["rank"]) == ("ok", None, 1)
