"""A league's versions, runs and marks. test_league_site.py has its pages."""

import contextlib
import csv
import shlex
import shutil
import signal
import sys
import zipfile
from collections import Counter

import pytest
from program import PATIENT, SAMPLES, scores, wait_until

from arena import WALKER, count_games, query, wait_for_games

DATABASE = "L/league.db"


def make(landgrab, *flags, game="bttc", **bots):
    landgrab("league", "create", "L", game, "--seed", 1, *flags)
    for name, bot in bots.items():
        landgrab("league", "add", "L", name, bot)


def versions(landgrab, *flags):
    rows = landgrab.json("league", "show", "L", *flags)["standings"]
    return {f"{row['name']}@{row['version']}": row for row in rows}


def walker_folder(path, steps, source=WALKER):
    path.mkdir(parents=True, exist_ok=True)
    (path / "walk.py").write_text(source)
    (path / "bot.toml").write_text(f'run = "{sys.executable} -S walk.py {steps} 0"')
    return path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@contextlib.contextmanager
def running(landgrab, *flags):
    log = landgrab.folder / "log"
    call = ["league", "run", "L", "--jobs", 1, *flags]
    with log.open("w") as file, landgrab.start(*call, stderr=file) as run:
        try:
            yield run, log
        finally:
            run.kill()


def seats_of(landgrab, label):
    sql = "SELECT count(*) FROM seats WHERE label = ?"
    return query(landgrab.folder / DATABASE, sql, label)[0][0]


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


def test_the_inbox_takes_settled_submissions_and_tells_of_refusals(landgrab):
    make(landgrab, *PATIENT)
    inbox = landgrab.folder / "inbox"
    walker_folder(inbox / "red", 2)
    walker_folder(inbox / "blue", 2, source="def broken(:")
    (inbox / "empty").mkdir()
    (inbox / "thief").symlink_to("red")
    with running(landgrab, "--inbox", "inbox", "--settle", 0.3) as (_, log):
        wait_until(lambda: "waiting for two" in log.read_text())
        wait_until((inbox / "thief.refused.txt").exists)
        assert "SyntaxError" in (inbox / "blue.refused.txt").read_text()
        assert "blue: crashed" in landgrab("league", "show", "L")
        walker_folder(landgrab.folder / "draft", 4)
        shutil.make_archive(landgrab.folder / "red", "zip", landgrab.folder, "draft")
        (landgrab.folder / "red.zip").rename(inbox / "red.zip")
        wait_until(lambda: "added red@2" in log.read_text())
        walker_folder(inbox / "blue", 2)
        wait_until(lambda: seats_of(landgrab, "blue@1") > 0)
        wait_until(lambda: not (inbox / "blue.refused.txt").exists())
    landgrab("league", "retire", "L", "red")
    landgrab("league", "run", "L", "--games", 0, "--inbox", "inbox", "--settle", 0)
    assert list(versions(landgrab)) == ["blue@1"]
    assert set(versions(landgrab, "--all")) == {"red@1", "red@2", "blue@1"}


def test_a_submission_that_keeps_changing_is_not_taken(landgrab):
    make(landgrab, a="idle", b="idle")
    upload = walker_folder(landgrab.folder / "inbox/slow", 2) / "weights"
    call = ["league", "run", "L", "--games", 1, "--inbox", "inbox", "--settle", 0.5]
    upload.write_text("")
    with landgrab.start(*call) as run:
        wait_until(lambda: upload.write_text("more") and run.poll() is not None)
    assert set(versions(landgrab)) == {"a@1", "b@1"}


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
    assert contents(landgrab.folder / "L") == before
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


def test_marks_come_from_a_fresh_balanced_tournament(landgrab):
    bots = {"a": "fan", "b": "random", "c": "idle", "d": "wall", "gone": "idle"}
    make(landgrab, "--days", "4,8", "--size", 12, game="voronoi", **bots)
    landgrab("league", "retire", "L", "gone")
    for _ in range(2):
        landgrab("league", "grade", "L", "-o", "marks.csv")
    (landgrab.folder / "bot.py").write_text("pass")
    assert "not overwritten" in landgrab.refusal("league", "grade", "L", "-o", "bot.py")
    assert landgrab.json("league", "show", "L")["games"] == 0
    first, second = (landgrab.folder / f"L/grades/{number}/4-players.db" for number in (1, 2))
    line_ups = query(second, "SELECT variant, entrant0, entrant1, entrant2, entrant3 FROM games")
    assert list(Counter(line_ups).values()) == [2] * (2 * 24)
    assert not set(query(first, "SELECT seed FROM games")) & set(
        query(second, "SELECT seed FROM games")
    )
    with (landgrab.folder / "marks.csv").open() as file:
        marks = [(row["name"], row["games"], float(row["share"])) for row in csv.DictReader(file)]
    expected = [
        (row["bot"].removesuffix("@1"), "96", pytest.approx(row["share"]))
        for row in landgrab.json("report", second)["standings"]
    ]
    assert marks == sorted(expected, key=lambda row: -row[2].expected)


def test_a_voronoi_league_without_lists_is_graded_on_the_class_grid(landgrab):
    make(landgrab, game="voronoi", a="idle", b="idle")
    call = ["league", "grade", "L", "-o", "marks.csv", "--grid", "days=1,2", "--games", 1]
    assert "opponents only nearly" in landgrab.run(*call).stderr
    spawns = "SELECT DISTINCT options ->> 'spawn' FROM games JOIN variants ON variant = id"
    played = query(landgrab.folder / "L/grades/1/4-players.db", spawns)
    assert sorted(played) == [(1,), (2,), (5,), (10,), (20,)]


def test_a_league_of_format_1_opens_and_goes_on(landgrab):
    shutil.copytree(SAMPLES / "league-v1", landgrab.folder / "L")
    games = {label: row["games"] for label, row in versions(landgrab, "--all").items()}
    assert games == {"mine@2": 15, "rival@1": 26, "mine@1": 13, "corner@1": 22}
    landgrab("league", "add", "L", "new", "L/corner@1")
    shown = landgrab.json("league", "run", "L", "--games", 6)
    assert shown["games"] == 36
    assert [row["failures"] for row in shown["standings"]] == [0] * 4
    query(landgrab.folder / DATABASE, "UPDATE settings SET value = '2' WHERE name = 'league'")
    assert "upgrade it" in landgrab.refusal("league", "show", "L")
