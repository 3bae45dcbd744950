"""One course is played through to its marks, and then every role asks for every address."""

import base64
import gzip
import io
import json
import re
import subprocess
import sys
import time
import zipfile
import zlib
from types import SimpleNamespace

import pytest
from hosting import PROGRAM, Browser, Site, bot, landgrab, until

MARKUP = "<script>alert(1)</script>"
ROSTER = f"ana,Ana Zamora,Ana Zamora\nbo,Bo {MARKUP},Owls\n"
ANYONE = {"visitor", "ana", "bo", "prof"}
MEMBERS = ANYONE - {"visitor"}
STUDENTS = {"ana", "bo"}
STAFF = {"prof"}

# Each route, with its method and the roles that get an answer. All that it names is Ana's.
ROUTES = {
    "": ("GET", ANYONE),
    "sign-in/": ("GET", ANYONE),
    "welcome/<uidb64>/<token>/": ("GET", ANYONE),
    "help/": ("GET", ANYONE),
    "help/<name>/": ("GET", ANYONE),
    "account/": ("GET", STUDENTS),
    "editor/": ("GET", STUDENTS),
    "editor/draft/": ("GET", STUDENTS),
    "editor/files/<source>/": ("GET", {"ana"}),
    "editor/run/": ("POST", STUDENTS),
    "editor/submit/": ("POST", STUDENTS),
    "submissions/": ("GET", STUDENTS),
    "submissions/<number>/again/": ("POST", {"ana"}),
    "submissions/<number>/files.zip": ("GET", {"ana", "prof"}),
    "api/submissions/": ("POST", STUDENTS),
    "api/submissions/<code>/": ("GET", {"ana"}),
    "standings/": ("GET", MEMBERS),
    "games/": ("GET", MEMBERS),
    "games/<int:number>/watch/": ("POST", MEMBERS),
    "games/challenge/": ("POST", STUDENTS),
    "games/compare/": ("POST", STUDENTS),
    "jobs/<code>/": ("GET", {"ana", "prof"}),
    "jobs/<code>/status/": ("GET", {"ana", "prof"}),
    "jobs/<code>/stop/": ("POST", {"ana", "prof"}),
    "jobs/<code>/page/": ("GET", {"ana", "prof"}),
    "jobs/<code>/replay/": ("GET", {"ana", "prof"}),
    "jobs/<code>/review/": ("POST", {"ana"}),
    "marks/": ("GET", STUDENTS),
    "marks/<int:number>/games/": ("GET", MEMBERS),
    "marks/<int:number>/dispute/": ("POST", STUDENTS),
    "staff/": ("GET", STAFF),
    "staff/teams/<int:number>/": ("GET", STAFF),
    "staff/commands/": ("GET", STAFF),
    "staff/commands/<key>/": ("POST", STAFF),
    "staff/marks/": ("GET", STAFF),
    "staff/marks/<int:number>/marks.csv": ("GET", STAFF),
    "staff/marks/<int:number>/release/": ("POST", STAFF),
    "staff/disputes/<int:number>/": ("POST", STAFF),
    "staff/invite/": ("POST", STAFF),
    "staff/visitors/": ("POST", STAFF),
    "staff/queue/<code>/cancel/": ("POST", STAFF),
    "sign-out/": ("POST", MEMBERS),
}

LIST_ROUTES = """
import pathlib, sys
from django.core.management import call_command
from landgrab.site import configuration, course
league = course.Course(sys.argv[1], pathlib.Path(sys.argv[2]))
configuration.configure(league, "http://127.0.0.1/", {})
call_command("makemigrations", check=True, verbosity=0)
from landgrab.site.urls import urlpatterns
for route in urlpatterns:
    print(route.pattern)
"""


def readable(answer):
    """An answer's text, with all that is packed inside it."""
    if answer.body.startswith(b"\x1f\x8b"):
        return gzip.decompress(answer.body).decode()
    if answer.body.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(answer.body))
        return "".join(archive.read(name).decode() for name in archive.namelist())
    # A CSRF token is 64 random letters and digits, which may begin as packed data does.
    pattern = r'"(?![A-Za-z0-9]{64}")((?:H4sI|eJ|eN|eA|eF)[A-Za-z0-9+/]{40,}=*)"'
    packed = re.findall(pattern, answer.text)
    unpacked = (zlib.decompress(base64.b64decode(text), wbits=47) for text in packed)
    return answer.text + "".join(data.decode("latin-1") for data in unpacked)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("privacy"), ROSTER).start("--jobs=2") as site:
        people = site.signed_in() | site.signed_in("--staff=prof")
        ana, bo, prof = people["ana"], people["bo"], people["prof"]
        site.league("deadline", "due", time.strftime("%Y-%m-%d", time.gmtime(time.time() - 3e5)))
        site.league("deadline", "due", "2099-01-01", "--team=Owls")
        for who in ("ana", "bo"):
            files = bot(f"secret-of-{who}")
            people[who].post("editor/draft/", {"files": json.dumps(files), "revision": 0})
            people[who].upload(files, note=f"secret-of-{who}-note {MARKUP}")
            assert "version 1" in people[who].checked()
        run = ana.run(bot("secret-of-ana"))["details"]
        challenge = bo.post("games/challenge/", {"version": "Owls@1", "opponent": "Ana Zamora@1"})
        assert bo.finished(challenge.url)["state"] == "done"
        until(lambda: "Watch " in ana.get("games/").text)
        fields = {
            "--games": 2,
            "--formula": "iif(late_hours > 0, 4137, 9358) / 100",
            "--name": "final",
        }
        fields |= {"--deadline": "due", "--accept-late": 100_000}
        grading = prof.post("staff/commands/grade/", fields)
        assert prof.finished(grading.url)["state"] == "done", prof.get(grading.url).text
        assert "No mark has been released" in ana.get("marks/").text
        assert ana.get("marks/1/games/").status == 404
        prof.post("staff/marks/1/release/", {"release": ""})
        ana.post("marks/1/dispute/", {"text": f"secret-of-ana-dispute {MARKUP}"})
        prof.post("staff/disputes/1/", {"text": "secret-of-ana-answer"})
        people["visitor"] = Browser(site.address)
        yield SimpleNamespace(site=site, people=people, run=run, challenge=challenge.url, **people)


