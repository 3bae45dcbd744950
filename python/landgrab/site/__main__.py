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
    """The help for these flags is in src/cli/site.cpp."""
    top = Parser(prog="landgrab")
    commands = top.add_subparsers(dest="command", required=True)

    host = commands.add_parser("host")
    host.add_argument("folder", type=Path)
    host.add_argument("--port", type=int, default=8000)
    host.add_argument("--listen", default="127.0.0.1")
    host.add_argument("--url")
    host.add_argument("--user-header")
    host.add_argument("--dask")
    host.add_argument("--codemirror", type=Path)
    host.add_argument("--check", action="store_true")
    host.add_argument("--jobs", type=positive, default=os.cpu_count() or 1)
    host.add_argument("--runs-per-hour", type=positive, default=120)
    host.add_argument("--submissions-per-hour", type=positive, default=30)
    host.add_argument("--upload-mb", type=positive, default=16)

    invite = commands.add_parser("invite")
    invite.add_argument("folder", type=Path)
    invite.add_argument("--out", type=Path)
    invite.add_argument("--url")
    who = invite.add_mutually_exclusive_group()
    who.add_argument("--student")
    who.add_argument("--staff")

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
