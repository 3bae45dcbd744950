"""The routes of `landgrab serve`: limits and refusals. viewer/tests tests its pages."""

import contextlib
import http.client
import json
import os
import re
import shutil
import socket
from pathlib import Path

import pytest
from program import PATIENT, SAMPLES, scores, wait_until

from arena import walker


class Server:
    def __init__(self, greeting):
        port, self.key = re.search(r"http://127\.0\.0\.1:(\d+)/\?key=(\w+)$", greeting).groups()
        self.port = int(port)
        self.cookie = f"landgrab-{port}={self.key}"

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        usual = {"Content-Type": "application/json", "Cookie": self.cookie}
        connection.request(method, path, body, usual | headers)
        response = connection.getresponse()
        self.last_headers = response.headers
        return response.status, response.read().decode()

    def ask(self, name, **question):
        return json.loads(self.request("POST", f"/api/{name}", json.dumps(question))[1])

    def ending(self, **source):
        film, first, news = self.ask("open", **source)["film"], 0, {}
        while not news.keys() & {"ending", "error"}:
            news = self.ask("film", film=film, first=first)
            first += len(news["chapters"])
        return news.get("ending") or news["error"]


@contextlib.contextmanager
def serving(landgrab, *args):
    with landgrab.start("serve", *args, "--port", 0) as process:
        try:
            yield Server(process.stdout.readline().decode())
            assert process.poll() is None
        finally:
            process.kill()


@pytest.fixture
def server(landgrab):
    (landgrab.folder / "served").mkdir()
    with serving(landgrab, "served", "--bot", walker(landgrab, 3)) as started:
        yield started


def test_it_listens_on_loopback_only(server):
    tables = [path.read_text() for path in Path("/proc/net").glob("tcp*")]
    listening = re.findall(rf"(\w+):{server.port:04X} 0+:0000 0A", "".join(tables))
    assert listening == ["0100007F"]


def test_it_answers_only_those_who_have_its_key(landgrab, server):
    with serving(landgrab) as other:
        wrong = [f"landgrab-{server.port}={other.key}", other.cookie, server.cookie[:-1], ""]
    for cookie in wrong:
        for path in ["/", "/?key=", f"/?key={other.key}", "/replay?game=1", "/absent"]:
            assert server.request("GET", path, Cookie=cookie)[0] == 403
            assert "Set-Cookie" not in server.last_headers
        assert server.request("POST", "/api/library", "{}", Cookie=cookie)[0] == 403
    assert server.request("GET", f"/?key={server.key}", Cookie="")[0] == 200
    cookie, *attributes = server.last_headers["Set-Cookie"].split("; ")
    assert "HttpOnly" in attributes
    assert server.request("POST", "/api/library", "{}", Cookie=f"a=b; {cookie}")[0] == 200


def test_the_key_is_not_on_the_browsers_command_line(landgrab):
    ours, theirs = os.openpty()
    env = {"BROWSER": "sh -c 'echo $0 > part; mv part opened'", "TMPDIR": str(landgrab.folder)}
    with landgrab.start("serve", "--port", 0, stdout=theirs, env=env) as process:
        try:
            wait_until((landgrab.folder / "opened").exists)
        finally:
            process.kill()
    address = re.search(r"http://\S+", os.read(ours, 1000).decode())[0]
    page = Path((landgrab.folder / "opened").read_text().strip())
    assert address in page.read_text()
    assert page.parent.stat().st_mode & 0o077 == 0
    os.close(ours)
    os.close(theirs)


