"""A course, from its roster to its gradebook."""

import csv
import os
import re
import shutil
import tarfile
import zipfile
from collections import Counter

import pytest
from leagues import DATABASE, corner_bot, corner_source, make, running, seats_of, versions
from mock_bots import write
from program import PATIENT, ROOT, SAMPLES, wait_until

from arena import count_games, query, wait_for_games

ROSTER = """id,name,team,section
s1,Ana López,Red,A
s2,Bo Chen,red,A
s3,Cy O'Neil,Team Blue,B
s4,=Di Ray,,B
"""


def make_course(landgrab, roster=ROSTER, **bots):
    make(landgrab, *PATIENT, **bots)
    landgrab("league", "roster", "L", write(landgrab.folder / "roster.csv", roster))


def collect(landgrab, *flags, inbox="inbox"):
    done = landgrab.run("league", "collect", "L", inbox, *flags)
    assert done.returncode == 0, done.stderr
    return done.stderr


def submissions(landgrab):
    rows = landgrab.json("league", "submissions", "L")["submissions"]
    return [(row["name"], row["outcome"], row["version"]) for row in rows]


def submit(landgrab, team, line, time):
    bot = corner_bot(landgrab.folder / "draft", line)
    return landgrab.json("league", "submit", "L", team, bot, "--time", time)


def grade(landgrab, *flags):
    landgrab("league", "grade", "L", "-o", "marks.csv", *flags)
    text = (landgrab.folder / "marks.csv").read_text()
    assert text.startswith("\ufeff")
    return list(csv.DictReader(text[1:].splitlines()))


def code_of(landgrab, label):
    sql = "SELECT bot FROM entrants WHERE label = ?"
    folder = landgrab.folder / "L" / query(landgrab.folder / DATABASE, sql, label)[0][0]
    return {path.name: path.read_text() for path in folder.glob("*.py")}


def test_a_roster_can_be_loaded_again_and_the_changes_are_logged(landgrab):
    make_course(landgrab, RED="idle")
    teams = [row["team"] for row in landgrab.json("league", "roster", "L")["students"]]
    assert teams[:3] == ["RED", "RED", "Team Blue"]
    later = write(
        landgrab.folder / "later.csv", "ID;Name;Team\ns1;Ana López;team blue\ns5;Ed;red\n"
    )
    assert landgrab.json("league", "roster", "L", later, "--why", "week 2")["changes"][:3] == [
        "Ana López (s1) moved from RED to Team Blue",
        "Ed (s5) joined RED",
        "Bo Chen (s2) left RED",
    ]
    assert re.search(r"Ed \(s5\) joined RED +week 2", landgrab("league", "log", "L"))
    assert "line 3 has the id 's1'" in landgrab.refusal(
        "league", "roster", "L", write(later, "id,name\ns1,A\ns1,B\n")
    )
    assert len(landgrab.json("league", "roster", "L")["students"]) == 2


def test_an_unchecked_submission_holds_up_grading_and_the_marked_version_is_told(landgrab):
    make_course(landgrab, "id,name,team\ns1,Ana,red\ns2,Bo,blue\n")
    landgrab("league", "deadline", "L", "final", "2020-01-05T00:00Z")
    for day in 1, 2, 9:
        bot = corner_bot(landgrab.folder / "draft", f"day = {day}")
        landgrab("league", "submit", "L", "red", bot, "--no-check", f"--time=2020-01-0{day}T00:00Z")

    def marked():
        return landgrab.json("league", "deadline", "L")["marked"]

    assert submissions(landgrab) == [("red", "pending", None)] * 3
    assert marked() == {"final": {"blue": None, "red": None}}
    call = ["league", "grade", "L", "--deadline", "final", "-o", "marks.csv"]
    assert "not been checked" in landgrab.refusal(*call)
    assert "no submission 4" in landgrab.refusal("league", "recheck", "L", "--submission", 4)
    landgrab("league", "recheck", "L", "--submission", 2)
    assert [row[1] for row in submissions(landgrab)] == ["accepted", "accepted", "pending"]
    assert marked()["final"]["red"] == "red@2"
    landgrab("league", "retire", "L", "red@2")
    assert marked()["final"]["red"] == "red@1"
    landgrab("league", "void", "L", "red", "--why", "copied")
    assert marked()["final"]["red"] is None


