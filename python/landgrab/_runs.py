"""Plays tournaments and comparisons in this process, since the program cannot call Python bots."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from landgrab import _bots, _checks, _core, _games, _program, match

Entrant = tuple[str, Any]
"""A name, which may be empty, and a bot."""

_STAND_IN = "in-process"
_PREFIX = f"{_STAND_IN}:entrant="
_MOST_GAMES = 10**9


def play(
    command: str,
    game: _games.Game,
    entrants: Sequence[Entrant],
    path: str,
    shows_progress: bool,
    flags: Mapping[str, Any],
) -> str:
    """Returns what the command prints with --json. `flags` are its flags, as arguments."""
    flags = {name: it for name, it in flags.items() if it is not None and it is not False}
    for name in flags.keys() & {"dask", "dask_timeout", "pin", "jobs"}:
        if (name, flags.pop(name)) != ("jobs", 1):
            raise _core.InputError(f"{name} does not apply: Python bots play one game at a time")
    if os.path.exists(path) and os.path.getsize(path):
        raise _core.InputError(
            f"{path} exists, and a run with a Python bot cannot be resumed, since nothing tells "
            "whether that bot has changed: give another out"
        )
    names, words = zip(*(_entry(game, number, *it) for number, it in enumerate(entrants)))
    bar, shown_at = _program.ProgressBar(), 0.0

    def make_bot(word: str, fixture: _core.Fixture, seat: int) -> Any:
        bot = entrants[int(word.removeprefix(_PREFIX))][1]
        return match._callback(_bots.function_of(bot, game, fixture, seat), game)

    def on_progress(done: int, total: int, note: str) -> None:
        nonlocal shown_at
        if shows_progress and time.monotonic() > shown_at + 0.2:
            shown_at = time.monotonic()
            bar.show(done, total, f"{done}/{total} games{'; ' if note else ''}{note}")

    run = _core.Run(game.engine, make_bot, on_progress)
    run.names, run.path = names, os.fsencode(path)
    try:
        if command == "tournament":
            games = _checks.whole(flags.pop("games"), "games", 1, _MOST_GAMES)
            leaders = int(bool(flags.pop("gauntlet", False)))
            if "leaders" in flags:
                leaders = _checks.whole(flags.pop("leaders"), "leaders", 1, len(words))
            _set_shared_flags(run, flags, most_player_counts=1)
            return run.tournament(words, games, leaders)
        measure, margin, most = (flags.pop(it, None) for it in ("measure", "margin", "max_games"))
        _set_shared_flags(run, flags, most_player_counts=3)
        return run.compare(
            words,
            None if measure is None else _index_of(measure, "measure", ("score", "rank")),
            None if margin is None else _checks.real(margin, "margin", 0, 1e12),
            None if most is None else _checks.whole(most, "max_games", 1, _MOST_GAMES),
        )
    finally:
        bar.replace()


def _entry(game: _games.Game, number: int, name: str, bot: Any) -> tuple[str, bytes]:
    """The entrant's name and its BOT string."""
    if _bots.is_named(bot):
        if _bots.name_of(bot).lower().split(b":")[0] == _STAND_IN.encode():
            raise _core.InputError(f"{bot!r} is a reserved name: write ./{bot}")
        return name, _bots.name_of(bot)
    if not game.is_own_player(bot):
        _bots.plain_function_of(bot)
    # A name has only these letters, so <lambda> becomes lambda.
    own_name = re.sub(r"[^\w.@+-]+", "_", os.fsdecode(_bots.name_of(bot))).strip("_")
    return name or own_name or "bot", f"{_PREFIX}{number}".encode()


def _set_shared_flags(run: _core.Run, flags: dict[str, Any], most_player_counts: int) -> None:
    """The flags that are left over are the game's options."""
    run.seed = _checks.seed_or_drawn(flags.pop("seed", None))
    if "from" in flags:
        run.position = _checks.existing(flags.pop("from"))
    counts = {_checks.whole(it, "players", 2, 4) for it in _values(flags.pop("players", ()))}
    if len(counts) > most_player_counts:
        raise _core.InputError("players must be one number")
    run.players = sorted(counts)
    run.replays = _index_of(
        flags.pop("replays", "failures"), "replays", ("none", "failures", "all")
    )
    clocks: dict[str, list[str]] = {}
    for clock in _values(flags.pop("clock", ())):
        name, colon, setting = _checks.text(clock, "a clock").rpartition(":")
        if not colon:
            raise _core.InputError(f"clock must be NAME:OPTION=VALUE, not {clock!r}")
        clocks.setdefault(name, []).append(setting)
    run.clocks = {name: ",".join(settings) for name, settings in clocks.items()}
    run.launch, rest = _bots.split_launch_options(flags)
    run.lists = _checks.option_texts(
        {name: ",".join(map(str, _values(value))) for name, value in rest.items()}
    )


def _values(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _index_of(value: Any, what: str, choices: tuple[str, ...]) -> int:
    if value not in choices:
        raise _core.InputError(f"{what} must be one of {choices}, not {value!r}")
    return choices.index(value)
