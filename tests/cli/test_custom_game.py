"""Games whose rules are another program."""

import re
import shlex
import shutil
import sys

import pytest
from program import PATIENT, ROOT, Program, scores

from arena import count_games, query, script

EXAMPLE = ROOT / "examples/goofspiel"
BIDDER = shlex.join([sys.executable, "-S", str(EXAMPLE / "bidder.py")])
LOWEST = "sh -c 'while read -r _ card _; do echo $card; done'"
HIGHEST = "sh -c 'while read -r line; do echo ${line##* }; done'"


def relay(referee):
    return ["--referee", referee, "--referee-protocol", "relay"]


GOOFSPIEL = [*relay(shlex.join([sys.executable, "-S", str(EXAMPLE / "referee.py")])), *PATIENT]


def shell(landgrab, source):
    (landgrab.folder / "referee.sh").write_text(source)
    return "sh referee.sh"


def statuses(result):
    return [player["status"] for player in result["players"]]


def test_a_comparison_by_relay_reaches_a_verdict_and_its_games_repeat(landgrab):
    call = ["compare", "custom", BIDDER, LOWEST, *GOOFSPIEL, "--seed", 1, "--out", "c.db"]
    result = landgrab.json(*call)
    assert (result["verdict"], result["paired"], result["warnings"]) == ("better", True, [])
    game = landgrab.json("report", "c.db", "--game", 1)
    assert game["turns"] == 13
    assert scores(landgrab.json(*shlex.split(game["command"])[1:])) == scores(game) == [0, 2]


def test_options_make_variants_and_reach_the_referee(landgrab):
    call = ["tournament", "custom", LOWEST, HIGHEST, *GOOFSPIEL, "--games", 4, "--out", "t.db"]
    landgrab(*call, "--referee-option", "cards=3,5")
    turns = query(landgrab.folder / "t.db", "SELECT turns FROM games ORDER BY number")
    assert turns == [(3,), (3,), (5,), (5,)]
    assert {row["value"] for row in landgrab.json("report", "t.db")["by_option"]} == {"3", "5"}
    assert "cards=5" in landgrab.json("report", "t.db", "--game", 3)["command"]
    assert "--referee-option" in landgrab.refusal(*call, "--referee-option", "cards=3,4")


def test_a_referee_that_starts_the_bots_gives_the_games_of_landgrab_itself(landgrab):
    referee = shlex.join([str(landgrab.path), "referee", "bttc"])
    bots = ["nearest", "random", "--seed", 7]
    own = landgrab.json("play", "bttc", *bots, "--start", "random")
    flags = ["--referee", referee, "--referee-option", "start=random"]
    assert scores(landgrab.json("play", "custom", *bots, *flags)) == scores(own)
    for form in ["psyleague", "cgarena"]:
        marked = f"{referee} --format {form} -seed {{SEED}} -p1 {{P1}} -p2 {{P2}} --start {{start}}"
        result = landgrab.json("play", "custom", *bots, "--referee", marked, *flags[2:])
        assert [it["rank"] for it in result["players"]] == [it["rank"] for it in own["players"]]


def test_a_folder_reaches_such_a_referee_as_a_one_word_command(landgrab):
    (landgrab.folder / "my bot").mkdir()
    (landgrab.folder / "my bot/bot.toml").write_text('run = "cat points"\n')
    (landgrab.folder / "my bot/points").write_text("41\n")
    referee = shell(landgrab, "for bot; do $bot; done") + " {PLAYERS}"
    result = landgrab.json("play", "custom", "my bot", "echo 5", "--referee", referee)
    assert scores(result) == [41, 5]


@pytest.mark.parametrize(
    ("output", "expected", "failed"),
    [
        (r"WARNING: old\n12\r\n 7 \nseed=1\n99\n", [12, 7], []),
        (r"\357\273\27712 7", [12, 7], []),
        (r"-1\n0\n", [0, 1], [0]),
        (r"hello\n{\n\"ranks\": [1, 0], \"errors\": [1, 0]}\n", [0, 2], [0]),
        (r"{\"ranks\": [0, 0]}", [1, 1], []),
    ],
)
def test_printed_results_are_read(landgrab, output, expected, failed):
    referee = shell(landgrab, f'printf -- "{output}"')
    result = landgrab.json("play", "custom", "a", "b", "--referee", referee)
    assert scores(result) == expected
    assert [seat for seat, it in enumerate(statuses(result)) if it != "ok"] == failed