def test_a_running_inbox_takes_settled_submissions_and_leaves_receipts(landgrab):
    make(landgrab, *PATIENT)
    inbox = landgrab.folder / "inbox"
    corner_bot(inbox / "red")
    corner_bot(inbox / "blue", "def broken(:")
    write(inbox / "red.pdf", "A report")
    (inbox / "thief").symlink_to("red")
    with running(landgrab, "--inbox", "inbox", "--settle", 0.2) as (_, log):
        for name in "thief.refused.txt", "blue.refused.txt", "red.receipt.txt":
            wait_until(lambda path=inbox / name: path.exists() and path.read_text())
        refusal = (inbox / "blue.refused.txt").read_text()
        assert re.search(r'bot\.py", line 6.*SyntaxError', refusal, re.DOTALL)
        assert str(landgrab.folder) not in refusal
        assert "Accepted as red@1" in (inbox / "red.receipt.txt").read_text()
        assert "passed over 'red.pdf'" in log.read_text()
        assert "blue: crashed" in landgrab("league", "show", "L")
        corner_bot(inbox / "blue")
        wait_until(lambda: seats_of(landgrab, "blue@1") > 0)
        wait_until(lambda: not (inbox / "blue.refused.txt").exists())
    refused = next(
        row
        for row in landgrab.json("league", "submissions", "L", "BLUE")["submissions"]
        if row["outcome"] == "refused"
    )
    assert "broken" in (landgrab.folder / refused["files"] / "bot.py").read_text()


def test_a_submission_that_keeps_changing_is_not_taken(landgrab):
    make(landgrab, a="idle", b="idle")
    upload = write(corner_bot(landgrab.folder / "inbox/slow") / "weights", "")
    call = ["league", "run", "L", "--games", 1, "--inbox", "inbox", "--settle", 0.5]
    with landgrab.start(*call) as run:
        wait_until(lambda: upload.write_text("more") and run.poll() is not None)
    assert submissions(landgrab) == []


def test_the_newest_wins_and_only_contents_make_a_submission_new(landgrab):
    make(landgrab, *PATIENT)
    inbox = landgrab.folder / "inbox"
    inbox.mkdir()
    with tarfile.open(inbox / "Zoe\u0308.tar.gz", "w:gz") as archive:
        archive.add(corner_bot(landgrab.folder / "old", "'old'"), "project")
    os.utime(inbox / "Zoe\u0308.tar.gz", (1e9, 1e9))
    corner_bot(inbox / "ZO\u00cb", "'new'")
    collect(landgrab)
    assert list(versions(landgrab)) == ["Zo\u00eb@2"]
    assert "'new'" in code_of(landgrab, "Zo\u00eb@2")["bot.py"]
    landgrab("league", "retire", "L", "zoë")
    shutil.copytree(inbox, landgrab.folder / "copy", copy_function=shutil.copyfile)
    (inbox / "ZO\u00cb/bot.py").chmod(0o666)
    assert collect(landgrab) + collect(landgrab, inbox="copy") == ""
    assert versions(landgrab) == {}
    # A team may go back to what it had, and a restored backup does not do that for it.
    shutil.copytree(inbox, landgrab.folder / "backup")
    for line in "'newer'", "'new'", "'newest'":
        corner_bot(inbox / "ZO\u00cb", line)
        collect(landgrab)
    collect(landgrab, inbox="backup")
    assert list(versions(landgrab)) == ["Zo\u00eb@5"]


