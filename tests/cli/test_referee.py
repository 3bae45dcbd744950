import json

import pytest
from mock_bots import command_bot
from program import scores

DUEL = ["referee", "bttc", "-p1", "nearest", "-p2", "random"]


@pytest.mark.parametrize("seed", [["-d", "seed=-5"], ["-seed", -5], ["--seed=-5"]])
def test_it_prints_a_score_a_line_and_then_the_seed(landgrab, seed):
    first, second = scores(landgrab.json("play", "bttc", "nearest", "random", "--seed", -5))
    assert landgrab(*DUEL, *seed) == f"{first}\n{second}\nseed=-5\n"


def test_server_mode_prints_the_same_scores_and_writes_a_page(landgrab):
    env = {"BROWSER": "true", "TMPDIR": str(landgrab.folder)}
    lines, page = landgrab(*DUEL, "-seed", 1, "-s", env=env).split("page=")
    assert lines == landgrab(*DUEL, "-seed", 1)
    assert "<html" in (landgrab.folder / page.strip()).read_text()


def test_data_sets_the_games_options(landgrab):
    players = [word for seat in "1234" for word in (f"-p{seat}", "idle")]
    assert landgrab("referee", "voronoi", *players, "-d", "days=2\nseed=1\n").split() == [
        *["5000"] * 4,
        "seed=1",
    ]


@pytest.fixture
def troubled(landgrab):
    bot = command_bot(
        landgrab,
        """
        for turn, _ in enumerate(rounds()):
            log("[PDATA+] nodes = 2\\n[TDATA] map = open\\n[PDATA] rate = 0.5")
            log(f"[PDATA][{turn}] depth = 7")
            assert turn < 2
            say("0 0")
        """,
    )
    return ["referee", "bttc", "-p1", "nearest", "-p2", bot, "-seed", 1, "--turn-ms", 5000]


def test_a_failing_bot_leaves_standard_error_empty_and_is_in_the_log(landgrab, troubled):
    lines = landgrab(*troubled, "-l", "game.json").split()
    log = json.loads((landgrab.folder / "game.json").read_text())
    assert log["scores"] == {"0": int(lines[0]), "1": int(lines[1])}
    assert not any(log["errors"]["0"])
    assert log["errors"]["1"][0].startswith("[PDATA+] nodes = 2\n")
    assert "AssertionError\n\nlandgrab: crashed: exited with status 1" in log["errors"]["1"][2]


def test_psyleagues_format(landgrab, troubled):
    game = json.loads(landgrab(*troubled, "--format", "psyleague"))
    assert (game["ranks"], game["errors"]) == ([0, 1], [0, 1])
    assert (game["test_data"]["seed"], game["test_data"]["map"]) == (1, "open")
    assert game["player_data"][1] == {"nodes": 6, "rate": "0.5", "score": 3}


def test_cgarenas_format(landgrab, troubled):
    game = json.loads(landgrab(*troubled, "--format", "cgarena"))
    assert (game["ranks"], game["errors"]) == ([0, 1], [0, 1])
    assert {"name": "depth", "player": 1, "turn": 2, "value": "7"} in game["attributes"]
    assert {"name": "map", "player": None, "turn": None, "value": "open"} in game["attributes"]
    assert all(isinstance(attribute["value"], str) for attribute in game["attributes"])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-p4 idle", "-p4 is given, but -p3 is not"),
        ("-d league=2", "unknown parameter 'league'"),
        ("-d seed=x", "the seed must be"),
        ("-l no/such/folder", "cannot write"),
        ("--format xml", "--format must be"),
    ],
)
def test_a_wrong_call_is_named(landgrab, flags, cause):
    assert cause in landgrab.refusal(*DUEL, *flags.split())
