"""One game between any bots."""

from __future__ import annotations

import importlib.util
import json
import os
import reprlib
import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol, Union

from landgrab import _checks, _core, bttc, voronoi
from landgrab.result import Result


class Actor(Protocol):
    def act(self, state: Any, seat: int, /) -> Any: ...


Bot = Union[_checks.Path, Actor, Callable[[Any, int], Any]]

_GAMES: dict[str, tuple[Callable[..., str], Callable[[Any], Any], Callable[[Any], Any]]] = {
    "voronoi": (_core.play_voronoi, voronoi.State._of, voronoi._plain_moves),
    "bttc": (_core.play_bttc, bttc.State._of, bttc._plain_order),
}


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
    start_seconds: int | None = None,
    **options: object,
) -> Result:
    """Plays a game, with the options of `landgrab play`, such as days=200 or turn_ms=1000.

    A bot is a BOT string, a path, a function `(state, seat)` or an object with such a method `act`.
    The last two get a State of their own to change, and return the seat's part of a `step`. What
    they raise ends the game and reaches the caller. They run in this process, so `python` and the
    arguments after it, which are for outside bots, do not apply to them.
    """
    game, _ = _core.game(_checks.text(game, "the game"))
    bots = _checks.listed(bots, "the bots")
    _core.check_player_count(game, len(bots))
    objects = [None if _is_named(bot) else _adapted(bot, game) for bot in bots]
    reads = [_checks.existing(path) for path in _checks.listed(sandbox_read, "sandbox_read")]
    if reads and not sandbox:
        raise _core.InputError("sandbox_read needs sandbox=True")
    launch = _core.Launch(
        _interpreter() if python is None else _checks.path_bytes(python),
        0 if memory_mb is None else _checks.whole(memory_mb, "memory_mb", 1, 10**6),
        bool(sandbox),
        reads,
        None if start_seconds is None else _checks.whole(start_seconds, "start_seconds", 0, 10**6),
    )
    board = None
    if position is not None:
        board = _core.read_position(_checks.existing(position), _checks.option_texts(options))
        if replay is not None and os.path.exists(replay) and os.path.samefile(replay, position):
            raise _core.InputError(f"{replay} is the position, and is not overwritten")
    result = _GAMES[game][0](
        [_name_of(bot) for bot in bots],
        objects + [None] * (voronoi.SEATS - len(bots)),
        _checks.options_json(options),
        _checks.seed_or_drawn(seed),
        board,
        None if replay is None else _checks.path_bytes(replay),
        launch,
    )
    return Result.from_json(json.loads(result))


def bots(game: str) -> list[dict[str, Any]]:
    """The built-in bots and their parameters, as in `landgrab bots --json`."""
    game, _ = _core.game(_checks.text(game, "the game"))
    return list(json.loads(_core.bots())[game])


def _is_named(bot: object) -> bool:
    return isinstance(bot, (str, os.PathLike))


def _name_of(bot: Any) -> bytes:
    if isinstance(bot, str):
        return _checks.path_bytes(bot)
    if isinstance(bot, os.PathLike):
        return _checks.existing(bot)
    return os.fsencode(getattr(bot, "__name__", type(bot).__name__))


def _adapted(bot: Any, game: str) -> Callable[[Any, int], Any]:
    if isinstance(bot, type):
        raise TypeError(f"{bot.__name__} is a class: give an instance, or the path of its file")
    act = getattr(bot, "act", bot)
    if not callable(act):
        raise TypeError(
            "a bot is a BOT string, a path, a function or an object with a method act, "
            f"not {reprlib.repr(bot)}"
        )
    _, wrap_state, unwrap_order = _GAMES[game]
    return lambda core, seat: unwrap_order(act(wrap_state(core), seat))


def _interpreter() -> bytes:
    """This one if class players can run in it, since they may want to import landgrab."""
    suits = "LANDGRAB_PYTHON" not in os.environ and importlib.util.find_spec("shapely")
    return os.fsencode(sys.executable if suits else "")