def test_the_downloads_of_canvas_and_moodle_are_matched_to_the_roster(landgrab):
    make_course(landgrab)
    landgrab("league", "deadline", "L", "final", "2020-01-01T00:00Z")
    with zipfile.ZipFile(landgrab.folder / "submissions.zip", "w") as archive:
        archive.writestr("lópezana_101_9001_bot-2.py", corner_source("import helper"))
        archive.writestr("lópezana_101_9002_helper-1.py", "")
        archive.writestr("lópezana_101_9000_bot.toml", "run = 'bot.py'")
        archive.writestr("lópezana_101_9003_report.pdf", "A report")
        archive.writestr("teamblue_LATE_103_9004_bot.py", corner_source())
        archive.writestr("nobody_104_9005_bot.py", corner_source())
    collect(landgrab, "--deadline", "final", inbox="submissions.zip")
    assert submissions(landgrab) == [
        ("Red", "accepted", 1),
        ("nobody", "refused", None),
        ("Team Blue", "accepted", 1),
    ]
    assert set(code_of(landgrab, "Red@1")) == {"bot.py", "helper.py"}
    write(landgrab.folder / "roster.csv", ROSTER + "s9,No Body,Green,\n")
    landgrab("league", "roster", "L", "roster.csv")
    collect(landgrab, inbox="submissions.zip")
    added = {label: row["added"] for label, row in versions(landgrab).items()}
    assert added["Red@1"] == added["Green@1"] == 1577836800 < added["Team Blue@1"]

    folder = landgrab.folder / "inbox/download/Bo Chen_4711_assignsubmission_file"
    write(folder / "report.pdf", "A report")
    with zipfile.ZipFile(folder / "entry.zip", "w") as archive:
        archive.writestr("bot.py", corner_source("2"))
    write(folder.parent / "Cy ONeil_4712_assignsubmission_file_bot.py", corner_source("3"))
    write(folder.parent / "Bo Chen_4711_assignsubmission_onlinetext/onlinetext.html", "Hi")
    assert "passed over 'Bo Chen_4711_assignsubmission_onlinetext'" in collect(landgrab)
    assert set(versions(landgrab)) == {"Red@2", "Team Blue@2", "Green@1"}


def marked(landgrab, *flags):
    rows = grade(landgrab, "--deadline", "final", "--games", 1, *flags)
    return {row["team"]: (row["version"], row["late_hours"], row["status"]) for row in rows}


def make_late_course(landgrab):
    """Its deadline has passed, and two references make a grading possible."""
    make_course(landgrab, "id,name,team\ns1,Ana,g1\ns2,Bo,g1\ns3,Cy,g2\n")
    for name in "nearest", "idle":
        landgrab("league", "add", "L", name, name, "--reference")
    landgrab("league", "deadline", "L", "final", "2020-01-10T00:00Z")


def times_logged(landgrab):
    log = landgrab.json("league", "log", "L")["log"]
    return [row["why"] for row in log if row["action"] == "time"]


def test_an_entry_that_was_taken_does_not_follow_its_student_to_another_team(landgrab):
    make_late_course(landgrab)
    own = write(landgrab.folder / "inbox/s2.py", corner_source("1"))
    write(landgrab.folder / "inbox/g2.py", corner_source("2"))
    collect(landgrab)
    before = submissions(landgrab)
    roster = write(landgrab.folder / "roster.csv", "id,name,team\ns1,Ana,g1\ns2,Bo,g2\n")
    landgrab("league", "roster", "L", roster)
    collect(landgrab)
    assert submissions(landgrab) == before
    write(own, corner_source("3"))
    assert "added g2@2" in collect(landgrab)


def test_collect_gives_the_deadlines_time_only_to_a_downloads_entries(landgrab):
    make_late_course(landgrab)
    write(landgrab.folder / "inbox/ana_101_9001_bot.py", corner_source())
    write(landgrab.folder / "inbox/g2.py", corner_source())
    said = collect(landgrab, "--deadline", "final", "--why", "Canvas")
    assert re.findall(r"of (\w+) counts as handed in at 2020-01-10", said) == ["g1"]
    assert collect(landgrab, "--deadline", "final") == ""
    assert times_logged(landgrab) == ["Canvas"]
    rows = marked(landgrab)
    assert (rows["g1"][2], rows["g2"][2]) == ("ok", "no valid submission before the deadline")


