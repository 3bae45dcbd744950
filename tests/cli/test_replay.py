import gzip
import json
import zlib

import pytest
from program import SAMPLES, read_lines, scores, to_lines, wait_until

RAID = ["voronoi", "fan:reach=1.5", "random", "fan:reach=1.1", "fan:reach=1", "--size", 12]
REWINDS = ["bttc", "nearest", "random:back=0.05", "random:back=0.05"]


def record(landgrab, game):
    result = landgrab.json("play", *game, "--seed", 3, "--replay", "game")
    return result, read_lines(landgrab.folder / "game")


@pytest.mark.parametrize("game", [RAID, REWINDS])
def test_a_replay_gives_back_the_result_and_the_board(landgrab, game):
    result, (header, *turns, _) = record(landgrab, game)
    assert landgrab.json("replay", "game") == result | {"cut_short": False}
    assert (header["version"], header["seed"], header["options"]) == (1, 3, result["options"])
    assert [turn["turn"] for turn in turns] == list(range(1, result["turns"] + 1))
    assert turns[-1]["scores"] == scores(result)
    played = landgrab("play", *game, "--seed", 3, "--board").split("\n\n")[0]
    assert landgrab("replay", "game", "--board").split("\n\n")[0] == played


def test_each_loss_has_its_cause(landgrab):
    _, (_, *turns, _) = record(landgrab, [*RAID, "--days", 400, "--spawn", 2])
    causes = {loss["cause"]: turn["turn"] for turn in turns for loss in turn["state"]["losses"]}
    assert set(causes) == {"cut_off", "disputed_cell", "home_lost"}
    for cause, turn in causes.items():
        assert cause.replace("_", " ") in landgrab("replay", "game", "--turn", turn)


def test_rounds_undone_by_back_are_kept(landgrab):
    _, (header, *turns, _) = record(landgrab, REWINDS)
    states = [turn["state"] for turn in turns]
    assert len({state["round"] for state in states}) < len(states)
    lines = to_lines([{"game": "bttc", "start": header["state"]["positions"]}, *states])
    again = [json.loads(line) for line in landgrab("simulate", stdin=lines).splitlines()]
    assert [line["board_crc32"] for line in again] == [
        zlib.crc32(state["board"].encode()) for state in states
    ]


def test_a_killed_game_opens_up_to_its_last_whole_turn(landgrab):
    path = landgrab.folder / "game"
    endless = ["voronoi", *["random"] * 4, "--days", 100000, "--seed", 1, "--replay", path]
    with landgrab.start("play", *endless) as process:
        wait_until(lambda: path.exists() and path.stat().st_size > 20000)
        process.kill()
    cut = landgrab.json("replay", path)
    assert cut["cut_short"]
    assert "cut short" in landgrab("replay", path)
    whole = landgrab.json("play", *endless[:5], "--days", cut["turns"], "--seed", 1)
    assert scores(cut) == scores(whole)


def test_a_replay_cut_anywhere_opens(landgrab):
    record(landgrab, REWINDS)
    data = (landgrab.folder / "game").read_bytes()
    for length in range(1000, len(data) - 500, len(data) // 17):
        whole_lines = zlib.decompressobj(31).decompress(data[:length]).count(b"}\n")
        result = landgrab.json("replay", "-", stdin=data[:length])
        assert result["cut_short"]
        assert result["turns"] in (whole_lines - 1, whole_lines)


def test_a_refused_game_leaves_an_older_replay_alone(landgrab):
    (landgrab.folder / "game").write_text("precious")
    landgrab.refusal("play", "bttc", "idle", "nobody", "--replay", "game")
    landgrab.refusal("play", *RAID, "--days", 99999, "--spawn", 1, "--replay", "game")
    assert (landgrab.folder / "game").read_text() == "precious"


def off_the_board(lines):
    lines[1]["state"]["changed"][0][0][1] = 12.0


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: lines[0].update(version=2), "version 2"),
        (lambda lines: lines[0].pop("format"), "not a landgrab replay"),
        (lambda lines: lines[0]["players"].pop(), "takes 4 bots"),
        (lambda lines: lines.pop(5), "line 6: turn 5 is missing"),
        (lambda lines: lines.pop(-2), "not that of the turns"),
        (lambda lines: lines.append({}), "more after the result"),
        (off_the_board, "off the board"),
    ],
)
def test_a_damaged_or_newer_replay_says_so(landgrab, damage, cause):
    _, lines = record(landgrab, RAID)
    damage(lines)
    assert cause in landgrab.refusal("replay", "-", stdin=gzip.compress(to_lines(lines)))


def test_a_turn_past_the_end_is_refused(landgrab):
    record(landgrab, RAID)
    assert "has 100 turns" in landgrab.refusal("replay", "game", "--turn", 101)


@pytest.mark.parametrize("name", ["replay-v1-voronoi.jsonl.gz", "replay-v1-bttc.jsonl.gz"])
def test_replays_of_every_version_open_whole(landgrab, name):
    stored = read_lines(SAMPLES / name)[-1]["result"]
    opened = landgrab.json("replay", SAMPLES / name)
    assert {key: opened[key] for key in stored} == stored
    assert not opened["cut_short"]