@pytest.mark.parametrize(
    ("protocol", "source", "said"),
    [
        ("arguments", "echo 1; echo 2; echo boom >&2; exit 3", "status 3"),
        ("arguments", "echo boom; echo 1", "1 score for 2 players"),
        ("arguments", "echo boom; echo 1 2 3", "3 scores for 2 players"),
        ("arguments", "echo boom; echo '{\"ranks\": [0]}'", "ranks"),
        ("arguments", "echo boom; sleep 60", "hung for 0.5 s"),
        ("arguments", "yes boom", "the referee"),
        ("relay", "read a && read b || exit; echo boom >&2; exit 3", "status 3 before ###End"),
        ("relay", "read a && read b || exit; echo boom", "printed 'boom'"),
        ("relay", "read a && read b || exit; echo boom >&2; echo '###End 0'", "leaves out seat 1"),
        ("relay", "read a && read b || exit; echo boom >&2; echo '###Output 2 1'", "the seat"),
        ("relay", "read a && read b || exit; echo boom >&2; exec sleep 60", "hung for 0.5 s"),
    ],
)
def test_a_broken_referee_gives_no_score(landgrab, protocol, source, said):
    flags = ["--referee", shell(landgrab, source), "--referee-protocol", protocol]
    # One that exits is tried again without the seed's line, and then waits for that line.
    seconds = 0.5 if "hung" in said else 5 if "before ###End" in said else 60
    flags += ["--referee-timeout", seconds, "--games", 1, "--out", "t.db"]
    done = landgrab.run("tournament", "custom", "cat", "cat", *flags)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert all(part in done.stderr for part in (said, "boom", "resumes"))
    assert count_games(landgrab.folder / "t.db") == 0


def test_a_run_resumes_after_its_referee_failed_but_not_after_it_changed(landgrab):
    source = '[ -e mended ] || [ "$2" = a ] || exit 1\necho 10; echo 20\n'
    call = ["tournament", "custom", "a", "b", "--referee", shell(landgrab, source)]
    call += ["--jobs", 1, "--games", 4, "--out", "t.db"]
    assert landgrab.run(*call).returncode == 1
    assert count_games(landgrab.folder / "t.db") == 1
    (landgrab.folder / "mended").touch()
    assert landgrab.json(*call, "--referee-timeout", 9)["games"] == 4
    shell(landgrab, source + "# changed")
    assert "referee.sh" in landgrab.refusal(*call)


def test_the_classes_of_a_referee_are_part_of_the_run(landgrab):
    (landgrab.folder / "classes/game").mkdir(parents=True)
    rules = landgrab.folder / "classes/game/Rules.class"
    rules.write_text("old")
    referee = shell(landgrab, "echo 1 2") + " -cp absent:classes"
    call = ["tournament", "custom", "a", "b", "--referee", referee, "--games", 1, "--out", "t.db"]
    landgrab(*call)
    rules.write_text("new")
    assert "Rules.class" in landgrab.refusal(*call)


@pytest.mark.parametrize(
    ("bot", "status"),
    [
        ("false", "crashed"),
        ("sh -c 'read a; sleep 60'", "timeout"),
        (r"printf '13\r1\n'", "invalid"),
    ],
)
def test_a_bot_that_fails_comes_last_and_the_others_play_on(landgrab, bot, status):
    flags = [*GOOFSPIEL, "--seed", 1, "--clock", "0:first-turn-ms=200"]
    result = landgrab.json("play", "custom", bot, BIDDER, LOWEST, *flags)
    assert (statuses(result), scores(result)) == ([status, "ok", "ok"], [0, 4, 2])
    assert result["turns"] == 13


def test_the_referee_can_report_a_bad_answer(landgrab):
    bot = r"""sh -c 'while read -r _; do printf "9\3779\n"; done'"""
    result = landgrab.json("play", "custom", bot, LOWEST, *GOOFSPIEL)
    assert statuses(result) == ["invalid", "ok"]
    assert "'9\ufffd9' is not in its hand" in result["players"][0]["detail"]


# It takes its first line for ###Start, whatever that is, and asks for two lines.
OLD_REFEREE = """\
import os
input()
print("###Input 0", os.urandom(8).hex(), "###Output 0 2", sep="\\n", flush=True)
print("###End", "0 1" if [input(), input()] == ["one", "two"] else "1 0")
"""


def test_a_referee_that_knows_no_seed_is_sent_none_and_is_noticed(landgrab):
    bot = r"sh -c 'read a; printf \"one\\ntwo\\n\"'".replace('\\"', '"')
    flags = [*relay(script(landgrab, "old.py", OLD_REFEREE)), *PATIENT]
    assert scores(landgrab.json("play", "custom", bot, bot, *flags)) == [2, 0]
    result = landgrab.json("compare", "custom", bot, bot, *flags, "--max-games", 3)
    assert not result["paired"]
    assert [text for text in result["warnings"] if "ignores the seed" in text]
    assert not [text for text in result["warnings"] if "more than one line" in text]