def assert_shows_only(who, answer, folder):
    text = readable(answer)
    assert set(re.findall(r"secret-of-(ana|bo)", text)) <= {who}, answer.url
    marks = {"ana": "41.37", "bo": "93.58"}
    if not answer.url.endswith(("page/", "replay/")):  # Those are full of other numbers.
        assert not any(mark in text for owner, mark in marks.items() if owner != who), answer.url
    assert str(folder) not in text, answer.url


def test_a_shared_game_has_only_the_viewers_output(course):
    for who in ("ana", "bo"):
        person = course.people[who]
        number = re.findall(r"Watch (\d+)", person.get("games/").text)[-1]
        graded = re.search(r'name="game" value="([\d-]+)"', person.get("marks/1/games/").text)[1]
        games = [
            course.challenge,
            person.post(f"games/{number}/watch/").url,
            person.post("marks/1/games/", {"game": graded}).url,
        ]
        for game in games:
            assert person.finished(game)["state"] == "done"
            for part in ("", "status/", "page/", "replay/"):
                answer = person.get(game + part)
                assert_shows_only(who, answer, course.site.folder)
                if part in ("page/", "replay/"):
                    assert f"secret-of-{who}-output" in readable(answer)


def test_a_challenged_team_cannot_stop_the_game(course):
    assert course.ana.post(f"{course.challenge}stop/").status == 403


def test_a_downloaded_replay_can_be_debugged(course, tmp_path):
    (tmp_path / "game.jsonl.gz").write_bytes(course.ana.get(f"{course.challenge}replay/").body)
    (tmp_path / "bot.py").write_text(bot("again")["bot.py"])
    done = landgrab("debug", tmp_path / "game.jsonl.gz", "--seat=1", "--bot", tmp_path / "bot.py")
    assert "again-output" in done.stdout + done.stderr


def test_a_student_sees_one_mark_and_the_answer_to_their_dispute(course):
    assert "93.58" in course.prof.get("staff/marks/1/marks.csv").text
    page = course.ana.get("marks/").text
    assert ">41.37<" in page
    course.prof.post("staff/marks/1/release/")
    page = course.ana.get("marks/").text
    assert re.search("(?s)withdrawn.*secret-of-ana-answer", page)
    assert "41.37" not in page
    assert "secret-of-ana" not in course.bo.get("marks/").text
    course.prof.post("staff/marks/1/release/", {"release": ""})
    assert "The games of Ana Zamora" in course.ana.get("marks/1/games/?team=Owls").text
    assert "The games of Owls" in course.prof.get("marks/1/games/?team=Owls").text
    assert "secret-of-ana-answer" in page


def test_visitors_see_games_once_admitted_and_no_name(course):
    course.prof.post("staff/visitors/", {"admit": ""})
    visitor = course.visitor
    number = re.findall(r"Watch (\d+)", visitor.get("games/").text)[-1]
    game = visitor.post(f"games/{number}/watch/").url
    assert visitor.finished(game)["state"] == "done"
    for path in ("standings/", "games/", game, f"{game}status/", f"{game}page/", f"{game}replay/"):
        text = readable(visitor.get(path))
        assert "Team 1@1" in text or path == game
        assert not re.search("Zamora|Owls|secret-of", text), path
    assert visitor.get(course.run).status == visitor.get(course.challenge).status == 404
    course.prof.post("staff/visitors/")
    assert "/sign-in/" in visitor.get(game).url


def test_a_form_from_another_site_is_refused(course):
    assert course.prof.get("staff/visitors/", b"admit=").status == 403


def test_the_table_knows_every_route_and_the_models_have_their_migrations(course):
    words = [sys.executable, "-c", LIST_ROUTES, PROGRAM, course.site.folder]
    assert sorted(subprocess.check_output(words, text=True).splitlines()) == sorted(ROUTES)


def test_every_route_with_every_role(course):
    tokens = {who: course.people[who].token() for who in STUDENTS}
    receipt = re.search(r"Receipt (\w+)", course.ana.get("submissions/").text)[1]
    number = re.findall(r"Watch (\d+)", course.ana.get("games/").text)[-1]
    for route, (method, admitted) in ROUTES.items():
        parts = {
            "code": receipt if route.startswith("api") else course.run.split("/")[-2],
            "int:number": number if route.startswith("games") else "1",
            "name": "rules",
            "key": "restore",
        }
        path = re.sub(r"<(.*?)>", lambda part, parts=parts: parts.get(part[1], "1"), route)
        for who in ("visitor", "bo", "ana", "prof"):
            person = course.people[who]
            headers = {"Accept": "application/json", "Authorization": f"Bearer {tokens.get(who)}"}
            if route == "api/submissions/":
                answer = person.get(path, b"", headers)
            elif method == "POST":
                answer = person.post(path, headers=headers)
            else:
                answer = person.get(path, headers=headers)
            # An empty form is refused with 400, but only after its sender was admitted.
            expected = (200, 400) if who in admitted else (401, 403, 404)
            assert answer.status in expected, (route, who, answer.text)
            if answer.headers.get_content_type() == "text/html":
                assert MARKUP.encode() not in answer.body, (route, who)
            if who != "prof":
                assert_shows_only(who, answer, course.site.folder)
