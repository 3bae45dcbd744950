import shlex
import sys

import pytest
from mock_bots import command_bot
from program import PATIENT, ROOT, quick, read_lines, scores

IDLE = ["idle"] * 3


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_contest_bot_sees_itself_as_player_0(landgrab, players):
    spy = command_bot(landgrab, "for text in rounds(): log(text); say('0 0')")
    landgrab("play", "bttc", *["random:back=1"] * (players - 1), spy, "--replay", "game", *PATIENT)
    header, first, *_ = read_lines(landgrab.folder / "game")
    last = players - 1
    order = [last, *range(1, last), 0]
    places = header["state"]["positions"]
    board = header["state"]["board"].translate(str.maketrans(f"0{last}", f"{last}0"))
    assert first["seats"][last]["stderr"].split("\n")[:-2] == [
        "1",
        # The earlier seats have spent their BACKs in this very round.
        *(f"{places[seat][0]} {places[seat][1]} {int(seat == last)}" for seat in order),
        *(board[row : row + 35] for row in range(0, 700, 35)),
    ]


def test_the_voronoi_protocol_is_as_documented(landgrab):
    spy = command_bot(
        landgrab,
        """
        for block in days("map yesterday"):
            log(greeting, *map(" ".join, block))
            say("1 0 # east")
        """,
    )
    _, turns = landgrab.first_seat("voronoi", spy, *IDLE, "--size", 8, "--days", 2)
    words = turns[1]["stderr"].split()
    assert 0 < int(words.pop(9)) <= 2000  # The time left.
    armies = "{0} 0 1 1 1.5 0.5 {0} 1 1 1 0.5 7.5 {0} 2 1 1 7.5 7.5 {0} 3 1 1 7.5 0.5"
    assert " ".join(words) == (
        "voronoi 1 0 2 5 8 statement day 2 cells 16 16 16 12 totals 16 16 16 12 "
        f"{armies.format('units')} "
        f"map {'00001111' * 4}....2222{'33332222' * 3} "
        f"past 1 16 16 16 12 16 16 16 12 {armies.format('moved')} lost 0"
    )
    assert turns[1]["message"] == "east"


def test_a_voronoi_bot_gets_only_what_it_asks_for(landgrab):
    bot = command_bot(
        landgrab,
        """
        blocks = days("history")
        for block in blocks:
            say("history 2 3")
            assert not {line[0] for line in block} & {"map", "past"}
            log(*[line[1] for line in next(blocks) if line[0] == "past"])
            say("0 0")
        """,
    )
    _, turns = landgrab.first_seat("voronoi", bot, *IDLE, "--days", 5)
    assert [turn["stderr"] for turn in turns] == ["\n", "\n", "2\n", "2 3\n", "2 3\n"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("1", "each of 1 unit, but got 1 number"),
        ("1 0 1 0", "got 4 numbers"),
        ("1,0 0", "'1,0' is not a number"),
        ("history", "'ready history'"),
    ],
)
def test_a_wrong_voronoi_answer_is_explained(landgrab, answer, cause):
    bot = command_bot(landgrab, f"for _ in days(): say({answer!r})")
    player, _ = landgrab.first_seat("voronoi", bot, *IDLE)
    assert (player["status"], player["score"]) == ("invalid", 250000)
    assert cause in player["detail"]


def test_asking_for_history_without_end_spends_the_bank(landgrab):
    bot = command_bot(landgrab, "for _ in days('history'): say('history')")
    player, _ = landgrab.first_seat("voronoi", bot, *IDLE, "--time-bank", 0.05)
    assert player["status"] == "timeout"


def test_contest_answers_may_be_loosely_written(landgrab):
    bot = command_bot(
        landgrab,
        r"""
        answers = iter([" 3\t4 hello there\r", "bAck 1", "3 4x"])
        for _ in rounds(): say(next(answers))
        """,
    )
    player, turns = landgrab.first_seat("bttc", bot, "idle", *PATIENT)
    assert turns[0]["message"] == "hello there"
    assert (player["status"], player["failed_turn"]) == ("invalid", 3)
    assert "answered '3 4x'" in player["detail"]


def test_drawings_and_standard_error_reach_the_replay(landgrab):
    bot = command_bot(
        landgrab,
        r"""
        for _ in rounds():
            log("@line 1 2 3 4 red\nthinking \x1b[2J\n@label 5 6 </script>")
            os.write(2, b"\xff\n")
            say("0 0")
        """,
    )
    _, turns = landgrab.first_seat("bttc", bot, "idle", *PATIENT)
    assert turns[3]["stderr"] == "thinking \x1b[2J\n\ufffd\n"
    assert turns[3]["drawings"] == [
        {"shape": "line", "at": [1, 2], "to": [3, 4], "colour": "#d55e00"},
        {"shape": "label", "at": [5, 6], "text": "</script>"},
    ]
    assert r"thinking \x1b[2J" in landgrab("replay", "replay", "--turn", 4)


@pytest.mark.parametrize("game", ["voronoi", "bttc"])
def test_built_in_bots_play_and_draw_the_same_as_programs(landgrab, game):
    def turns(bots):
        options = PATIENT if game == "bttc" else ["--size", 40, "--days", 60]
        landgrab("play", game, *bots, "--seed", 5, "--replay", "game", *options)
        lines = read_lines(landgrab.folder / "game")[1:-1]
        return [
            (line["state"], [(s or {}).get("drawings") for s in line["seats"]]) for line in lines
        ]

    names = [quick(bot) for bot in landgrab.json("bots", game)[game]]
    for start in range(0, len(names), 3):
        bots = [*names[start : start + 3], *["random"] * 3][:4]
        programs = [shlex.join([str(landgrab.path), "bot", game, name]) for name in bots]
        assert turns(programs) == turns(bots)


@pytest.mark.parametrize(
    ("call", "text", "cause"),
    [
        ("bttc fan", b"", "unknown bot 'fan'"),
        ("bttc idle", b"7\n", "line 1: the number of opponents"),
        ("bttc idle", b"1\n1\n3 4 1\n", "ends too early"),
        ("voronoi idle", b"1\n", "expected the greeting"),
        ("voronoi idle", b"voronoi 1 0 9 1 8 2022\nunits 0 1 1 8 0\n", "line 2: the unit at"),
    ],
)
def test_the_bot_command_names_bad_input(landgrab, call, text, cause):
    assert cause in landgrab.refusal("bot", *call.split(), stdin=text)


@pytest.mark.parametrize(("game", "field"), [("bttc", ["random", *PATIENT]), ("voronoi", IDLE)])
def test_the_starter_bots_play_alike_and_win(landgrab, game, field):
    starters = [
        landgrab.path.parent / f"examples/{game}_bot",
        shlex.join([sys.executable, str(ROOT / f"examples/{game}_bot.py")]),
        *ROOT.glob(f"examples/{game}_player.py"),
    ]
    results = [landgrab.json("play", game, bot, *field, "--seed", 1) for bot in starters]
    for result in results:
        player = result["players"][0]
        assert (player["status"], player["rank"], player.get("errors")) == ("ok", 1, None)
        assert scores(result) == scores(results[0])
