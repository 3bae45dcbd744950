import gzip
import json
import resource

import pytest
from program import SAMPLES, read_lines, recorded, scores, to_lines

DUEL = {"game": "bttc", "start": [[1, 1], [9, 9]]}
ROUND = {"orders": ["5 1", "9 0"]}
VORONOI = {"game": "voronoi", "days": 2}
OWN_GAMES = [
    pytest.param(path, id=path.name)
    for pattern in ("bttc/*.gz", "voronoi/game-*")
    for path in sorted((SAMPLES / "games").glob(pattern))
]
STILL = {"moves": [None] * 4}


def simulate(landgrab, data):
    return [json.loads(line) for line in landgrab("simulate", stdin=data).splitlines()]


def flattened(moved):
    return [number for army in moved for unit in [[len(army)], *army] for number in unit]


@pytest.mark.parametrize(
    "path",
    OWN_GAMES
    + recorded("bttc/*.gz")
    + recorded("voronoi/2022-*")
    + recorded("voronoi/statement-*"),
)
def test_recorded_games_replay_exactly(landgrab, path):
    expected = read_lines(path)[1:]
    results = [json.loads(line) for line in landgrab("simulate", path).splitlines()]
    assert len(results) == len(expected)
    for result, line in zip(results, expected, strict=True):
        pairs = zip(
            flattened(result.pop("moved", [])), flattened(line.pop("moved", [])), strict=True
        )
        assert all(abs(ours - theirs) <= 1e-9 for ours, theirs in pairs)
        assert result == {
            k: v for k, v in line.items() if k not in ("moves", "orders", "input_crc32")
        }


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_answers_each_line_before_the_next_arrives(landgrab, pack):
    with landgrab.start("simulate", bufsize=0) as process:
        process.stdin.write(pack(to_lines([DUEL])))
        for x in (2, 3):
            process.stdin.write(pack(to_lines([ROUND])))
            assert json.loads(process.stdout.readline())["positions"][0] == [x, 1]
        process.stdin.close()
    assert process.returncode == 0


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\r"),
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: b"\n" + text.replace(b"\n", b"\n \t\n"),
        lambda text: text.rstrip(),
        lambda text: text.replace(b"bttc", b"BTTC"),
        lambda text: gzip.compress(text.rstrip()),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(landgrab, saved):
    clean = to_lines([DUEL, ROUND, ROUND])
    assert simulate(landgrab, saved(clean)) == simulate(landgrab, clean) != []


