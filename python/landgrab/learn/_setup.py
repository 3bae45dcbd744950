"""What an environment is made with, and how a seed chooses an episode from it."""

from __future__ import annotations

import bisect
import copy
import itertools
import os
import reprlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Union

from gymnasium import spaces

from landgrab import _bots, _checks, _core, _games
from landgrab._core.learn import derive_seed
from landgrab.learn import _spaces
from landgrab.learn.policy import PolicyBot

Opponent = Union[_bots.Bot, Sequence[_bots.Bot], Mapping[Any, float], None]
"""A bot; a pool from which each episode draws one, as a list or with weights; or a learner."""
View = Literal["own", "raw"]
_Pool = Union[tuple[Any, ...], dict[Any, float], None]
Seat = Union[int, Literal["random"]]
Positions = Union[_checks.Path, Sequence[_checks.Path], None]

# The engine uses the streams from 0, for the referee and the seats.
_NEXT_SEED, _SEAT, _POSITION, _FIRST_POOL = range(100, 104)


class Draw(NamedTuple):
    """The choices that make one episode."""

    seed: int
    learners: list[int]
    """Their seats, in the order of their rows."""
    bots: list[Any]
    """By seat, with None for a learner."""
    position: int


class Setup:
    def __init__(
        self,
        game: str,
        opponents: Sequence[Opponent],
        seat: Seat,
        position: Positions,
        options: Mapping[str, object],
        view: View = "own",
    ) -> None:
        if view not in ("own", "raw"):
            raise _core.InputError(f"view must be 'own' or 'raw', not {view!r}")
        self.is_own_view = view == "own"
        self.game = _games.find(game)
        self.options = dict(options)
        self.positions = _position_files(position)
        self._prepare()
        self.pools = self._pools_of(opponents)
        if isinstance(seat, str) and seat != "random":
            raise _core.InputError(f"seat must be a number or 'random', not {seat!r}")
        self.seat = seat if seat == "random" else _checks.whole(seat, "seat", 0, len(self.pools))
        self.learners = 1 + self.pools.count(None)

    @classmethod
    def of_seats(
        cls,
        game: str,
        bots: Sequence[Opponent] | None,
        position: Positions,
        options: Mapping[str, object],
        view: View,
    ) -> Setup:
        """From an entry for each seat. By default, the fewest seats allowed all learn."""
        if bots is None:
            bots = [None] * _games.find(game).engine.min_players()
        seats = _checks.listed(bots, "the bots")
        first = next((seat for seat, bot in enumerate(seats) if bot is None), None)
        if first is None:
            raise _core.InputError("every seat has a bot, so none is left for a learner")
        return cls(game, seats[:first] + seats[first + 1 :], first, position, options, view)

    def _prepare(self) -> None:
        launch, options = _bots.split_launch_options(self.options)
        text = _checks.options_json(options)
        self._fixtures = [
            _core.Fixture(self.game.engine, text, it, launch) for it in self.positions
        ]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_fixtures"}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self._prepare()

    @property
    def opponents(self) -> tuple[_Pool, ...]:
        return tuple(map(copy.copy, self.pools))

    def replace_opponents(self, opponents: Sequence[Opponent]) -> None:
        pools = self._pools_of(_checks.listed(opponents, "the opponents", len(self.pools)))
        if [it is None for it in pools] != [it is None for it in self.pools]:
            raise _core.InputError("the seats that learn cannot change: make a new environment")
        self.pools = pools

    def _pools_of(self, opponents: Sequence[Opponent]) -> tuple[_Pool, ...]:
        pools = tuple(map(_pool_of, _checks.listed(opponents, "the opponents")))
        try:
            _core.check_player_count(self.game.name, len(pools) + 1)
        except _core.InputError as error:
            raise _core.InputError(f"{error}, counting the learner and its opponents") from None
        for bot in {id(bot): bot for pool in pools for bot in pool or ()}.values():
            self._check_bot(bot, len(pools) + 1)
        return pools

    def _check_bot(self, bot: Any, seats: int) -> None:
        if _bots.is_named(bot):
            self._fixtures[0].bots = [_bots.name_of(bot)] * seats
            self.game.engine.check(self._fixtures[0])
        elif isinstance(bot, PolicyBot) and bot.game != self.game.name:
            raise _core.InputError(f"{bot!r} cannot play {self.game.name}")
        elif not self.game.is_own_player(bot):
            _bots.plain_function_of(bot)

    def spaces(self) -> tuple[spaces.Dict, spaces.Space[Any]]:
        """New spaces for one observation and one action. Also checks that each position fits."""
        found = []
        for position, path in enumerate(self.positions):
            fixture = self.fixture(self.draw(0)._replace(position=position))
            found.append(self.game.features.spaces(fixture, self.is_own_view))
            if found[-1] != found[0]:
                raise _core.InputError(
                    f"{os.fsdecode(path or '')} has another size of board or of army"
                )
        action, *seen = found[0]
        return spaces.Dict([(it[0], _spaces.box(it)) for it in seen]), _spaces.of_action(action)

    def draw(self, seed: int) -> Draw:
        seats = len(self.pools) + 1
        seat = derive_seed(seed, _SEAT) % seats if self.seat == "random" else int(self.seat)
        bots = [
            _draw_from(pool, derive_seed(seed, _FIRST_POOL + index))
            for index, pool in enumerate(self.pools)
        ]
        bots.insert(seat, None)
        others = [it for it in range(seats) if bots[it] is None and it != seat]
        return Draw(seed, [seat, *others], bots, derive_seed(seed, _POSITION) % len(self.positions))

    def fixture(self, draw: Draw) -> _core.Fixture:
        """It is valid until the next call."""
        fixture = self._fixtures[draw.position]
        fixture.seed = draw.seed
        fixture.bots = list(map(name_of, draw.bots))
        return fixture


def name_of(bot: Any) -> bytes:
    return b"learner" if bot is None else _bots.name_of(bot)


def _pool_of(opponent: Opponent) -> _Pool:
    if opponent is None:
        return None
    if isinstance(opponent, (Mapping, list, tuple)) and not opponent:
        raise _core.InputError("a pool of opponents is empty")
    if not isinstance(opponent, Mapping):
        return tuple(opponent) if isinstance(opponent, (list, tuple)) else (opponent,)
    weights = {bot: _checks.real(it, "a weight", 0, 1e100) for bot, it in opponent.items()}
    if not any(weights.values()):
        raise _core.InputError("every weight of a pool is 0")
    return weights


def _draw_from(pool: _Pool, number: int) -> Any:
    if pool is None:
        return None
    if isinstance(pool, tuple):
        return pool[number % len(pool)]
    ends = list(itertools.accumulate(pool.values()))
    return list(pool)[bisect.bisect(ends, number % 2**48 / 2**48 * ends[-1])]


def seed_after(seed: int) -> int:
    return derive_seed(seed, _NEXT_SEED) % 2**48


def _position_files(position: Positions) -> list[bytes | None]:
    if position is None:
        return [None]
    given = [position] if isinstance(position, (str, os.PathLike)) else position
    files: list[bytes | None] = []
    for path in map(Path, _checks.listed(given, "position")):
        files += map(_checks.existing, sorted(path.glob("*.json")) if path.is_dir() else [path])
    if not files:
        raise _core.InputError(f"there is no .json position file in {reprlib.repr(position)}")
    return files