@pytest.mark.parametrize(
    ("source", "paired", "stopped_by"),
    [
        ("echo $$; echo 5", False, "max_games"),
        ("echo $$; echo 5; echo $6", True, "max_games"),
        ("echo 9; echo 5", True, "copies"),
        (
            '[ "$2" = new ] && echo 1 0 && exit; [ "$4" = new ] && echo 0 1 || echo 0 0',
            True,
            "verdict",
        ),
    ],
)
def test_what_the_seed_does_to_a_referees_games_is_noticed(landgrab, source, paired, stopped_by):
    call = ["compare", "custom", "new", "old", "--referee", shell(landgrab, source)]
    result = landgrab.json(*call, "--max-games", 45)
    assert (result["paired"], result["stopped_by"]) == (paired, stopped_by)


def test_the_log_is_kept_and_each_seat_sees_its_own_part(landgrab):
    talker = "sh -c 'while read -r _ card _; do echo \"<secret>\" >&2; echo $card; done'"
    landgrab("play", "custom", LOWEST, talker, *GOOFSPIEL, "--seed", 1, "--replay", "game.gz")
    assert "from seat 1: 2\n" in landgrab("replay", "game.gz", "--turn", 2)

    def page(*flags):
        landgrab("view", "game.gz", "-o", "game.html", *flags)
        return (landgrab.folder / "game.html").read_text()

    assert "&lt;secret>" in page()
    own = page("--private", 0)
    assert "To seat 0" in own
    assert "seat 1" not in own
    assert "secret" not in own
    assert "To seat" not in page("--private", "none")
    for call in [
        ["view", "game.gz", "-o", "game.png"],
        ["replay", "game.gz", "--turn", 1, "--position", "p.json"],
        ["replay", "game.gz", "--board"],
        ["play", "custom", LOWEST, LOWEST, *GOOFSPIEL, "--watch"],
    ]:
        assert "needs the game's rules" in landgrab.refusal(*call)
    assert "cannot be reviewed" in landgrab.refusal("review", "game.gz", "--seat", 0)


def test_a_bot_is_tuned(landgrab):
    referee = shell(landgrab, "for bot; do echo $((100 - (bot - 7) * (bot - 7))); done")
    call = ["tune", "custom", "{x}", "--param", "x=0..10@1", "--referee", referee + " {PLAYERS}"]
    result = landgrab.json(*call, "--measure", "score", "--games", 160, "--batch", 4, "--seed", 1)
    assert result["parameters"][0]["value"] == 7


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ([], "needs --referee"),
        (["--referee", "nonesuch"], "no program 'nonesuch'"),
        (["--referee", "true", "--referee-protocol", "x"], "arguments or relay"),
        (["--referee", "true", "--referee-option", "x"], "NAME=VALUE"),
        (["--referee", "true", "--referee-option", "seed=1"], "another name"),
        (["--referee", "true", "--sandbox"], "neither confine"),
        (["--referee", "true", "--days", 3], "not an option of custom"),
    ],
)
def test_a_wrong_call_is_refused(landgrab, flags, named):
    assert named in landgrab.refusal("compare", "custom", "cat", "cat", *flags)


def test_a_built_in_game_takes_no_referee(landgrab):
    assert "its own referee" in landgrab.refusal(
        "play", "bttc", "idle", "idle", "--referee", "true"
    )


def test_a_league_plays_from_any_folder_and_shows_each_team_its_own_log(landgrab):
    shutil.copytree(EXAMPLE, landgrab.folder / "game")
    referee = relay(f"{shlex.quote(sys.executable)} -S game/referee.py")
    landgrab("league", "create", "club", "custom", *referee, *PATIENT, "--replays", "all")
    for name, card in [("low", "$2"), ("high", "${line##* }")]:
        (landgrab.folder / name).mkdir()
        (landgrab.folder / name / "bot.toml").write_text('run = "sh bot"\n')
        source = f"while read -r line; do set -- $line; echo {name}-secret >&2; echo {card}; done"
        (landgrab.folder / name / "bot").write_text(source)
        landgrab("league", "add", "club", name, name)
    inside = Program(landgrab.path, landgrab.folder / "club")
    assert inside.json("league", "run", ".", "--games", 2)["games"] == 2
    landgrab("league", "publish", "club", "-o", "site", "--teams", "teams")

    def secrets(folder):
        pages = "".join(page.read_text() for page in (landgrab.folder / folder).rglob("*.html"))
        return set(re.findall(r"\w+-secret", pages))

    assert secrets("site") == set()
    assert secrets("teams/low") | secrets("teams/high") != set()
    assert secrets("teams/low") <= {"low-secret"}
    assert secrets("teams/high") <= {"high-secret"}
    assert "--no-sandbox" in landgrab.refusal(
        "league", "create", "open", "custom", "--referee", "true"
    )
