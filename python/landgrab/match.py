"""One game between any bots."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from landgrab import _bots, _checks, _core, _games, notes
from landgrab._bots import Actor, Bot
from landgrab.result import Result

__all__ = ["Actor", "Bot", "bots", "play", "run_as_program"]

_Callback = Callable[[Any, int], tuple[object, str, list[str], str]]


def play(
    game: str,
    bots: Sequence[Bot],
    *,
    seed: int | None = None,
    replay: _checks.Path | None = None,
    position: _checks.Path | None = None,
    python: _checks.Path | None = None,
    sandbox: bool = False,
    sandbox_read: Sequence[_checks.Path] = (),
    memory_mb: int | None = None,
    start_seconds: float | None = None,
    **options: object,
) -> Result:
    """Plays a game, with the options of `landgrab play`, such as days=200 or turn_ms=1000.

    A bot is a BOT string, a path, or a Python bot: a function `(state, seat)`, an object with such
    a method `act`, or a class player's `Player` class or object. A function gets a State of its own
    to change, and returns its seat's part of a `step`.

    Python bots run in this process. An exception from one ends the game and reaches the caller.
    `python` and the arguments after it are for outside bots, and do not apply to them.
    """
    rules = _games.find(game)
    limits = {"memory_mb": memory_mb, "start_seconds": start_seconds}
    options |= limits | {"python": python, "sandbox": sandbox, "sandbox_read": sandbox_read}
    fixture, callbacks = _set_up(rules, bots, seed, position, options)
    output = None if replay is None else _checks.path_bytes(replay)
    if position and output and os.path.exists(output) and os.path.samefile(output, position):
        raise _core.InputError(f"{replay} is the position, and is not overwritten")
    return _result_of(rules.engine.play(fixture, callbacks, output), fixture)


def run_as_program(game: str, bot: Actor | _bots.Function) -> None:
    """Plays one game by the game's protocol, on this process's standard input and output.

    A script that ends with this call is an outside bot, which `landgrab tournament` and `landgrab
    league` can run. What the bot prints goes to standard error.
    """
    rules = _games.find(game)
    callback = _callback(_bots.plain_function_of(bot), rules)
    with contextlib.redirect_stdout(sys.stderr):
        rules.engine.play_as_program(callback)


def bots(game: str) -> list[dict[str, Any]]:
    """The built-in bots and their parameters, as in `landgrab bots --json`."""
    return list(json.loads(_core.bots())[_games.find(game).name])


def _set_up(
    rules: _games.Game,
    bots: Sequence[Bot],
    seed: int | None,
    position: _checks.Path | None,
    options: Mapping[str, object],
) -> tuple[_core.Fixture, list[_Callback | None]]:
    """Returns the fixture, and for each seat its Python bot, if it has one."""
    bots = _checks.listed(bots, "the bots")
    _core.check_player_count(rules.name, len(bots))
    launch, options = _bots.split_launch_options(options)
    start = None if position is None else _checks.existing(position)
    fixture = _core.Fixture(rules.engine, _checks.options_json(options), start, launch)
    fixture.seed = _checks.seed_or_drawn(seed)
    fixture.bots = [_bots.name_of(bot) for bot in bots]
    return fixture, [
        None
        if _bots.is_named(bot)
        else _callback(_bots.function_of(bot, rules, fixture, seat), rules)
        for seat, bot in enumerate(bots)
    ]


def _result_of(text: str, fixture: _core.Fixture) -> Result:
    return Result.from_json(json.loads(text) | {"options": json.loads(fixture.options())})


def _callback(act: _bots.Function, game: _games.Game) -> _Callback:
    def call(core: Any, seat: int) -> tuple[object, str, list[str], str]:
        order, left = notes._collect(act, game.state_of(core), seat)
        return game.plain_order(order), *left

    return call
