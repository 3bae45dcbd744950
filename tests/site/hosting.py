"""A course on a real server, and visitors that speak HTTP to it."""

import csv
import html
import http.cookiejar
import io
import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass

from landgrab import _program

PROGRAM = os.path.abspath(os.environ.get("LANDGRAB") or _program.path())
ENVIRONMENT = {**os.environ, "LANDGRAB_PYTHON": sys.executable}
PASSWORD = "correct horse battery"


def landgrab(*words, check=True, **variables):
    done = subprocess.run(
        [PROGRAM, *map(str, words)], env=ENVIRONMENT | variables, capture_output=True, text=True
    )
    assert not check or done.returncode == 0, done.stderr
    return done


def until(condition, seconds=90):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it did not happen in time"
        time.sleep(0.1)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@dataclass
class Answer:
    status: int
    url: str
    body: bytes
    headers: object

    @property
    def text(self):
        return html.unescape(self.body.decode(errors="replace"))

    @property
    def json(self):
        return json.loads(self.body)


class Browser:
    def __init__(self, address, *handlers, headers=()):
        self.address = address
        self.cookies = http.cookiejar.CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.cookies),
            *handlers,
        )
        self.opener.addheaders = list(dict(headers).items())

    def get(self, path, body=None, headers=()):
        url = urllib.parse.urljoin(self.address, path)
        try:
            response = self.opener.open(
                urllib.request.Request(url, body, dict(headers)), timeout=90
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return Answer(response.status, response.url, response.read(), response.headers)

    def post(self, path, fields=(), uploads=(), headers=()):
        """`uploads` has a field, a file's name and its text for each file."""
        if not any(cookie.name == "csrftoken" for cookie in self.cookies):
            self.get("sign-in/")
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        parts = [
            (f'name="{name}"', value)
            for name, values in dict(fields).items()
            for value in (values if isinstance(values, list) else [values])
        ]
        parts += [(f'name="{field}"; filename="{name}"', text) for field, name, text in uploads]
        body = "".join(
            f"--=border=\r\nContent-Disposition: form-data; {names}\r\n\r\n{value}\r\n"
            for names, value in parts
        )
        headers = {
            "Content-Type": 'multipart/form-data; boundary="=border="',
            "X-CSRFToken": token,
            "Referer": self.address,
            **dict(headers),
        }
        return self.get(path, f"{body}--=border=--\r\n".encode(), headers)

    def accept(self, link):
        form = self.get(link)
        return self.post(form.url, {"new_password1": PASSWORD, "new_password2": PASSWORD})

    def finished(self, job):
        """The last status of the job at this address."""

        def status():
            answer = self.get(f"{job}status/").json
            return answer["state"] in ("done", "failed") and answer

        return until(status)

    def run(self, files, **fields):
        answer = self.post(
            "editor/run/", {"files": json.dumps(files), "opponent": "idle", **fields}
        )
        assert answer.status == 200, answer.text
        return self.finished(answer.json["status"].removesuffix("status/"))

    def upload(self, files, note=""):
        uploads = [("files", name, text) for name, text in files.items()]
        return self.post("submissions/", {"note": note}, uploads)

    def checked(self):
        """The page of submissions, once none waits for its check."""
        return until(lambda: "Checking" not in (text := self.get("submissions/").text) and text)

    def token(self):
        return re.search(r"LANDGRAB_TOKEN=(\S+)", self.post("account/").text)[1]


class Site:
    def __init__(self, folder, roster, game=("bttc",)):
        self.folder = folder / "course"
        self.errors = folder / "errors.txt"
        self.server = None
        landgrab("league", "create", self.folder, *game, "--seed=1", f"--python={sys.executable}")
        (folder / "roster.csv").write_text("id,name,team\n" + roster)
        self.league("roster", folder / "roster.csv")

    def league(self, command, *words):
        return json.loads(landgrab("league", command, self.folder, *words, "--json").stdout)

    def start(self, *flags, port=0):
        with self.errors.open("a") as errors:
            self.server = subprocess.Popen(
                [PROGRAM, "host", self.folder, f"--port={port}", *flags],
                env=ENVIRONMENT,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.address = self.server.stdout.readline().strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", self.address), self.errors.read_text()
        return self

    def stop(self):
        self.server.kill()
        self.server.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.errors.read_text(), self.errors.read_text()

    def links(self, *flags):
        table = landgrab("league", "invite", self.folder, *flags).stdout
        return {row["id"]: row["link"] for row in csv.DictReader(io.StringIO(table))}

    def signed_in(self, *flags):
        browsers = {}
        for who, link in self.links(*flags).items():
            browsers[who] = Browser(self.address)
            assert browsers[who].accept(link).url.endswith(("/editor/", "/staff/"))
        return browsers


def bot(marker):
    """A bot for Back to the Code with the marker in its code, its output and its messages."""
    return {
        "bot.py": f"""import sys
rivals = int(input())
while True:
    for _ in range(22 + rivals):
        input()
    print("{marker}-output", file=sys.stderr, flush=True)
    print("0 0 {marker}-message", flush=True)  # {marker}-code
"""
    }