def test_it_refuses_foreign_hosts_and_origins(server):
    own = f"localhost:{server.port}"
    assert server.request("POST", "/api/library", "{}", Host=own, Origin=f"http://{own}")[0] == 200
    for headers in [
        {"Host": "example.com"},
        {"Host": f"localhost.example.com:{server.port}"},
        {"Origin": "http://example.com"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
    ]:
        assert server.request("GET", "/", **headers)[0] == 403
        assert server.request("POST", "/api/library", "{}", **headers)[0] == 403
    assert server.request("POST", "/api/library", "{}", **{"Content-Type": "text/plain"})[0] == 415


def test_it_reads_only_inside_its_folder(landgrab, server):
    outside = Path(shutil.copy(SAMPLES / "replay-v1-bttc.jsonl.gz", landgrab.folder / "outside"))
    shutil.copy(outside, landgrab.folder / "served/inside")
    shutil.copy(outside, landgrab.folder / "served-too")
    (landgrab.folder / "served/link").symlink_to(outside)
    (landgrab.folder / "served/up").symlink_to(landgrab.folder)
    assert [file["name"] for file in server.ask("library")["files"]] == ["inside"]
    assert server.ending(file="inside")["game"] == "bttc"
    for name in ["../outside", "../served-too", str(outside), "link", "up/outside", "", "absent"]:
        for call in ["open", "position", "tournament"]:
            assert "no file" in server.ask(call, file=name)["error"]
    assert server.request("GET", "/inside")[0] == 404


def test_it_starts_only_bots_that_are_built_in_or_named(landgrab, server):
    patient = {"turn-ms": 20000, "first-turn-ms": 20000}
    game = server.ask("start", game="bttc", bots=[walker(landgrab, 3), "idle"], options=patient)
    assert [player["score"] for player in server.ending(**game)["players"]] == [4, 1]
    for bot in ["touch started", walker(landgrab, 4), "idle; touch started"]:
        answer = server.ask("start", game="bttc", bots=[bot, "idle"])
        assert "neither built in nor named" in answer["error"]
    assert not (landgrab.folder / "started").exists()


def test_a_database_cannot_make_it_start_a_bot(landgrab, server):
    bots = [walker(landgrab, 4), "idle"]
    landgrab.run("tournament", "bttc", *bots, *PATIENT, "--games", 1, "--out", "served/t.db")
    answer = server.ask("tournament-game", file="t.db", number=0)
    assert "neither built in nor named" in answer["error"]


def test_bad_questions_get_reasons(server):
    assert server.request("POST", "/api/start", "{oops")[0] == 400
    assert "unknown game" in server.ask("start", game="chess")["error"]
    assert "days" in server.ask("start", game="voronoi", options={"days": -1})["error"]
    assert "is gone" in server.ask("open", game=1)["error"]
    assert "not a position" in server.ask("study", position=[])["error"]
    game = server.ask("start", game="bttc", bots=["", "idle"], guest=0)
    assert "not the next" in server.ask("order", turn=2, line="1 1", **game)["error"]
    server.ask("stop", **game)
    wait_until(lambda: not server.ask("library")["games"][0]["live"])


def test_a_request_is_served_up_to_its_limit_and_refused_beyond(server):
    largest = "{}".ljust(16 << 20)
    assert server.request("POST", "/api/library", largest)[0] == 200
    status, reason = server.request("POST", "/api/library", largest + " ")
    assert (status, json.loads(reason)) == (413, {"error": "a request may have 16 MiB"})


def test_it_speaks_the_http_of_other_clients(server):
    assert server.request("HEAD", "/") == (200, "")
    assert server.request("GET", "/", Range="bytes=0-99999999") == server.request("GET", "/")
    assert server.request("POST", "/api/library", iter([b"{", b"}"]))[0] == 200  # In chunks.
    with server.connect() as curl, curl.makefile("rb") as answer:
        curl.sendall(
            f"POST /api/library?key={server.key} HTTP/1.1\r\n".encode()
            + b"Host: localhost\r\nContent-Type: application/json\r\n"
            b"Content-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        assert answer.readline() == b"HTTP/1.1 100 Continue\r\n"
        curl.sendall(b"{}")
        assert b"HTTP/1.1 200 OK" in answer.read()


def test_idle_and_broken_connections_hold_up_no_other(server):
    with server.connect(), server.connect() as broken:
        broken.sendall(b"not a request\r\n\r\n")
        assert broken.recv(12) == b"HTTP/1.1 400"
        assert server.request("GET", "/")[0] == 200


def test_finished_games_make_room_and_running_ones_never_do(server):
    def start_waiting():
        return server.ask("start", game="bttc", bots=["you", "idle"], guest=0)

    first = start_waiting()
    finished = server.ask("start", game="bttc", bots=["idle", "idle"])
    server.ending(**finished)
    wait_until(lambda: not server.ask("library")["games"][0]["live"])
    running = [first] + [start_waiting() for _ in range(11)]
    assert "is gone" in server.ask("open", **finished)["error"]
    assert "12 games are running" in start_waiting()["error"]
    listed = {game["number"] for game in server.ask("library")["games"] if game["live"]}
    assert listed == {game["game"] for game in running}


def test_a_replay_can_be_opened_from_a_later_turn(landgrab, server):
    shutil.copy(SAMPLES / "replay-v1-voronoi.jsonl.gz", landgrab.folder / "served/game")
    film = server.ask("open", **{"file": "game", "from": 7})["film"]
    wait_until(lambda: server.ask("film", film=film, first=0)["chapters"])
    assert server.ask("film", film=film, first=0)["chapters"][0]["rows"][0][0] == 7


def test_a_version_tells_an_overwritten_replay_from_a_copy(landgrab, server):
    def play(*bots):
        landgrab("play", "voronoi", *bots, "--days", 3, "--seed", 1, "--replay", "served/game")

    play("fan", "idle", "idle", "idle")
    version = server.ask("open", file="game")["version"]
    shutil.copy(landgrab.folder / "served/game", landgrab.folder / "served/copy")
    play("wall", "idle", "idle", "idle")
    assert server.ask("position", file="copy", version=version, turn=2)["day"] == 2
    for route in ["open", "position"]:
        assert "overwritten" in server.ask(route, file="game", version=version, turn=2)["error"]


def test_the_library_follows_a_file_that_changes(landgrab, server):
    for seed in [1, 2]:
        game = ["bttc", "nearest", "random", "--seed", seed, "--replay", "served/game"]
        players = landgrab.json("play", *game)["players"]
        [entry] = server.ask("library")["files"]
        assert (entry["seed"], entry["scores"]) == (str(seed), [it["score"] for it in players])
    replay = landgrab.folder / "served/game"
    replay.write_bytes(replay.read_bytes()[:2000])
    [entry] = server.ask("library")["files"]
    assert entry["cut_short"]
    assert "scores" not in entry


def test_a_report_is_unchanged_only_until_its_run_goes_on(landgrab, server):
    run = ["tournament", "bttc", "idle", "random", "--seed", 1, "--out", "served/t.db"]
    landgrab.run(*run, "--games", 2)
    stamp = server.ask("tournament", file="t.db")["stamp"]
    assert server.ask("tournament", file="t.db", stamp=stamp) == {"unchanged": True}
    assert "games" in server.ask("tournament", file="t.db", stamp=stamp, before=1)
    landgrab.run(*run, "--games", 4)
    assert len(server.ask("tournament", file="t.db", stamp=stamp)["games"]) == 4


def test_stop_kills_a_bot_that_hangs(landgrab):
    bot = "sh -c 'echo $$ > pid; exec sleep 600'"
    with serving(landgrab, "--bot", bot, "--start-seconds", 600) as server:
        game = server.ask("start", game="bttc", bots=[bot, "idle"])
        pid = landgrab.folder / "pid"
        wait_until(lambda: pid.exists() and pid.read_text())
        stream = server.ask("open", **game)["film"]
        wait_until(lambda: server.ask("film", film=stream, first=0)["heading"])
        server.ask("stop", **game)
        assert server.ending(**game)["end"] is None
        wait_until(lambda: not Path("/proc", pid.read_text().strip()).exists())


def test_a_league_is_listed_and_its_bots_run_only_if_it_is_named(landgrab, server):
    (landgrab.folder / "stay.py").write_text(
        "input()\nwhile True:\n    [input() for _ in range(23)]\n    print('0 0', flush=True)\n"
    )
    create = ["create", "served/club", "bttc", "--players", 2, "--replays", "none", *PATIENT]
    for call in [
        create,
        ["add", "served/club", "mine", "stay.py"],
        ["add", "served/club", "rival", "nearest"],
        ["run", "served/club", "--games", 2, "--jobs", 1],
    ]:
        assert landgrab.run("league", *call).returncode == 0
    [entry] = server.ask("library")["files"]
    assert (entry["kind"], entry["name"], entry["games"]) == ("league", "club", 2)
    assert entry["players"] == ["mine@1", "rival@1"]
    assert server.ask("league", file="club")["games"] == 2
    assert "no file" in server.ask("league", file="..")["error"]
    assert "--league" in server.ask("league-game", file="club", number=0)["error"]

    with serving(landgrab, "served/club", "--league", "served/club") as trusting:
        assert [file["name"] for file in trusting.ask("library")["files"]] == ["."]
        game = trusting.ask("league-game", file=".", number=0)
        assert scores(trusting.ending(game=game["game"])) == scores(game["recorded"])
    assert "not a league" in landgrab.refusal("serve", "--league", "served")


def test_a_wrong_call_is_refused(landgrab, server):
    assert "cannot listen on port" in landgrab.refusal("serve", "--port", server.port)
    assert "cannot serve" in landgrab.refusal("serve", "absent")
    assert "nosuchbot" in landgrab.refusal("serve", "--bot", "nosuchbot")
