import re

import pytest
from program import PATIENT, scores

IDLE = ["idle"] * 4


def test_the_json_result_has_the_promised_keys(landgrab):
    result = landgrab.json("play", "voronoi", *IDLE, "--days", 7, "--seed", -(2**63))
    assert (result["game"], result["seed"], result["turns"]) == ("voronoi", -(2**63), 7)
    for player in result["players"]:
        assert set(player.pop("think_ms")) == {"mean", "max"}
        assert player == {"bot": "idle", "score": 17500, "rank": 1, "status": "ok"}


def test_a_drawn_seed_is_printed_and_repeats_the_game(landgrab):
    game = ["play", "bttc", "random", "nearest", "random"]
    table = landgrab(*game)
    result = landgrab.json(*game, "--seed", re.search(r"seed (\d+)", table)[1])
    assert [int(score) for score in re.findall(r"(\d+) +[\d.]+%", table)] == scores(result)


def test_parameters_reach_the_bot(landgrab):
    game = ["play", "voronoi", "--days", 50]
    assert scores(landgrab.json(*game, "fan:reach=0", *IDLE[1:])) == [125000] * 4
    assert scores(landgrab.json(*game, "fan", *IDLE[1:]))[0] > 150000


def test_an_empty_time_bank_stills_everyone(landgrab):
    result = landgrab.json("play", "voronoi", "fan", *IDLE[1:], "--time-bank", 0)
    assert scores(result) == [250000] * 4
    assert {player["status"] for player in result["players"]} == {"timeout"}


def test_the_board_is_in_colour_on_a_terminal_only(landgrab):
    game = ["play", "bttc", "idle", "idle"]
    assert "\x1b[38;5;" in landgrab.on_terminal(*game)
    plain = landgrab.on_terminal(*game, env={"NO_COLOR": "1"})
    assert "\x1b" not in plain
    assert plain.count("AA") == plain.count("BB") == 1
    assert "AA" not in landgrab(*game)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("", "no command"),
        ("ploy", "unknown command 'ploy'"),
        ("play", "GAME is required"),
        ("play go idle idle", "unknown game 'go'"),
        ("play voronoi", "takes 4 bots, not 0"),
        ("play bttc idle idle idle idle idle", "not 5"),
        ("play bttc idle nerest", "unknown bot 'nerest'"),
        ("play bttc idle random:bak=1", "unknown parameter 'bak'"),
        ("play bttc idle random:back=2", "back must be a number from 0 to 1"),
        ("play bttc idle idle --days 5", "--days is not an option of bttc"),
        ("play bttc idle idle --start x", "--start must be"),
        ("play bttc idle idle --seed 9223372036854775808", "seed must be"),
        ("play bttc idle idle --colour", "--colour"),
        ("play bttc idle idle --replay no/such/folder", "cannot write the replay"),
        ("play bttc idle idle --replay /dev/full", "No space left"),
        ("play voronoi idle idle idle idle --days 0", "--days must be"),
        ("play voronoi idle idle idle idle --days 100001", "from 1 to 100000"),
        ("play voronoi idle idle idle idle --days 20001 --spawn 1", "the limit is 20000"),
        ("play voronoi idle idle idle idle --size 7", "from 8 to 128"),
        ("simulate nothing.jsonl", "cannot read nothing.jsonl"),
        ("simulate .", "Is a directory"),
        ("bots go", "unknown game"),
    ],
)
def test_a_wrong_call_is_named(landgrab, call, cause):
    assert cause in landgrab.refusal(*call.split())


def test_a_users_text_cannot_steer_the_terminal(landgrab):
    assert r"a\x1b[2J\nb" in landgrab.refusal("play", "a\x1b[2J\nb")


def test_output_that_cannot_be_written_is_a_failure(landgrab):
    with open("/dev/full", "wb") as full, landgrab.start("bots", stdout=full) as process:
        assert b"cannot write" in process.stderr.read()
    assert process.returncode == 1


@pytest.mark.unsanitized
def test_memory_is_small_and_does_not_grow_with_the_days(landgrab):
    bots = ["random", "fan", "random", "idle"]
    assert landgrab.peak_megabytes("play", "voronoi", *bots, "--days", 2000, "--spawn", 1) < 50
    recorded = [*bots, "--spawn", 100000, "--replay", landgrab.folder / "game"]
    short, long = (
        landgrab.peak_megabytes("play", "voronoi", *recorded, "--days", days)
        for days in (100, 30000)
    )
    assert long < short + 1


def test_every_listed_bot_plays_at_the_low_end_of_its_parameters(landgrab):
    listing = landgrab("bots")
    for game, bots in landgrab.json("bots").items():
        # Under the sanitizers, a round can take longer than the contest allows.
        clock = PATIENT if game == "bttc" else []
        for bot in bots:
            numbers = [entry for entry in bot["parameters"] if entry["low"] is not None]
            settings = [f"{entry['name']}={entry['low']}" for entry in numbers]
            assert bot["summary"] in listing
            text = bot["name"] + (":" if settings else "") + ",".join(settings)
            result = landgrab.json("play", game, text, *IDLE[1:], *clock)
            assert result["players"][0]["status"] == "ok"


def test_every_command_has_help_with_examples(landgrab):
    assert re.fullmatch(r"landgrab \d+\.\d+\.\d+\n", landgrab("--version"))
    commands = re.findall(r"^  (\w+)  ", landgrab("--help"), re.MULTILINE)
    assert "play" in commands
    for command in commands:
        assert f"landgrab {command}" in landgrab(command, "--help").split("Examples:")[1]


@pytest.mark.unsanitized
def test_the_bench_signature_repeats(landgrab):
    first, second = landgrab.json("bench"), landgrab.json("bench")
    assert first["signature"] == second["signature"] != "00000000"
    assert all(figure["microseconds"] > 0 for figure in first["figures"])


def test_a_search_that_the_safety_clock_stopped_is_in_the_result(landgrab):
    hurried = "champion:budget=16000,stop_ms=1"
    stopped, other = landgrab.json("play", "bttc", hurried, "nearest", "--seed", 1)["players"]
    assert stopped["searches_cut_short"] > 0
    assert stopped["warnings"]
    assert "searches_cut_short" not in other
