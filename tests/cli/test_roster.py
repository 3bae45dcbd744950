"""What a roster, a list of packages and the published folders promise to staff."""

import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest
from leagues import corner_bot, make, versions
from mock_bots import write
from program import PATIENT

import packaging

ALONE = "id,name,team\nx701,Ana Zamora,\nx702,Bo Quill,No groups\nx703,Bo Quill,n/a\n"


def load(landgrab, text):
    """Returns each id's team."""
    landgrab("league", "roster", "L", write(landgrab.folder / "roster.csv", text))
    return {row["id"]: row["team"] for row in landgrab.json("league", "roster", "L")["students"]}


def hand_in(landgrab, *names, line="pass"):
    for name in names:
        corner_bot(landgrab.folder / "inbox" / name, f"{line}  # {len(name)}")
    assert landgrab.run("league", "collect", "L", "inbox").returncode == 0


def test_a_student_alone_is_not_named_and_keeps_the_bot_when_the_name_is_corrected(landgrab):
    make(landgrab, *PATIENT)
    teams = load(landgrab, ALONE)
    hand_in(landgrab, "zamora_ana", "x702")
    assert set(versions(landgrab)) == {f"{teams['x701']}@1", f"{teams['x702']}@1"}
    assert load(landgrab, ALONE.replace("Ana", "Anna")) == teams
    landgrab("league", "grade", "L", "-o", "marks.csv", "--games", 2, "--format", "students")
    marks = csv.DictReader((landgrab.folder / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["status"] for row in marks] == ["ok", "ok", "no submission"]
    landgrab("league", "publish", "L", "-o", "site", "--teams", "teams", "--replays-mb", 0)
    for folder in "site", f"teams/{teams['x703']}":
        page = (landgrab.folder / folder / "index.html").read_text()
        assert teams["x701"] in page
        assert not re.search("zamora|quill|x70", page, re.IGNORECASE)
    landgrab("league", "void", "L", "Anna Zamora", "--why", "copied")
    assert set(versions(landgrab)) == {f"{teams['x702']}@1"}


def test_a_lone_team_has_a_random_number_and_stays_with_the_id(landgrab):
    make(landgrab)
    roster = "id,name\n" + "".join(f"s{n},Student {n:02}\n" for n in range(30))
    teams = load(landgrab, roster)
    numbers = [int(team.removeprefix("solo-")) for team in teams.values()]
    assert len(set(numbers)) == 30
    assert numbers != sorted(numbers)
    landgrab("league", "rename", "L", teams["s2"], "Owl")
    assert (
        load(landgrab, "id,name,team\nnew,New,\ns1,Student 01,Red\n")["new"] not in teams.values()
    )
    assert load(landgrab, roster) == teams | {"s2": "Owl"}


def test_a_team_from_before_the_roster_becomes_its_students(landgrab):
    make(landgrab, *PATIENT)
    hand_in(landgrab, "Ana Zamora")
    team = load(landgrab, ALONE)["x701"]
    assert team.startswith("solo-")
    assert list(versions(landgrab)) == [f"{team}@1"]
    assert load(landgrab, ALONE)["x701"] == team
    load(landgrab, "id,name,team\nx701,Ana Zamora,Red\n")
    hand_in(landgrab, "Ana Zamora", line="2")
    assert "Red@1" in versions(landgrab)


@pytest.fixture
def site_packages(landgrab):
    """Of the league's interpreter, which has only helper 1.24.0."""
    folder = landgrab.folder / "env"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    site = next(folder.glob("lib/*/site-packages"))
    (site / "helper-1.24.0.dist-info").mkdir()
    make(landgrab, "--python", folder / "bin/python")
    return site


def set_packages(landgrab, text):
    return "league", "set", "L", "--packages", write(landgrab.folder / "requirements.txt", text)


def test_requirements_are_read_as_pip_reads_them(landgrab, site_packages):
    assert "needs pip or packaging" in landgrab.refusal(*set_packages(landgrab, "helper>=1"))
    (site_packages / "packaging").symlink_to(Path(packaging.__file__).parent)
    for text, fault in {
        "helper>=99": "has no 'helper>=99', but 1.24.0",
        "helper~=2.0": "has no",
        "helper==1.24\nother; os_name == 'posix'": 'has no "other',
        "helper[fast]": "extras",
        "helper=1": "cannot check",
        "helper\n-r more.txt": "line 2: '-r'",
        "# Nothing\n": "lists no package",
    }.items():
        assert fault in landgrab.refusal(*set_packages(landgrab, text))
    text = (
        "--index-url https://example.org\r\nHelper >= 1.2, <2 \\\r\n  --hash=sha256:00 \\\r\n"
        '  --hash=sha256:11\r\n  # via x\r\npywin32; sys_platform=="win32"\r\n'
    )
    landgrab(*set_packages(landgrab, text))
    listed = ["Helper>=1.2,<2", 'pywin32; sys_platform=="win32"']
    assert landgrab.json("league", "set", "L")["packages"] == listed
    assert f"--replays failures\n--packages {', '.join(listed)}\n" in landgrab("league", "set", "L")
    assert landgrab.json("league", "set", "L", "--packages", "")["packages"] == []


def test_report_leaves_a_leagues_pages_to_publish(landgrab):
    make(landgrab)
    assert "league publish" in landgrab.refusal("report", "L", "-o", "x.html")


def test_the_public_and_private_folders_cannot_change_places(landgrab):
    make(landgrab, a="idle", b="idle")
    call = ["league", "publish", "L"]
    landgrab(*call, "-o", "site", "--teams", "teams")
    files = sorted(landgrab.folder.glob("[nst]*/**/*"))
    assert "private pages" in landgrab.refusal(*call, "-o", "teams")
    assert "public site" in landgrab.refusal(*call, "-o", "new", "--teams", "site")
    assert sorted(landgrab.folder.glob("[nst]*/**/*")) == files
    landgrab(*call, "-o", "site", "--teams", "teams")