@pytest.mark.parametrize("entry", ["ana_101_9001_bot.py", "Ana_47_assignsubmission_file/bot.py"])
def test_the_time_of_a_download_decides_no_mark(landgrab, entry):
    make_late_course(landgrab)
    write(landgrab.folder / "inbox" / entry, corner_source())
    write(landgrab.folder / "inbox/cy_LATE_103_9002_bot.py", corner_source())
    collect(landgrab)
    call = ["league", "grade", "L", "-o", "marks.csv", "--deadline", "final"]
    assert "L DOWNLOAD --deadline final" in landgrab.refusal(*call)
    collect(landgrab, "--deadline", "final")
    assert marked(landgrab) == {
        "g1": ("1", "0.0", "ok"),
        "g2": ("", "", "no valid submission before the deadline"),
    }
    assert "'cy_103' of 'g2'" in landgrab.refusal(*call, "--accept-late", 48)
    landgrab("league", "deadline", "L", "final", "2020-01-12T00:00Z", "--team", "g2")
    advice = re.search(r"`landgrab (league submit .*) TIME`", landgrab.refusal(*call))[1]
    landgrab(*advice.split(), "2020-01-11T00:00Z", "--why", "asked")
    assert marked(landgrab)["g2"] == ("1", "0.0", "ok")
    assert times_logged(landgrab) == ["", "asked"]
    assert len(submissions(landgrab)) == 2


@pytest.mark.parametrize(
    "entry", ["g2.pdf", "cy_103_link.html", "Cy_47_assignsubmission_onlinetext/onlinetext.html"]
)
def test_work_that_is_no_code_is_refused_unless_code_is_beside_it(landgrab, entry):
    make_late_course(landgrab)
    inbox = landgrab.folder / "inbox"
    write(inbox / "g1.py", corner_source())
    write(inbox / "g1.pdf", "A report")
    write(inbox / entry, "A report")
    collect(landgrab)
    assert "it is no code" in (inbox / "g2.refused.txt").read_text()
    assert "Accepted" in (inbox / "g1.receipt.txt").read_text()
    assert {row["team"]: row["status"] for row in grade(landgrab, "--games", 1)} == {
        "g1": "ok",
        "g2": "no valid submission: refused",
    }


def test_a_retired_version_is_not_marked_and_the_same_versions_use_the_same_games(landgrab):
    make_late_course(landgrab)
    submit(landgrab, "g1", "1", "2020-01-08T00:00Z")
    submit(landgrab, "g1", "2", "2020-01-09T00:00Z")
    assert len(times_logged(landgrab)) == 2
    assert marked(landgrab) == marked(landgrab, "--accept-late", 48)
    assert os.listdir(landgrab.folder / "L/grades") == ["final"]
    landgrab("league", "retire", "L", "g1@2")
    assert marked(landgrab)["g1"] == ("1", "0.0", "older version: the latest was retired")


def test_an_output_replaces_only_the_commands_own(landgrab):
    export = "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Team\r\nAna,101,u1,al1,A,1\r\n"
    make_course(landgrab, export, a="nearest", b="idle")
    page = write(landgrab.folder / "own.html", "<!doctype html><title>Mine</title>")
    for command, path in ("grade", landgrab.folder / "roster.csv"), ("similar", page):
        before = path.read_bytes()
        assert "not overwritten" in landgrab.refusal("league", command, "L", "-o", path)
        assert path.read_bytes() == before
    (landgrab.folder / "marks.csv").touch()
    for layout in "canvas", "teams":
        grade(landgrab, "--games", 1, "--format", layout)
        landgrab("league", "similar", "L", "-o", "similar.html")
    assert (landgrab.folder / "marks.csv").stat().st_mode & 0o77 == 0


def test_no_submission_replaces_a_reference_or_another_team(landgrab):
    make_course(landgrab)
    landgrab("league", "add", "L", "staff", "nearest", "--reference")
    corner_bot(landgrab.folder / "inbox/Staff")
    with zipfile.ZipFile(landgrab.folder / "inbox/Red.zip", "w") as archive:
        archive.writestr("teamblue_103_9004_bot.py", corner_source())
    assert "reference" in collect(landgrab)
    assert set(versions(landgrab)) == {"staff@1", "Red@1"}


