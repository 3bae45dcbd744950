import json
import shlex

import pytest
from program import SAMPLES, quick, read_lines, scores

SAMPLE = SAMPLES / "position-v1-voronoi.json"
IDLE = ["play", "voronoi", "idle", "idle", "idle", "idle"]


def changed(landgrab, **changes):
    (landgrab.folder / "position.json").write_text(
        json.dumps(json.loads(SAMPLE.read_text()) | changes)
    )
    return "position.json"


def test_a_game_goes_on_from_the_position(landgrab):
    result = landgrab.json(*IDLE, "--from", SAMPLE, "--replay", "game")
    header, first, second, _ = read_lines(landgrab.folder / "game")
    position = json.loads(SAMPLE.read_text())
    assert header["state"]["changed"] == position["units"]
    assert (first["state"]["day"], second["state"]["day"]) == (11, 12)
    assert first["state"]["losses"] == [{"seat": 0, "id": 2, "cause": "cut_off"}]
    # New units pass over the highest id in use.
    assert [army[0][0] for army in first["state"]["changed"]] == [8] * 4
    days = zip(position["scores"], first["state"]["cells_moved"], second["state"]["cells_moved"])
    assert scores(result) == [sum(parts) for parts in days]


def test_flags_override_its_options(landgrab):
    assert landgrab.json(*IDLE, "--from", SAMPLE, "--days", 30)["turns"] == 20


def test_the_position_is_checked_against_the_flags_and_not_its_own_options(landgrab):
    late = changed(landgrab, day=40)
    assert landgrab.json(*IDLE, "--from", late, "--days", 45)["turns"] == 5
    refusal = landgrab.refusal(*IDLE, "--from", SAMPLE, "--size", 10)
    assert SAMPLE.name in refusal
    assert "whose size is 10" in refusal


def test_every_built_in_bot_plays_on_the_same_as_a_program(landgrab):
    for bot in map(quick, landgrab.json("bots", "voronoi")["voronoi"]):
        rest = ["fan", "fan", "fan", "--from", SAMPLE, "--days", 20, "--seed", 1]
        inside = landgrab.json("play", "voronoi", bot, *rest)
        program = f"{shlex.quote(str(landgrab.path))} bot voronoi {bot}"
        assert scores(landgrab.json("play", "voronoi", program, *rest)) == scores(inside), bot


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("\n", " \n\n"),
        lambda text: text.replace('"voronoi"', '"Voronoi"').replace("statement", "STATEMENT"),
        str.upper,
    ],
)
def test_a_file_saved_another_way_gives_the_same_game(landgrab, resave):
    (landgrab.folder / "other.json").write_bytes(resave(SAMPLE.read_text()).encode())
    assert scores(landgrab.json(*IDLE, "--from", "other.json")) == scores(
        landgrab.json(*IDLE, "--from", SAMPLE)
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "version 2, and this landgrab reads up to 1"),
        ({"format": "other"}, "not a position"),
        ({"game": "bttc", "options": {}}, "has no position files"),
        ({"day": 12}, "raise days"),
        ({"options": {"dayz": 20}}, "dayz"),
        ({"score": [1, 2, 3, 4]}, "unknown key 'score'"),
        ({"units": [[[1, 20, 3]], [], [], []]}, "off the board, whose size is 20"),
        ({"units": [[[20000, 2, 3]], [], [], []]}, "lower the ids"),
        ({"units": [[[1, 2, 3], [1, 4, 5]], [], [], []]}, "two units with the id 1"),
        ({"units": [[], [], []]}, "units"),
        ({"scores": [1, 2, 3, -4]}, "score"),
    ],
)
def test_a_bad_position_is_refused(landgrab, changes, cause):
    assert cause in landgrab.refusal(*IDLE, "--from", changed(landgrab, **changes))


def test_malformed_json_is_refused_with_its_line(landgrab):
    (landgrab.folder / "torn.json").write_text(SAMPLE.read_text().replace('"day": 10,', '"day" 10'))
    assert "torn.json: malformed JSON at line 7" in landgrab.refusal(*IDLE, "--from", "torn.json")


def test_a_replay_is_no_position_and_never_overwrites_one(landgrab):
    replay = SAMPLES / "replay-v1-voronoi.jsonl.gz"
    assert "this is a replay" in landgrab.refusal(*IDLE, "--from", replay)
    name = changed(landgrab)
    assert "not overwritten" in landgrab.refusal(*IDLE, "--from", name, "--replay", name)
