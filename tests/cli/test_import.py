import gzip
import json

import pytest
from program import PATIENT, RECORDED, ROOT, read_lines, recorded, scores

SEEDS = ROOT / "tests/fuzz/seeds/contest_logs"
CONSOLE = (SEEDS / "console.txt").read_text()


def imported(landgrab, text):
    result = landgrab.json("import", "-", "-o", "game", stdin=text.encode())
    return result, read_lines(landgrab.folder / "game")


def console_of(lines):
    """What CodinGame's console shows for the game in a replay."""
    text = []
    for before, turn in zip(lines, lines[1:-1]):
        state = turn["state"]
        for seat, order in enumerate(state["orders"]):
            if order is None:
                continue
            cell = state["positions"][seat]
            verb = "stayed on" if cell == before["state"]["positions"][seat] else "moved to"
            deed = f"{verb} cell {cell[0]},{cell[1]}"
            if order.startswith("BACK"):
                deed = f"wanted to go back in time {order[5:]} rounds"
            text += ["Standard Output Stream:", order, "Game information:", f"twin {deed}"]
        text += [f"Game round: {state['round']}", *(f"twin score: {n}" for n in turn["scores"])]
    return "\n".join(text)


@pytest.mark.parametrize("path", recorded("logs/console-1.txt.gz"))
def test_a_real_console_gives_the_recorded_game(landgrab, path):
    result = landgrab.json("import", path, "-o", "game")
    header, *turns, _ = read_lines(landgrab.folder / "game")
    known_header, *known = read_lines(RECORDED / "bttc/contest-1.jsonl.gz")
    assert (scores(result), result["end"]) == ([346, 354], "ranking_settled")
    assert (header["players"], result["start_is_a_guess"]) == (["ME", "rival_1"], False)
    assert header["state"]["positions"] == known_header["start"]
    assert [turn["scores"] for turn in turns] == [turn["scores"] for turn in known]
    assert turns[0]["seats"][0]["stderr"] == "debug line 1\n12 7\n"


def test_backs_failures_messages_and_standard_error_are_kept(landgrab):
    result, (header, first, second, *_) = imported(landgrab, CONSOLE)
    assert header["state"]["positions"] == [[5, 4], [29, 15]]
    assert first["seats"][0]["stderr"] == "plan:\n  go east\n"
    assert first["seats"][0]["message"] == "onwards"
    assert second["state"]["next_round"] == 1
    ann, bob = result["players"]
    assert (ann["bot"], ann["status"], ann["failed_turn"]) == ("Ann", "invalid", 4)
    assert (bob["status"], bob["stderr"]) == ("timeout", "Segmentation fault\n")
    assert landgrab.json("replay", "game")["players"] == result["players"]


@pytest.mark.parametrize(("players", "start"), [(2, "random"), (3, "symmetric"), (4, "same")])
def test_a_whole_game_comes_back_from_its_console(landgrab, players, start):
    bots = ["rectangle", "random:back=0.02", "elbow", "random:back=1"][:players]
    landgrab("play", "bttc", *bots, *PATIENT, "--start", start, "--seed", 5, "--replay", "played")
    played = read_lines(landgrab.folder / "played")
    _, lines = imported(landgrab, console_of(played))
    assert [line.get("state") for line in lines] == [line.get("state") for line in played]


def test_the_sites_json_gives_names_and_start_cells(landgrab):
    result, (header, first) = imported(landgrab, (SEEDS / "replay.json").read_text())
    assert (header["players"], header["options"]["start-cells"]) == (["Ann", "Boss"], "5:4/29:15")
    assert first["seats"][0]["stderr"] == "plan\n"
    assert result["players"][1]["detail"].startswith("invalid input")
    assert result["cut_short"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n\n"),
        lambda text: text.replace("Standard Output Stream", "STANDARD OUTPUT STREAM"),
        lambda text: text[text.index("Bob score") :],
        lambda text: text.replace("Standard Output Stream:\n29 14\n", ""),
    ],
    ids=["windows", "blank lines", "letter case", "top missing", "answer missing"],
)
def test_a_log_copied_another_way_gives_the_same_replay(landgrab, resave):
    assert imported(landgrab, resave(CONSOLE)) == imported(landgrab, CONSOLE)


def test_a_start_that_the_log_leaves_open_is_called_a_guess(landgrab):
    lopsided = CONSOLE[: CONSOLE.index("4/9")].replace("29 14", "20 9").replace("29,14", "20,9")
    assert imported(landgrab, lopsided)[0]["start_is_a_guess"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Ann score: 2\nBob score: 2", "Ann score: 2\nBob score: 3", "line 21: the log gives"),
        ("Ann moved to cell 5,5", "Ann moved to cell 7,7", "line 40: the log has seat 0 on (7, 7)"),
        ("Game round: 2\n", "Game round: 9\n", "line 56: the log has round 9 where round 2"),
        ("Failure: no remaining back in time", "", "line 51: the log accepts an illegal order"),
        ("4/9", "Max rounds reached", "line 22: the log says 'Max rounds reached'"),
        (CONSOLE[: CONSOLE.index("4/9")], "", "copy it from the top"),
        (CONSOLE[CONSOLE.index("4/9") : CONSOLE.index("5/9")], "", "1 answer for 2 living"),
        (CONSOLE, "Dear diary", "no whole round"),
        (CONSOLE, '{"frames": [{"stdout": 5}]}', "frame 0: stdout must be a string"),
        (CONSOLE, '{"game": "bttc"}', 'no "frames"'),
        (CONSOLE, "Game information:\n" * 3000, "line 2001: the log has more than 2000 frames"),
    ],
    ids=range(11),
)
def test_a_disagreement_is_named_and_nothing_is_written(landgrab, old, new, cause):
    (landgrab.folder / "log.gz").write_bytes(gzip.compress(CONSOLE.replace(old, new).encode()))
    assert cause in landgrab.refusal("import", "log.gz", "-o", "game")
    assert not (landgrab.folder / "game").exists()


def test_debugging_an_imported_game_asks_for_the_bot(landgrab):
    imported(landgrab, CONSOLE)
    assert "give one with --bot" in landgrab.refusal("debug", "game", "--seat", 0)


def test_the_log_is_never_overwritten(landgrab):
    (landgrab.folder / "log.json").write_text(json.dumps({"frames": []}))
    assert "is the input" in landgrab.refusal("import", "log.json", "-o", "log.json")
