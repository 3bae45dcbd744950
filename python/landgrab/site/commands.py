"""`landgrab host` and `landgrab league invite`."""

from __future__ import annotations

import argparse
import contextlib
import fcntl
import os
import shutil
import signal
import socket
import sys
from urllib.parse import urlsplit

import waitress
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application

from landgrab import _program
from landgrab.site.client import is_loopback
from landgrab.site.configuration import checked_url, configure
from landgrab.site.course import Course
from landgrab.site.errors import Refusal


def open_course(arguments: argparse.Namespace) -> Course:
    if not shutil.which("setpriv"):
        raise Refusal("the site needs Linux, and setpriv from the package util-linux")
    program = os.environ.get("LANDGRAB_PROGRAM") or _program.path()
    return Course(os.path.abspath(program), arguments.folder)


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise Refusal(f"cannot listen on port {port} of {address}: {error}") from None


def host(arguments: argparse.Namespace) -> None:
    course = open_course(arguments)
    if course.game == "custom":
        raise Refusal("the site hosts the built-in games, and this league has a referee of its own")
    if not course.settings["sandbox"]:
        raise Refusal("students' bots must be confined: run `landgrab league set DIR --sandbox`")
    if not arguments.url and not is_loopback(arguments.listen):
        raise Refusal("--listen needs --url, the address that browsers use")
    url = checked_url(arguments.url) if arguments.url else None
    if arguments.check:
        configure(course, url or "http://127.0.0.1/", arguments)
        call_command("check", deploy=True)
        return
    if arguments.dask and os.path.exists(arguments.dask):
        arguments.dask = os.path.abspath(arguments.dask)

    listener = listen(arguments.listen, arguments.port)
    name = f"[{arguments.listen}]" if ":" in arguments.listen else arguments.listen
    local = f"http://{name}:{listener.getsockname()[1]}/"
    url = url or local
    configure(course, url, arguments)
    from landgrab.site.scheduler import Scheduler  # Models load only once Django is configured.

    with (settings.SITE_FOLDER / "host.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refusal(f"another `landgrab host` is running in {arguments.folder}") from None
        (settings.SITE_FOLDER / "url").write_text(url)
        if not settings.HAS_CODEMIRROR:
            print("landgrab: the editor is a plain text box; see --codemirror", file=sys.stderr)
        server = waitress.create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            connection_limit=900,
            asyncore_use_poll=True,
            max_request_body_size=(arguments.upload_mb + 8) << 20,
            url_scheme=urlsplit(url).scheme,
            url_prefix=urlsplit(url).path.rstrip("/"),
        )
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        Scheduler(course, arguments.jobs, arguments.dask).start()
        print(local, flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.run()


def invite(arguments: argparse.Namespace) -> None:
    course = open_course(arguments)
    last = course.folder / "site/url"
    url = arguments.url or (last.read_text() if last.exists() else "http://127.0.0.1:8000/")
    out = arguments.out
    if out and out.exists() and out.stat().st_size and not is_links_file(out.read_bytes()):
        raise Refusal(f"{out} is not a file of links, and is not overwritten")
    configure(course, checked_url(url), arguments)
    from landgrab.site import accounts

    course.refresh()
    accounts.follow_roster()
    table = accounts.invitations(student=arguments.student, staff=arguments.staff)
    if out:
        out.write_text(table, "utf-8-sig")
    else:
        print(table, end="")


def is_links_file(contents: bytes) -> bool:
    return contents.decode("utf-8-sig", "replace").startswith("id,name,team,link")