def test_a_refusal_has_all_of_a_builds_output_and_a_late_crash_is_caught(landgrab):
    make(landgrab, *PATIENT)
    built = corner_bot(landgrab.folder / "built")
    write(built / "bot.toml", "run = 'bot.py'\nbuild = 'echo first; seq 500; pwd; exit 1'")
    receipt = landgrab("league", "submit", "L", "a", built)
    assert "first\n    1\n" in receipt
    assert "500" in receipt
    assert str(landgrab.folder) not in receipt
    flag = write(landgrab.folder / "flag", "")
    late = corner_bot(landgrab.folder / "late", f"assert turn < 25 or not os.path.exists('{flag}')")
    assert "crashed in turn 25" in landgrab("league", "submit", "L", "b", late)
    flag.unlink()
    landgrab("league", "recheck", "L", "b")
    assert submissions(landgrab) == [("a", "refused", None), ("b", "accepted", 1)]


def test_a_class_players_refusal_has_its_file_and_line(landgrab):
    make(landgrab, "--days", 2, game="voronoi")
    for source, line in [
        ("class Player:\n  def play(:\n", 2),
        ("class Player:\n  def play(self): pass\n  def __init__(self, **_): 1 / 0\n", 3),
    ]:
        player = write(landgrab.folder / "mine.py", source)
        receipt = landgrab("league", "submit", "L", "a", player)
        assert f'mine.py", line {line}' in receipt
        assert str(landgrab.folder) not in receipt


def test_no_team_can_fill_the_leagues_disk(landgrab):
    make(landgrab, "--team-mb", 1, *PATIENT)
    write(landgrab.folder / "draft/weights", "0" * 600_000)
    outcomes = [submit(landgrab, team, line, "2020-01-01") for team, line in ["a1", "a2", "b3"]]
    assert [row["outcome"] for row in outcomes] == ["accepted", "refused", "accepted"]
    assert "--team-mb" in outcomes[1]["detail"]
    assert outcomes[1]["files"] is None


def test_a_slow_build_holds_up_nobody_and_a_kill_loses_no_submission(landgrab):
    make(landgrab, *PATIENT, a="nearest", b="nearest")
    gate = landgrab.folder / "gate"
    slow = corner_bot(landgrab.folder / "inbox/slow")
    write(slow / "bot.toml", f"run = 'bot.py'\nbuild = 'until [ -e {gate} ]; do sleep 0.1; done'")
    with running(landgrab, "--inbox", "inbox", "--settle", 0):
        wait_until(lambda: submissions(landgrab))
        landgrab("league", "add", "L", "c", "nearest")
        corner_bot(landgrab.folder / "inbox/quick")
        wait_until(lambda: seats_of(landgrab, "quick@1") > 0)
    shutil.rmtree(landgrab.folder / "inbox")
    assert "has not been checked" in landgrab.refusal("league", "grade", "L", "-o", "marks.csv")
    gate.touch()
    landgrab("league", "recheck", "L")
    assert submissions(landgrab) == [("slow", "accepted", 1), ("quick", "accepted", 1)]


