"""Many games: tournaments and comparisons, and the results in their databases."""

from __future__ import annotations

import html
import json
import os
import reprlib
import sys
import tempfile
from collections.abc import Mapping, Sequence
from typing import Any

from landgrab import _bots, _checks, _core, _games, _program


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
    bots: Sequence[_checks.Path] | Mapping[str, _checks.Path],
    *,
    games: int,
    out: _checks.Path | None = None,
    position: _checks.Path | None = None,
    progress: bool | None = None,
    **options: object,
) -> Report:
    """Runs `landgrab tournament`. Its other flags are arguments, as in days=[50, 100] or jobs=4.

    The bots are BOT strings or paths, in a list or by name. The progress bar is shown by default in
    a terminal or a notebook. Ctrl-C keeps the finished games in `out`, and the same call resumes.
    """
    if isinstance(bots, Mapping):
        words = [f"{_checks.text(name, 'a name')}={_bot_word(bot)}" for name, bot in bots.items()]
    else:
        words = [_bot_word(bot) for bot in _checks.listed(bots, "the bots")]
    options |= {"games": _checks.whole(games, "games", 1), "from": position}
    return _run(["tournament", _games.find(game).name, *words], out, progress, options)


def compare(
    game: str,
    new: _checks.Path,
    old: _checks.Path,
    *,
    field: Sequence[_checks.Path] = (),
    out: _checks.Path | None = None,
    position: _checks.Path | None = None,
    progress: bool | None = None,
    **options: object,
) -> Report:
    """Runs `landgrab compare`, which plays until it can tell whether `new` is better than `old`.

    Its other flags are arguments, as in max_games=2000, and the rest is as for `tournament`.
    """
    others = [_bot_word(bot) for bot in _checks.listed(field, "the field")]
    options |= {"field": others, "from": position}
    words = ["compare", _games.find(game).name, _bot_word(new), _bot_word(old)]
    return _run(words, out, progress, options)


def read_report(path: _checks.Path) -> dict[str, Any]:
    """What `landgrab report --json` prints: "standings", "head_to_head" and the rest."""
    return dict(json.loads(_core.read_tournament(_checks.existing(path), None)))


def read_table(path: _checks.Path, table: str = "games") -> list[dict[str, Any]]:
    """The rows of one of `landgrab report --table`'s tables, as `pandas.DataFrame` takes them."""
    name = _checks.text(table, "the table")
    return list(json.loads(_core.read_tournament(_checks.existing(path), name)))


def _run(
    words: list[str], out: _checks.Path | None, progress: bool | None, options: dict[str, object]
) -> Report:
    if progress is None:
        progress = sys.stderr.isatty() or "ipykernel" in sys.modules
    folder = None
    if out is None:
        folder = tempfile.TemporaryDirectory(prefix="landgrab-")
        out = os.path.join(folder.name, "games.db")
    path = os.path.abspath(_program.word_from(out))
    flags = _program.flags_from(options | {"out": path, "json": True})
    try:
        return Report(json.loads(_program.run(words + flags, progress)), path, folder)
    except BaseException:
        if folder:
            folder.cleanup()
        raise


def _bot_word(bot: object) -> str:
    if not _bots.is_named(bot):
        raise TypeError(
            f"a bot here is a BOT string or a path, not {reprlib.repr(bot)}. To enter a Python "
            "bot, give the command of a script that ends with landgrab.run_as_program(game, bot)"
        )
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
