"""A league's versions, runs and settings. test_league_site.py has its pages."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import zipfile
from collections import Counter

import pytest
from leagues import DATABASE, corner_bot, make, running, seats_of, versions, walker_folder
from mock_bots import needs_bubblewrap, write
from program import PATIENT, SAMPLES, scores, wait_until

from arena import count_games, query, wait_for_games


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_standings_have_the_promised_keys_best_first(landgrab):
    make(
        landgrab, "--players", "2,3,4", "--start", "same,random", c="idle", b="random", a="nearest"
    )
    assert [row["rating"] for row in versions(landgrab).values()] == [None] * 3
    landgrab("league", "run", "L", "--games", 100)
    shown = landgrab.json("league", "run", "L", "--games", 44)
    assert (shown["game"], shown["games"]) == ("bttc", 144)
    assert [row["name"] for row in shown["standings"]] == ["a", "b", "c"]
    for row in shown["standings"]:
        assert (row["version"], row["active"]) == (1, True)
        assert row["rating_ci95"][0] < row["rating"] < row["rating_ci95"][1]
        assert 0 < row["share_ci95"][0] < row["share"] < row["share_ci95"][1] < 1
    assert sum(row["rating"] for row in shown["standings"]) == pytest.approx(0, abs=1e-6)
    sizes = query(landgrab.folder / DATABASE, "SELECT count(*) FROM seats GROUP BY game")
    assert all(abs(count - 48) <= 4 for count in Counter(sizes).values())


def test_a_version_is_a_copy_that_keeps_its_games_and_plays_by_name(landgrab):
    mine = walker_folder(landgrab.folder / "mine", 3)
    make(landgrab, *PATIENT, mine=mine, rival="idle")
    assert "Unchanged" in landgrab("league", "add", "L", "mine", mine)
    landgrab("league", "run", "L", "--games", 2)
    assert landgrab("league", "add", "L", "mine", walker_folder(mine, 6)) == "Added mine@2\n"
    shutil.rmtree(mine)
    (landgrab.folder / "L").rename(landgrab.folder / "it's moved")
    landgrab("league", "run", "it's moved", "--games", 2)
    stored = landgrab.json("report", "it's moved", "--game", 0)
    assert scores(landgrab.json(*shlex.split(stored["command"])[1:])) == scores(stored)
    (landgrab.folder / "it's moved").rename(landgrab.folder / "L")

    assert list(versions(landgrab)) == ["mine@2", "rival@1"]
    old = versions(landgrab, "--all")["mine@1"]
    assert (old["active"], old["games"]) == (False, 2)
    landgrab("tournament", "bttc", "L/mine@1", "L/mine", "--games", 2, "--out", "t.db", *PATIENT)
    means = query(landgrab.folder / "t.db", "SELECT label, avg(score) FROM seats GROUP BY 1")
    assert means == [("mine@1", 4), ("mine@2", 7)]
    assert "has no 'mine@3'" in landgrab.refusal("compare", "bttc", "L/mine@3", "idle")


def test_keep_retire_and_add_again_decide_who_is_active(landgrab):
    make(landgrab, mine="idle")
    landgrab("league", "add", "L", "mine", "random", "--keep", "--team", "blue")
    assert {label: row["team"] for label, row in versions(landgrab).items()} == {
        "mine@1": "mine",
        "mine@2": "blue",
    }
    landgrab("league", "add", "L", "mine", "random")
    assert sorted(versions(landgrab)) == ["mine@1", "mine@2"]
    played = landgrab.json("play", "bttc", "L/mine@1", "L/mine")
    assert [player["name"] for player in played["players"]] == ["mine@1", "mine@2"]
    assert landgrab("league", "retire", "L", "mine@1") == "Retired mine@1\n"
    assert "two active versions" in landgrab.refusal("league", "run", "L", "--games", 1)
    assert landgrab("league", "retire", "L", "mine") == "Retired mine@2\n"
    assert versions(landgrab) == {}
    landgrab("league", "add", "L", "mine", "random")
    assert list(versions(landgrab)) == ["mine@2"]


def test_a_strong_newcomer_gets_the_games_and_moves_nobody(landgrab):
    make(landgrab, a="random", b="random:back=0.01", c="random:back=0.02")
    before = landgrab.json("league", "run", "L", "--games", 300)["standings"]
    landgrab("league", "add", "L", "new", "nearest")
    landgrab("league", "run", "L", "--games", 60)
    after = versions(landgrab)
    assert (next(iter(after)), after["new@1"]["games"]) == ("new@1", 60)
    for row in before:
        assert after[f"{row['name']}@1"]["rating"] == pytest.approx(row["rating"], abs=15)


def test_versions_come_and_go_during_a_run_and_a_kill_loses_nothing(landgrab):
    make(landgrab, "--days", 1, "--size", 8, game="voronoi", a="idle")
    path = landgrab.folder / DATABASE
    with running(landgrab) as (run, log):
        wait_until(lambda: "waiting for two" in log.read_text())
        landgrab("league", "add", "L", "b", "random")
        wait_for_games(path, 1)
        assert "another landgrab is writing" in landgrab.refusal("league", "run", "L")
        landgrab("league", "add", "L", "c", "fan")
        wait_until(lambda: seats_of(landgrab, "c@1") > 0)
        landgrab("league", "retire", "L", "a")
        landgrab("league", "retire", "L", "b")
        wait_until(lambda: log.read_text().count("waiting for two") == 2)
        assert landgrab.json("league", "show", "L")["running"]
        stored, retired_seats = count_games(path), seats_of(landgrab, "a@1")
        landgrab("league", "add", "L", "d", "random")
        wait_for_games(path, stored + 10)
        run.send_signal(signal.SIGKILL)
    stored = count_games(path)
    assert landgrab.json("league", "run", "L", "--games", 3)["games"] == stored + 3
    assert seats_of(landgrab, "a@1") == retired_seats


def bad_bots(folder):
    with zipfile.ZipFile(folder / "escape.zip", "w") as archive:
        archive.writestr("../player.py", "")
    (walker_folder(folder / "linked", 1) / "secret").symlink_to(folder / "escape.zip")
    (folder / "unbuilt").mkdir()
    (folder / "unbuilt/bot.toml").write_text(
        'run = "./bot"\nbuild = "sh -c \'echo oh no; exit 1\'"'
    )
    (folder / "typo.py").write_text("class Player:\n  def play(:\n")
    raising = "class Player:\n  def __init__(self, **_): pass\n  def play(self, **_): 1 / 0\n"
    (folder / "raising.py").write_text(raising)


@pytest.mark.unsanitized
def test_bad_input_is_refused_by_name_and_changes_nothing(landgrab):
    make(landgrab, "--days", 20, game="voronoi", good="fan")
    bad_bots(landgrab.folder)
    before = contents(landgrab.folder / "L")
    for call, named in [
        (["add", "L", "x", "escape.zip"], "../player.py"),
        (["add", "L", "x", "linked"], "link"),
        (["add", "L", "x", "unbuilt"], "build"),
        (["add", "L", "good", "typo.py"], "SyntaxError"),
        (["add", "L", "x", "raising.py"], "ZeroDivisionError"),
        (["add", "L", "x", "true"], "entry check"),
        (["add", "L", "x", "nonesuch"], "nonesuch"),
        (["add", "L", "x", "fan:reach=no"], "reach"),
        *((["add", "L", name, "fan"], "not allowed") for name in ["a/b", "..", "a@1", "", "=x"]),
        (["add", "L", "x", "fan", "--team", "../up"], "the team '../up' is not allowed"),
        (["retire", "L", "good@2"], "has no 'good@2'"),
        (["create", "L", "bttc"], "a league already"),
        (["create", "linked", "bttc"], "not an empty folder"),
        (["create", "M", "bttc", "--players", "2,5"], "--players must be"),
        (["create", "M", "bttc", "--players", "2,2"], "twice"),
        (["create", "M", "voronoi", "--days", "5,"], "--days must be"),
        (["show", "linked"], "is not a league"),
        (["run", "L", "--inbox", "absent"], "is not a folder"),
        (["run", "L", "--inbox", "."], "holds the league"),
        (["grade", "L", "-o", "marks.csv"], "two active versions"),
        (["grade", "L", "-o", DATABASE], "league.db"),
    ]:
        assert named in landgrab.refusal("league", *call), call
    after = contents(landgrab.folder / "L")
    assert {path: after[path] for path in after if path in before or after[path]} == before
    assert not (landgrab.folder / "M").exists()


def test_each_version_has_a_precomp_folder_of_its_own(landgrab):
    source = (
        "import os\nclass Player:\n"
        "  def __init__(self, precomp_dir, **_):\n"
        "    os.makedirs(f'{precomp_dir}/NAME', exist_ok=True)\n"
        "    assert [it for it in os.listdir(precomp_dir) if it[0] != '.'] == ['NAME']\n"
        "  def play(self, **_): return []\n"
    )
    make(landgrab, "--days", 2, game="voronoi")
    for name in "first", "second":
        (landgrab.folder / "player.py").write_text(
            source.replace("NAME", name).replace("[]\n", "[(0, 0)]\n")
        )
        landgrab.run("league", "add", "L", "mine", "player.py").check_returncode()
    made = [path.name for path in landgrab.folder.glob("L/precomp/mine@*/[!.]*")]
    assert sorted(made) == ["first", "second"]


def test_shares_are_against_todays_field_and_open_ranks_are_shown(landgrab):
    make(landgrab, "--players", "2,3", "--start", "same,random", a="idle", b="idle")
    landgrab("league", "run", "L", "--games", 20)
    for name in "a", "b", "c":
        landgrab("league", "add", "L", name, "nearest")
    landgrab("league", "run", "L", "--games", 150)
    shown = landgrab.json("league", "show", "L", "--by", "players")
    assert [part["part"] for part in shown["parts"]] == ["players=2", "players=3"]
    assert sum(part["games"] for part in shown["parts"]) == 170
    for part, even in zip(shown["parts"], [1 / 2, 1 / 3], strict=True):
        shares = [row["share"] for row in part["standings"]]
        assert sum(shares) / 3 == pytest.approx(even, abs=0.001)
    assert [row["ranks"] for row in shown["standings"]] == [[1, 3]] * 3
    assert all(row["rating"] > 200 for row in shown["standings"])
    text = landgrab("league", "show", "L", "--by", "variant")
    assert "start=same: " in text
    assert "start=random: " in text
    assert "--by must be" in landgrab.refusal("league", "show", "L", "--by", "colour")


def test_a_bots_own_figures_are_averaged_and_split_the_standings(landgrab):
    figure = "print('[PDATA] rivals =', players - 1, file=sys.stderr, flush=True)"
    bot = corner_bot(landgrab.folder / "bot", figure)
    make(landgrab, "--players", "2,3", *PATIENT, mine=bot, b="nearest", c="nearest")
    landgrab("league", "run", "L", "--games", 5, "--jobs", 1)
    shown = landgrab.json("league", "show", "L", "--by", "rivals")
    assert [(part["part"], part["games"]) for part in shown["parts"]] == [
        ("rivals=1", 2),
        ("rivals=2", 3),
    ]
    assert versions(landgrab)["mine@1"]["figures"] == {"rivals": pytest.approx(8 / 5)}


def test_a_changed_built_in_bot_becomes_its_next_version(landgrab):
    make(landgrab, a="nearest", b="random")
    landgrab("league", "run", "L", "--games", 4)
    # As if an earlier release, in which it played differently, had added it.
    query(landgrab.folder / DATABASE, "UPDATE version_details SET revision = 0 WHERE entrant = 0")
    assert "earlier release" in landgrab.refusal("play", "bttc", "L/a@1", "idle")
    done = landgrab.run("league", "run", "L", "--games", 30)
    assert (done.returncode, "a@2 replaces a@1" in done.stderr) == (0, True)
    games = {label: row["games"] for label, row in versions(landgrab, "--all").items()}
    assert games == {"a@1": 4, "a@2": 30, "b@1": 34}
    landgrab("league", "run", "L", "--games", 2)


def test_a_voronoi_league_varies_the_games_of_deterministic_bots(landgrab):
    make(landgrab, "--days", 5, "--size", 20, game="voronoi", a="fan", b="wall")
    landgrab("league", "run", "L", "--games", 24)
    sql = "SELECT count(DISTINCT score0) FROM games"
    assert query(landgrab.folder / DATABASE, sql)[0][0] > 6


@needs_bubblewrap
def test_a_league_is_private_and_confined_unless_told_otherwise(landgrab):
    mark = landgrab.folder / "mark"
    bot = corner_bot(landgrab.folder / "bot", f"os.system('touch {mark} 2>/dev/null')")
    landgrab("league", "create", "L", "bttc", *PATIENT)
    assert (landgrab.folder / "L").stat().st_mode & 0o77 == 0
    landgrab("league", "add", "L", "a", bot)
    landgrab("league", "add", "L", "b", "nearest")
    landgrab("league", "run", "L", "--games", 1)
    landgrab("play", "bttc", "L/a", "nearest", *PATIENT)
    assert not mark.exists()
    for call in ["run", "L", "--games", 1], ["add", "L", "c", bot]:
        done = landgrab.run("league", *call, env={"PATH": "/nowhere"})
        assert done.returncode != 0
        assert "--no-sandbox" in done.stderr
    assert count_games(landgrab.folder / DATABASE) == 1
    landgrab("league", "set", "L", "--no-sandbox")
    assert landgrab.run("league", "run", "L", "--games", 1).returncode == 0
    assert mark.exists()
    assert count_games(landgrab.folder / DATABASE) == 2


def make_interpreter(folder):
    """Returns the interpreter and the file of its one package."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    site = next(folder.glob("lib/*/site-packages"))
    (site / "helper-1.2.dist-info").mkdir()
    return folder / "bin/python", write(site / "helper.py", "")


def test_a_league_keeps_its_interpreter_and_stops_if_that_breaks_a_version(landgrab):
    python, package = make_interpreter(landgrab.folder / "env")
    on_path = {"PATH": f"{python.parent}:{os.environ['PATH']}"}
    landgrab("league", "create", "L", "bttc", "--no-sandbox", *PATIENT, env=on_path)
    landgrab("league", "add", "L", "a", corner_bot(landgrab.folder / "a", "import helper"))
    landgrab("league", "add", "L", "b", "nearest")
    with running(landgrab) as (run, log):
        wait_for_games(landgrab.folder / DATABASE, 1)
        package.unlink()
        assert run.wait(30) == 2
        assert "a@1 passed its entry check, but" in log.read_text()
    done = landgrab.run("league", "grade", "L", "-o", "marks.csv", "--games", 2)
    assert (done.returncode, "No module named" in done.stderr) == (2, True)
    assert versions(landgrab)["a@1"]["failures"] == 0
    package.write_text("")
    landgrab("league", "grade", "L", "-o", "marks.csv", "--games", 2)


def test_a_team_that_imports_another_package_is_told_which_are_there(landgrab):
    python, _ = make_interpreter(landgrab.folder / "env")
    wanted = write(landgrab.folder / "requirements.txt", "# For teams\nHelper==1.3\n")
    call = ["league", "create", "L", "bttc", "--no-sandbox", "--python", python]
    assert "has no 'Helper==1.3'" in landgrab.refusal(*call, "--packages", wanted)
    landgrab(*call, "--packages", write(wanted, "Helper == 1.2  # pinned\r\n"))
    receipt = landgrab(
        "league", "submit", "L", "a", corner_bot(landgrab.folder / "a", "import jax")
    )
    assert "No module named 'jax'" in receipt
    assert "can import: Helper==1.2" in receipt


def test_set_keeps_games_that_compare_and_sets_the_others_apart(landgrab):
    make(landgrab, "--days", 2, "--size", 8, "--replays", "all", game="voronoi", a="fan", b="idle")
    landgrab("league", "run", "L", "--games", 4)
    assert landgrab.json("league", "set", "L", "--replays", "none")["set_apart"] is None
    assert "not an option" in landgrab.refusal("league", "set", "L", "--turn-ms", 5)
    assert "--days must be" in landgrab.refusal("league", "set", "L", "--days", 0)
    path = landgrab.folder / DATABASE
    with running(landgrab) as (run, _):
        wait_for_games(path, 5)
        assert (
            landgrab.run("league", "set", "L", "--days", "3,4", "--why", "longer").returncode == 0
        )
        wait_for_games(path, 8)
        assert run.poll() is None
    assert query(path, "SELECT DISTINCT turns FROM games ORDER BY 1") == [(3,), (4,)]
    earlier = landgrab.folder / "L/earlier/1.db"
    assert query(earlier, "SELECT DISTINCT turns FROM games") == [(2,)]
    assert landgrab.json("report", earlier, "--game", 0)["turns"] == 2
    assert len(list(earlier.parent.glob("1.db.replays/*"))) == 4
    log = [(row["what"], row["why"]) for row in landgrab.json("league", "log", "L")["log"]]
    assert ("--days from 2 to 3,4", "longer") in log


def test_half_a_bot_that_a_kill_left_is_never_played(landgrab):
    make(landgrab, *PATIENT, a=walker_folder(landgrab.folder / "bot", 2))
    stored = next(landgrab.folder.glob("L/bots/*"))
    landgrab("league", "create", "M", "bttc", "--no-sandbox", *PATIENT)
    for left in f"M/bots/{stored.name}", "M/incoming/0/bots/copy":
        write(landgrab.folder / left / "bot.toml", "")
    landgrab("league", "add", "M", "a", "bot")
    assert sorted(path.name for path in landgrab.folder.glob("M/bots/*/*")) == [
        "bot.toml",
        "walk.py",
    ]
    assert not list(landgrab.folder.glob("M/incoming/*"))