def test_a_deadline_takes_each_teams_last_valid_version_before_it(landgrab):
    make_course(landgrab, ROSTER + "s5,Ed,Green\ns6,Flo,Grey\n")
    landgrab("league", "add", "L", "staff", "nearest", "--reference")
    landgrab("league", "deadline", "L", "final", "2020-01-10T18:00-05:00")
    landgrab("league", "deadline", "L", "Final", "2020-01-12T00:00Z", "--team", "team blue")
    submit(landgrab, "s1", "1", "2020-01-10T23:00:01Z")
    submit(landgrab, "Bo Chen", "2", "2020-01-09T00:00Z")
    submit(landgrab, "red", "1 / 0", "2020-01-10T23:00Z")
    submit(landgrab, "Team Blue", "1", "2020-01-11T00:00Z")
    submit(landgrab, "Green", "1", "2020-01-11T01:00Z")
    submit(landgrab, "Grey", "1 / 0", "2020-01-09T00:00Z")
    assert "Red@1" in versions(landgrab)

    def outcome(*flags):
        rows = grade(landgrab, "--deadline", "final", "--games", 1, "--format", "students", *flags)
        return {row["id"]: (row["version"], row["late_hours"], row["status"]) for row in rows}

    assert outcome() == {
        "s1": ("2", "0.0", "older version: the latest submission was refused"),
        "s2": ("2", "0.0", "older version: the latest submission was refused"),
        "s3": ("1", "0.0", "ok"),
        "s4": ("", "0.0", "no submission"),
        "s5": ("", "2.0", "no valid submission before the deadline"),
        "s6": ("", "0.0", "no valid submission: refused"),
    }
    late = outcome("--accept-late", 3)
    assert (late["s1"], late["s5"]) == (("1", "0.01", "late"), ("1", "2.0", "late"))
    assert "no deadline 'x'" in landgrab.refusal(
        "league", "grade", "L", "-o", "m.csv", "--deadline", "x"
    )
    assert "before its deadline" in landgrab.refusal(
        "league", "deadline", "L", "final", "2020-01-01", "--team", "Red"
    )


def test_marks_come_from_a_balanced_tournament_in_the_leagues_variants(landgrab):
    bots = {"a": "fan", "b": "random", "c": "idle", "d": "wall", "gone": "idle"}
    make(landgrab, "--days", "4,8", "--size", 12, game="voronoi", **bots)
    landgrab("league", "retire", "L", "gone")
    rows = grade(landgrab, "--within", 20)
    assert (landgrab.folder / "marks.csv").stat().st_mode & 0o77 == 0
    assert "not overwritten" in landgrab.refusal(
        "league", "grade", "L", "-o", write(landgrab.folder / "bot.py", "pass")
    )
    assert landgrab.json("league", "show", "L")["games"] == 0
    played = landgrab.folder / "L/grades/1/4-players.db"
    line_ups = query(played, "SELECT turns, entrant0, entrant1, entrant2, entrant3 FROM games")
    assert list(Counter(line_ups).values()) == [2] * (2 * 24)
    report = sorted(landgrab.json("report", played)["standings"], key=lambda row: -row["share"])
    assert [(row["name"] + "@1", float(row["mark"])) for row in rows] == [
        (row["bot"], round(100 * row["share"] / report[0]["share"], 2)) for row in report
    ]
    games = landgrab.json("league", "games", "L", "a")["games"]
    mean = next(float(row["mean_score"]) for row in rows if row["team"] == "a")
    assert sum(game["score"] for game in games) / len(games) == pytest.approx(mean)


def test_grading_says_its_plan_first_and_plays_until_the_marks_are_exact_enough(landgrab):
    make(landgrab, a="nearest", b="nearest", c="random")
    said = landgrab("league", "grade", "L", "-o", "marks.csv", "--within", 12).splitlines()
    assert "within 12%" in said[0]
    assert re.match(r"72 games to play.* minute", said[1])
    rows = grade(landgrab, "--within", 12)
    assert int(rows[0]["games"]) > 48
    assert all(float(row["mark"]) - float(row["mark_ci95_low"]) <= 12.01 for row in rows)


def test_a_grading_is_frozen_and_two_at_once_give_the_same_file(landgrab):
    make(landgrab, a="nearest", b="random", c="idle")
    call = ["league", "grade", "L", "--name", "mid", "--games", 450, "--jobs", 1, "-o"]
    played = landgrab.folder / "L/grades/mid/2-players.db"
    with landgrab.start(*call, "marks.csv") as first:
        wait_for_games(played, 10)
        first.kill()
    assert count_games(played) < 450
    landgrab("league", "add", "L", "a", "idle")
    with landgrab.start(*call, "one.csv") as one, landgrab.start(*call, "other.csv") as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert "keeps the versions" in landgrab(
        "league", "grade", "L", "--name", "MID", "-o", "marks.csv"
    )
    files = {(landgrab.folder / f"{name}.csv").read_bytes() for name in ("marks", "one", "other")}
    assert len(files) == 1
    assert b",a,a,1,300," in files.pop()
    assert "frozen with another --games" in landgrab.refusal(*call[:6], 6, "-o", "marks.csv")
    assert {row["name"]: row["version"] for row in grade(landgrab, "--games", 3)}["a"] == "2"


