"""One game between any bots."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

from landgrab import _bots, _checks, _core, _games, notes
from landgrab._bots import Actor, Bot
from landgrab.result import Result

__all__ = ["Actor", "Bot", "bots", "play", "run_as_program"]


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
    bots = _checks.listed(bots, "the bots")
    _core.check_player_count(rules.name, len(bots))
    limits = {"memory_mb": memory_mb, "start_seconds": start_seconds}
    launch, options = _bots.split_launch_options(
        options | limits | {"python": python, "sandbox": sandbox, "sandbox_read": sandbox_read}
    )
    start = None if position is None else _checks.existing(position)
    output = None if replay is None else _checks.path_bytes(replay)
    if start and output and os.path.exists(output) and os.path.samefile(output, start):
        raise _core.InputError(f"{replay} is the position, and is not overwritten")
    fixture = _core.Fixture(rules.engine, _checks.options_json(options), start, launch)
    fixture.seed = _checks.seed_or_drawn(seed)
    fixture.bots = [_bots.name_of(bot) for bot in bots]
    callbacks = [
        None
        if _bots.is_named(bot)
        else _callback(_bots.function_of(bot, rules, fixture, seat), rules)
        for seat, bot in enumerate(bots)
    ]
    result = json.loads(rules.engine.play(fixture, callbacks, output))
    return Result.from_json(result | {"options": json.loads(fixture.options())})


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


def _callback(
    act: _bots.Function, game: _games.Game
) -> Callable[[Any, int], tuple[object, str, list[str], str]]:
    def call(core: Any, seat: int) -> tuple[object, str, list[str], str]:
        order, left = notes._collect(act, game.state_of(core), seat)
        return game.plain_order(order), *left

    return call