def test_a_move_that_is_missing_or_not_finite_stays(landgrab):
    moves = [[None], [[float("nan"), 0]], [[1, float("-inf")]], [[None, 1]]]
    (day,) = simulate(landgrab, to_lines([VORONOI | {"size": 8, "rules": 2022}, {"moves": moves}]))
    assert day["moved"] == [[[1, 0.5, 0.5]], [[1, 0.5, 7.5]], [[1, 7.5, 7.5]], [[1, 7.5, 0.5]]]
    assert day["total"] == [16] * 4


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"[1]\n", "line 1: the line must be a JSON object"),
        (to_lines([{"game": "chess"}]), "unknown game 'chess'"),
        (to_lines([VORONOI | {"days": 0}]), "days must be"),
        (to_lines([VORONOI | {"days": 10**5, "spawn": 1}]), "the limit is 20000"),
        (to_lines([VORONOI | {"rules": "2023"}]), "statement or 2022"),
        (to_lines([VORONOI]) + b"\n{oops\n", "line 3: malformed JSON"),
        *[
            (to_lines([VORONOI]) + line, "line 2: malformed JSON")
            for line in (
                b'{"a":nul}',
                b'{"a":1}{}',
                b'{"a":[1,]}',
                b'{"a":"b}',
                b'{"a":01}',
                b'{"a":}',
            )
        ],
        (to_lines([VORONOI, {}]), '"moves" is missing'),
        (to_lines([VORONOI, {"moves": [None] * 3}]), "list of 4, not of 3"),
        (to_lines([VORONOI, {"moves": [[None] * 2] * 4}]), "1 unit on day 1, but 2 moves"),
        (to_lines([VORONOI, {"moves": [[["1", 0]]] * 4}]), "distance must be a number"),
        (to_lines([VORONOI, STILL, STILL, STILL]), "line 4: the game ended on day 2"),
        (to_lines([DUEL | {"start": [[1, 1]]}]), "2 to 4 cells"),
        (to_lines([DUEL | {"start": [[35, 1], [1, 1]]}]), "x must be"),
        (to_lines([DUEL, {"orders": ["1 1"]}]), "list of 2, not of 1"),
        (to_lines([DUEL, {"orders": [1, 2]}]), "must be a string"),
        (to_lines([DUEL, {"orders": [None, None]}, ROUND]), "has ended: all_out"),
        (to_lines([DUEL]) + b'{"a":' + b"[" * 100_000 + b"}", "line 2: nested too deeply"),
        (to_lines([DUEL]) + b"x" * 17_000_000, "line 2: the line is too long"),
        (to_lines([dict.fromkeys(map(str, range(2000)))]), "more than 1000 keys"),
        (gzip.compress(to_lines([DUEL, ROUND]))[:-12], "cut short"),
        (b"\x1f\x8b" + b"junk" * 9, "damaged"),
        (to_lines([DUEL]).decode().encode("utf-16"), "UTF-16"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(landgrab, data, cause):
    (landgrab.folder / "game.jsonl").write_bytes(data)
    message = landgrab.refusal("simulate", "game.jsonl")
    assert "game.jsonl" in message
    assert cause in message


def test_turns_before_a_bad_line_are_not_lost(landgrab):
    done = landgrab.run("simulate", stdin=to_lines([DUEL, ROUND]) + b"oops\n")
    assert (done.returncode, json.loads(done.stdout)["next_round"]) == (2, 2)


def test_a_simulation_is_recorded_with_its_messages_and_failures(landgrab):
    turns = [{"orders": ["5 1 hello", "9 0"]}, {"orders": ["BACK 99", None]}]
    landgrab(
        "simulate", "--replay", "game", stdin=to_lines([DUEL | {"players": ["a", "b"]}, *turns])
    )
    result = landgrab.json("replay", "game")
    assert (result["end"], result["cut_short"]) == ("all_out", False)
    assert [(player["bot"], player["status"], player["score"]) for player in result["players"]] == [
        ("a", "invalid", 2),
        ("b", "timeout", 2),
    ]
    assert read_lines(landgrab.folder / "game")[1]["seats"][0]["message"] == "hello"


@pytest.mark.parametrize(("days", "cut_short"), [(1, True), (2, False)])
def test_a_recorded_simulation_has_the_same_scores(landgrab, days, cut_short):
    step = {"moves": [[[1, 0.8]], None, None, None]}
    lines = landgrab("simulate", "--replay", "game", stdin=to_lines([VORONOI, *[step] * days]))
    result = landgrab.json("replay", "game")
    assert scores(result) == json.loads(lines.splitlines()[-1])["total"]
    assert result["cut_short"] == cut_short


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"orders":[' + b"{}," * 5_000_000 + b"{}]}", "more than 1000000 values"),
        (b'{"orders":[' + b"{}," * 1_500_000 + b"{}]}", "more than 1000000 values"),
        (b"\n" * 5_000_000, "too many blank lines"),
    ],
    ids=["long line", "shorter line", "blank lines"],
)
@pytest.mark.unsanitized
def test_a_small_file_that_expands_is_refused_in_little_memory(landgrab, line, cause):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))

    data = gzip.compress(to_lines([DUEL]) + line, 1)
    assert cause in landgrab.refusal("simulate", stdin=data, preexec_fn=cap_memory)


def test_a_move_that_is_not_finite_stays(landgrab):
    moves = [[[float("nan"), 0]], [[1, float("-inf")]], [[float("inf"), 1]], None]
    assert landgrab("simulate", stdin=to_lines([VORONOI, {"moves": moves}])) == landgrab(
        "simulate", stdin=to_lines([VORONOI, STILL])
    )
