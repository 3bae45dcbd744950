import json
import shlex

import pytest
from mock_bots import class_player
from program import SAMPLES, quick, read_lines, scores

SAMPLE = SAMPLES / "position-v1-voronoi.json"
IDLE = ["play", "voronoi", "idle", "idle", "idle", "idle"]


def changed(landgrab, **changes):
    (landgrab.folder / "position.json").write_text(
        json.dumps(json.loads(SAMPLE.read_text()) | changes)
    )
    return "position.json"


def test_a_turn_after_a_position_is_not_called_a_day(landgrab):
    player = class_player(landgrab, "return 1 / 0")
    text = landgrab("play", "voronoi", player, "idle", "idle", "idle", "--from", SAMPLE)
    assert "The first, in turn 1:" in text


def test_a_position_is_not_taken_for_a_replay(landgrab):
    assert "is a position" in landgrab.refusal("review", SAMPLE, "--seat", 0)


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
        ({"game": "bttc", "options": {}}, '"pawns" is missing'),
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


def test_a_file_that_is_not_json_is_refused_at_its_first_line(landgrab):
    (landgrab.folder / "notes.txt").write_text("todo: this\n" * 2000)
    assert "notes.txt, line 1: not a position" in landgrab.refusal(*IDLE, "--from", "notes.txt")


def test_a_saved_day_goes_on_as_the_game_did(landgrab):
    game = ["play", "voronoi", "fan:reach=1.5", "fan", "fan:reach=1.1", "idle"]
    whole = landgrab.json(*game, "--size", 12, "--days", 60, "--replay", "game")
    landgrab("replay", "game", "--turn", 60, "--position", "end.json")
    assert json.loads((landgrab.folder / "end.json").read_text())["scores"] == scores(whole)
    landgrab("replay", "game", "--turn", 31, "--position", "end.json")
    landgrab(*game, "--from", "end.json", "--replay", "rest")
    header, first, *_ = read_lines(landgrab.folder / "rest")
    assert header["scores"] == read_lines(landgrab.folder / "game")[31]["scores"]
    assert first["state"]["day"] == 32
    assert "is the input" in landgrab.refusal("replay", "game", "--turn", 1, "--position", "game")
    assert "is a replay" in landgrab.refusal("replay", "game", "--turn", 1, "--position", "rest")


ROUND_SAMPLE = SAMPLES / "position-v1-bttc.json"
DUEL = ["play", "bttc", "idle", "idle"]


def test_a_back_returns_to_a_round_before_the_position(landgrab):
    landgrab("play", "bttc", "nearest", "nearest", "--seed", 1, "--replay", "game")
    landgrab("replay", "game", "--turn", 60, "--position", "p.json")
    undo = "sh -c 'echo BACK 25; yes 0 0'"
    clock = ["--turn-ms", 60000, "--first-turn-ms", 60000]
    landgrab("play", "bttc", undo, undo, "--from", "p.json", *clock, "--replay", "rest")
    after, then = read_lines(landgrab.folder / "rest")[1], read_lines(landgrab.folder / "game")[10]
    for key in ("next_round", "positions", "board"):
        assert after["state"][key] == then["state"][key]
    assert "round 11 is next" in landgrab("replay", "rest", "--turn", 1)
    again = landgrab.json("replay", "rest", "--turn", 0, "--position", "again.json")
    assert again["past"] == json.loads((landgrab.folder / "p.json").read_text())["past"]


def test_every_built_in_bot_survives_a_back_to_rounds_that_it_never_saw(landgrab):
    for bot in map(quick, landgrab.json("bots", "bttc")["bttc"]):
        game = ["bttc", bot, "random:back=1", "--from", ROUND_SAMPLE, "--turn-ms", 60000]
        assert landgrab.json("play", *game, "--seed", 1)["players"][0]["status"] == "ok", bot


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"pawns": [[1, 1]]}, "2 to 4 players"),
        ({"pawns": [None, None]}, "over: all_out"),
        ({"round": 351}, "over: round_limit"),
        ({"round": 3}, "but the position is in round 3"),
        ({"board": ["."] * 20}, "row 0 of the board has 1 cells"),
        ({"scores": [1, 1]}, '"scores" says 1'),
        ({"can_go_back": [1, 0]}, "true or false"),
        ({"past": [{"pawns": [[0, 0]] * 2, "taken": [[34, 0]]}]}, "is neutral afterwards"),
        ({"past": [{"pawns": [None] * 2, "taken": []}]}, 'of "past"'),
    ],
)
def test_a_bad_round_is_refused(landgrab, changes, cause):
    position = json.loads(ROUND_SAMPLE.read_text()) | changes
    (landgrab.folder / "p.json").write_text(json.dumps(position))
    assert cause in landgrab.refusal(*DUEL, "--from", "p.json")


def test_a_player_may_be_out_of_a_round_with_no_board(landgrab):
    position = {"format": "landgrab-position", "version": 1, "game": "bttc"}
    position["pawns"] = [[5, 5], None, [0, 0]]
    (landgrab.folder / "position.json").write_text(json.dumps(position))
    assert scores(landgrab.json(*DUEL, "idle", "--from", "position.json")) == [1, 0, 1]


def test_a_round_has_its_own_number_of_players(landgrab):
    assert "2 players" in landgrab.refusal(*DUEL, "idle", "--from", ROUND_SAMPLE)


@pytest.mark.parametrize("cells", ["3:4/34:19", "3,4 34,19", "[[3, 4], [34, 19]]"])
def test_start_cells_are_taken_as_given(landgrab, cells):
    result = landgrab.json(*DUEL, "--start-cells", cells, "--replay", "game")
    assert result["options"]["start-cells"] == "3:4/34:19"
    assert read_lines(landgrab.folder / "game")[0]["state"]["positions"] == [[3, 4], [34, 19]]


@pytest.mark.parametrize("cells", ["3:4", "3:4/35:0", "3:4/5", "a:b/c:d", "1:1/" * 5, "1:1/" * 3])
def test_bad_start_cells_are_refused(landgrab, cells):
    assert "start-cells" in landgrab.refusal(*DUEL, "--start-cells", cells)


@pytest.mark.parametrize("command", ["play", "tournament"])
def test_a_position_refuses_start_cells_and_keeps_none(landgrab, command):
    landgrab(*DUEL, "--start-cells", "3:4/34:19", "--replay", "game")
    landgrab("replay", "game", "--turn", 3, "--position", "p.json")
    assert "start-cells" not in (landgrab.folder / "p.json").read_text()
    call = [command, "bttc", "nearest", "random", "--from", "p.json", "--start-cells", "1:1/2:2"]
    call += ["--games", 2, "--out", "t.db"] if command == "tournament" else []
    assert "--start-cells cannot be used" in landgrab.refusal(*call)
