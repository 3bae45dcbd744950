"""Many games: tournaments and comparisons, and the results in their databases."""

from __future__ import annotations

import html
import json
import os
import sys
import tempfile
from collections.abc import Mapping, Sequence
from typing import Any

from landgrab import _bots, _checks, _core, _games, _program, _runs
from landgrab._bots import Bot


class Report(dict[str, Any]):
    """What the command prints with `--json`, with each key also as an attribute.

    It prints as the command's text, and a notebook shows its standings as a table.
    """

    def __init__(
        self, fields: Mapping[str, Any], path: str, folder: tempfile.TemporaryDirectory[str] | None
    ) -> None:
        super().__init__(fields)
        self.path = path
        """The database. Without `out` it is a temporary file, which lasts as long as the report."""
        self._folder = folder
        self._text = _program.run(["report", path]).rstrip()

    def table(self, name: str = "games") -> list[dict[str, Any]]:
        """The rows of one of `landgrab report --table`'s tables, for `pandas.DataFrame`."""
        return read_table(self.path, name)

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        raise AttributeError(f"the report has no {name!r}: its keys are {list(self)}")

    def __getstate__(self) -> dict[str, Any]:
        """A copy does not own the temporary folder."""
        return vars(self) | {"_folder": None}

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        text = f"<pre>{html.escape(self._text)}</pre>"
        if not self.get("standings"):
            return text
        columns = list(self["standings"][0])
        rows = [[f"<th>{name}</th>" for name in columns]] + [
            [f"<td>{html.escape(_cell_text(row.get(name)))}</td>" for name in columns]
            for row in self["standings"]
        ]
        table = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
        return f"<table>{table}</table><details><summary>Full report</summary>{text}</details>"


def tournament(
    game: str,
    bots: Sequence[Bot] | Mapping[str, Bot],
    *,
    games: int,
    out: _checks.Path | None = None,
    position: _checks.Path | None = None,
    progress: bool | None = None,
    **options: object,
) -> Report:
    """Runs `landgrab tournament`. Its other flags are arguments, as in days=[50, 100] or jobs=4.

    The bots are those of `landgrab.play`, in a list or by name. By default, a progress bar is shown
    in a terminal or a notebook. Ctrl-C keeps the finished games in `out`, and the same call
    resumes. With a Python bot, games are played one at a time in this process, and never resumed.
    """
    if isinstance(bots, Mapping):
        entrants = [(_checks.text(name, "a name"), bot) for name, bot in bots.items()]
    else:
        entrants = [("", bot) for bot in _checks.listed(bots, "the bots")]
    options |= {"games": _checks.whole(games, "games", 1), "from": position}
    return _run("tournament", game, entrants, out, progress, options)


def compare(
    game: str,
    new: Bot,
    old: Bot,
    *,
    field: Sequence[Bot] = (),
    out: _checks.Path | None = None,
    position: _checks.Path | None = None,
    progress: bool | None = None,
    **options: object,
) -> Report:
    """Runs `landgrab compare`, which plays until it can tell whether `new` is better than `old`.

    Its other flags are arguments, as in max_games=2000, and the rest is as for `tournament`.
    """
    entrants = [("", bot) for bot in (new, old, *_checks.listed(field, "the field"))]
    return _run("compare", game, entrants, out, progress, options | {"from": position})


def read_report(path: _checks.Path) -> dict[str, Any]:
    """What `landgrab report --json` prints: "standings", "head_to_head" and the rest."""
    return dict(json.loads(_core.read_tournament(_checks.existing(path), None)))


def read_table(path: _checks.Path, table: str = "games") -> list[dict[str, Any]]:
    """The rows of one of `landgrab report --table`'s tables, as `pandas.DataFrame` takes them."""
    name = _checks.text(table, "the table")
    return list(json.loads(_core.read_tournament(_checks.existing(path), name)))


def _run(
    command: str,
    game: str,
    entrants: list[_runs.Entrant],
    out: _checks.Path | None,
    progress: bool | None,
    options: dict[str, object],
) -> Report:
    rules = _games.find(game)
    if progress is None:
        progress = sys.stderr.isatty() or "ipykernel" in sys.modules
    folder = None
    if out is None:
        folder = tempfile.TemporaryDirectory(prefix="landgrab-")
        out = os.path.join(folder.name, "games.db")
    path = os.path.abspath(_program.word_from(out))
    try:
        if all(_bots.is_named(bot) for _, bot in entrants):
            words = [f"{name}{'=' if name else ''}{_bot_word(bot)}" for name, bot in entrants]
            if command == "compare":
                words, options = words[:2], options | {"field": words[2:]}
            flags = _program.flags_from(options | {"out": path, "json": True})
            printed = _program.run([command, rules.name, *words, *flags], progress)
        else:
            printed = _runs.play(command, rules, entrants, path, progress, options)
        return Report(json.loads(printed), path, folder)
    except BaseException:
        if folder:
            folder.cleanup()
        raise


def _bot_word(bot: object) -> str:
    word = os.fsdecode(_bots.name_of(bot))
    if word.startswith("-"):
        raise _core.InputError(f"a BOT string cannot start with '-': write ./{word}")
    return word


def _cell_text(value: object) -> str:
    if isinstance(value, list):
        return " to ".join(map(_cell_text, value))
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) < 10 else f"{value:.1f}"
    return "" if value is None else str(value)