def test_equal_results_share_a_rank_and_exceptions_are_failures(landgrab):
    make(landgrab, "--days", 3, "--size", 12, game="voronoi", a="fan", b="fan", c="fan", d="fan")
    assert {(row["rank"], row["mark"]) for row in grade(landgrab)} == {("1", "100")}
    player = """
        class Player:
            def __init__(self, **_): self.day = 0
            def play(self, **_):
                self.day += 1
                return [(0, 0)] * (1 // (self.day % 2))
    """
    assert landgrab.run("league", "add", "L", "d", write(landgrab.folder / "d.py", player)).stdout
    said = landgrab.run("league", "grade", "L", "-o", "marks.csv", "--games", 4).stdout
    assert re.search(r"d +2 +4 +4 ", said)
    assert "d@2 reported errors" in said


def test_the_formula_and_the_gradebooks_layouts(landgrab):
    canvas = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Team\n    Points Possible,,,,,\n"
        '"López, Ana",101,u1,al1,A,a\n"Chen, Bo",102,u2,bc2,B,b\n=Ray,103,u3,dr3,B,c\n'
    )
    make_course(landgrab, canvas, a="nearest", b="idle")
    formula = "1/2 + 60 + 40 * (result - worst) / (best - worst) - iif(rank >= 2, 10, 0)"
    rows = grade(
        landgrab, "--games", 2, "--formula", formula, "--format", "canvas", "--column", "P4"
    )
    assert [list(row.values()) for row in rows] == [
        ["López, Ana", "101", "u1", "al1", "A", "100.5"],
        ["Chen, Bo", "102", "u2", "bc2", "B", "50.5"],
        ["'=Ray", "103", "u3", "dr3", "B", "0"],
    ]
    assert list(rows[0]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "P4"]
    row = grade(landgrab, "--games", 2, "--format", "moodle")[1]
    assert (row["ID number"], row["landgrab 1"]) == ("102", "50.5")
    assert formula in row["landgrab 1 feedback"]
    for wrong, named in [("score", "variables are"), ("1 +", "whole"), ("1, 2", "one expression")]:
        assert named in landgrab.refusal("league", "grade", "L", "-o", "m.csv", "--formula", wrong)
    # An id that is not Canvas's own must not stand where Canvas would take it for one.
    landgrab("league", "roster", "L", write(landgrab.folder / "r.csv", "id,name,team\n7,Ana,a\n"))
    row = grade(landgrab, "--games", 2, "--format", "canvas")[0]
    assert (row["ID"], row["SIS User ID"]) == ("", "7")


def test_a_void_team_leaves_no_trace_in_the_standings_until_it_is_restored(landgrab):
    make(landgrab, *PATIENT, a="nearest", b="random")
    before = landgrab.json("league", "run", "L", "--games", 20)
    landgrab("league", "add", "L", "cheat", "idle", "--team", "c")
    with_it = landgrab.json("league", "run", "L", "--games", 4, "--jobs", 1)
    assert "--why" in landgrab.refusal("league", "void", "L", "c")
    landgrab("league", "void", "L", "C", "--why", "copied")
    after = landgrab.json("league", "show", "L")
    assert after["games"] == 20
    for one, other in zip(before["standings"], after["standings"], strict=True):
        assert one["rating"] == pytest.approx(other["rating"], abs=0.01)
    for name in "cheat", "c":
        corner_bot(landgrab.folder / "inbox" / name)
    assert collect(landgrab).count("is void") == 2
    row = grade(landgrab, "--games", 2)[-1]
    assert (row["team"], row["status"], row["mark"]) == ("c", "void", "")
    landgrab("league", "restore", "L", "c", "--why", "cleared")
    assert landgrab.json("league", "show", "L")["standings"] == with_it["standings"]
    log = [(row["action"], row["why"]) for row in landgrab.json("league", "log", "L")["log"]]
    assert ("void", "copied") in log
    assert log[-1] == ("restore", "cleared")


