"""What `landgrab host`, `landgrab league invite` and `landgrab submit` run."""

from __future__ import annotations

import argparse
import importlib.util
import os
import sys
from pathlib import Path
from typing import NoReturn

from landgrab.site import client
from landgrab.site.errors import Refusal


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}; see --help")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parser() -> Parser:
    top = Parser(prog="landgrab")
    commands = top.add_subparsers(dest="command", required=True)

    host = commands.add_parser("host", description="Run a course's site, checks and games.")
    host.add_argument("folder", metavar="DIR", type=Path, help="the league's folder")
    host.add_argument("--port", type=int, default=8000, help="0 for any free one (default: 8000)")
    host.add_argument(
        "--listen", metavar="ADDRESS", default="127.0.0.1", help="(default: loopback)"
    )
    host.add_argument("--url", help="the address that browsers use, if it is another")
    host.add_argument("--user-header", metavar="NAME", help="the proxy's header with the user's id")
    host.add_argument("--dask", metavar="ADDRESS", help="plays league and graded games there")
    host.add_argument("--codemirror", metavar="FOLDER", type=Path, help="where CodeMirror 5 is")
    host.add_argument("--check", action="store_true", help="runs Django's check --deploy, and ends")
    for flag, default, text in (
        ("--jobs", os.cpu_count() or 1, "games and checks at once"),
        ("--runs-per-hour", 120, "a team's Runs, challenges, comparisons, reviews and replays"),
        ("--submissions-per-hour", 30, "a team's submissions"),
        ("--upload-mb", 16, "the size of a submission"),
    ):
        text += f" (default: {default})"
        host.add_argument(flag, metavar="N", type=positive, default=default, help=text)

    invite = commands.add_parser(
        "invite", prog="landgrab league invite", description="Write links that set a password."
    )
    invite.add_argument("folder", metavar="DIR", type=Path, help="the league's folder")
    invite.add_argument("-o", "--out", metavar="LINKS.csv", type=Path, help="(default: printed)")
    invite.add_argument("--url", help="the site's address (default: where it last ran)")
    who = invite.add_mutually_exclusive_group()
    who.add_argument("--student", metavar="ID", help="one student, whose password and links end")
    who.add_argument("--staff", metavar="NAME", help="the same for a new or known member of staff")

    submit = commands.add_parser("submit")
    submit.add_argument("address", metavar="ADDRESS")
    submit.add_argument("folder", metavar="FOLDER", type=Path)
    return top


def run(arguments: argparse.Namespace) -> None:
    if arguments.command == "submit":
        client.submit(arguments.address, arguments.folder, os.environ.get("LANDGRAB_TOKEN", ""))
        return
    for module in ("django", "markdown_it", "waitress", "whitenoise"):
        if not importlib.util.find_spec(module):
            raise Refusal(f"the site needs {module}: pip install 'landgrab[site]'")
    from landgrab.site import commands

    os.umask(0o077)
    (commands.host if arguments.command == "host" else commands.invite)(arguments)


def main() -> int:
    try:
        run(parser().parse_args())
    except (Refusal, OSError) as error:
        print(f"landgrab: {error}", file=sys.stderr)
        return 2 if isinstance(error, Refusal) else 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