@needs_bubblewrap
def test_a_league_of_format_1_opens_and_goes_on(landgrab):
    shutil.copytree(SAMPLES / "league-v1", landgrab.folder / "L")
    path = landgrab.folder / DATABASE
    # The inbox's last outcomes, as that format has them.
    corner_bot(landgrab.folder / "inbox/mine")
    query(path, "INSERT INTO submissions VALUES ('mine', '1-ab', 'mine', 4000000000, '')")
    query(path, "INSERT INTO submissions VALUES ('x.zip', '1-cd', 'x', 1798280505, 'no entry')")
    games = {label: row["games"] for label, row in versions(landgrab, "--all").items()}
    assert games == {"mine@2": 15, "rival@1": 26, "mine@1": 13, "corner@1": 22}
    assert (landgrab.folder / "L").stat().st_mode & 0o77 == 0
    assert landgrab.json("league", "set", "L")["sandbox"]
    landgrab("league", "add", "L", "new", "L/corner@1")
    shown = landgrab.json("league", "run", "L", "--games", 6, "--inbox", "inbox", "--settle", 0)
    assert shown["games"] == 36
    assert [row["failures"] for row in shown["standings"]] == [0] * 4
    assert [row["reason"] for row in shown["refusals"]] == ["no entry"]
    assert "mine@2" in versions(landgrab)
    query(path, "UPDATE settings SET value = '3' WHERE name = 'league'")
    assert "upgrade it" in landgrab.refusal("league", "show", "L")