def test_rename_and_move_keep_versions_games_and_the_way_from_the_inbox(landgrab):
    make_course(landgrab, red="nearest", other="random")
    landgrab("league", "add", "L", "other", "idle")
    with running(landgrab) as (run, _):
        wait_for_games(landgrab.folder / DATABASE, 1)
        assert landgrab.run("league", "rename", "L", "RED", "Ruby").returncode == 0
        seats = seats_of(landgrab, "Ruby@1")
        wait_until(lambda: seats_of(landgrab, "Ruby@1") > seats > 0)
        assert run.poll() is None
    assert "already" in landgrab.refusal("league", "rename", "L", "other", "ruby")
    landgrab("league", "move", "L", "other", "team blue")
    corner_bot(landgrab.folder / "inbox/red")
    collect(landgrab)
    assert {label: row["team"] for label, row in versions(landgrab, "--all").items()} == {
        "Ruby@1": "Ruby",
        "Ruby@2": "Ruby",
        "other@1": "Team Blue",
        "other@2": "Team Blue",
    }
    assert landgrab.json("league", "roster", "L", "roster.csv")["changes"] == []


def test_similar_finds_a_disguised_copy_and_discounts_the_starter(landgrab):
    starter, first, second = (
        (ROOT / name).read_text()
        for name in ("tests/cli/program.py", "tests/cli/test_dask.py", "tests/cli/test_serve.py")
    )
    disguised = re.sub(r"\b(landgrab|path|folder|args)\b", r"my_\1", first).replace(
        "\n\n", "\n# <b>\n"
    )

    def add(league, name, own, *flags):
        folder = corner_bot(landgrab.folder / name)
        write(folder / "bot.toml", "run = 'bot.py'")
        write(folder / "lib/code.py", starter + own)
        landgrab("league", "add", league, name, folder, *flags)

    make(landgrab, *PATIENT)
    landgrab("league", "create", "old", "bttc", "--no-sandbox", *PATIENT)
    for league, name, own in ("L", "a", first), ("L", "b", disguised), ("L", "c", second):
        add(league, name, own)
    add("old", "z", second)
    add("L", "starter", "", "--reference")
    call = ["league", "similar", "L", "--with", "old", "-o", "page.html", "--export", "sources"]
    pairs = [pair for pair in landgrab.json(*call)["pairs"] if not pair["reference"]]
    assert sorted(pair["teams"] for pair in pairs[:2]) == [["a", "b"], ["c", "old/z"]]
    assert pairs[1]["similarity"] > 0.95
    assert all(pair["similarity"] < 0.2 for pair in pairs[2:])
    assert pairs[0]["passages"][0][0]["lines"][0] >= starter.count("\n") - 5
    page = (landgrab.folder / "page.html").read_text()
    assert "my_landgrab" in page
    assert "# &lt;b>" in page
    assert (landgrab.folder / "sources/teams/b@1/lib_code.py").read_text() == starter + disguised


def test_a_league_of_format_2_opens_whole(landgrab):
    shutil.copytree(SAMPLES / "league-v2", landgrab.folder / "L")
    games = {label: row["games"] for label, row in versions(landgrab).items()}
    assert games == {"blue2@1": 6, "staff@1": 2, "red@1": 4}
    assert submissions(landgrab) == [("red", "accepted", 1), ("red", "refused", None)]
    rows = grade(landgrab, "--name", "final", "--format", "students")
    assert [(row["id"], row["mark"]) for row in rows] == [
        ("s1", "0"),
        ("s2", "100"),
        ("s3", ""),
        ("s4", "0"),
    ]
    assert len(landgrab.json("league", "deadline", "L")["deadlines"]) == 2
    assert "void" in landgrab("league", "log", "L")
    assert "is open until 2100" in landgrab(
        "league", "grade", "L", "--name", "final", "-o", "m.csv"
    )
