"""What an environment is made with, and how a seed chooses an episode from it."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Union

from gymnasium import spaces

from landgrab import _bots, _checks, _core, _games
from landgrab._core.learn import derive_seed
from landgrab.learn.policy import PolicyBot

Opponent = Union[_bots.Bot, Sequence[_bots.Bot]]
"""A bot, or a pool of bots from which each episode draws one."""
Seat = Union[int, Literal["random"]]
Positions = Union[_checks.Path, Sequence[_checks.Path], None]

# The engine uses the streams from 0, for the referee and the seats.
_NEXT_SEED, _SEAT, _POSITION, _FIRST_POOL = range(100, 104)


class Draw(NamedTuple):
    """The choices that make one episode."""

    seed: int
    seat: int
    bots: list[Any]
    """By seat, with None for the learner."""
    position: int


class Setup:
    def __init__(
        self,
        game: str,
        opponents: Sequence[Opponent],
        seat: Seat,
        position: Positions,
        options: Mapping[str, object],
    ) -> None:
        self.game = _games.find(game)
        self.options = dict(options)
        self.positions = _position_files(position)
        self._prepare()
        self.pools = self._pools_of(opponents)
        if isinstance(seat, str) and seat != "random":
            raise _core.InputError(f"seat must be a number or 'random', not {seat!r}")
        self.seat = seat if seat == "random" else _checks.whole(seat, "seat", 0, len(self.pools))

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

    def replace_opponents(self, opponents: Sequence[Opponent]) -> None:
        self.pools = self._pools_of(_checks.listed(opponents, "the opponents", len(self.pools)))

    def _pools_of(self, opponents: Sequence[Opponent]) -> tuple[tuple[Any, ...], ...]:
        pools = tuple(
            tuple(pool) if isinstance(pool, (list, tuple)) else (pool,)
            for pool in _checks.listed(opponents, "the opponents")
        )
        try:
            _core.check_player_count(self.game.name, len(pools) + 1)
        except _core.InputError as error:
            raise _core.InputError(f"{error}, counting the learner and its opponents") from None
        if not all(pools):
            raise _core.InputError("a pool of opponents is empty")
        for bot in {id(bot): bot for pool in pools for bot in pool}.values():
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
            found.append(self.game.features.observation_spaces(fixture))
            if found[-1] != found[0]:
                raise _core.InputError(f"{os.fsdecode(path or '')} has another size of board")
        boxes = [
            (name, spaces.Box(dtype.type(low), dtype.type(high), shape, dtype.type))
            for name, dtype, shape, low, high in found[0]
        ]
        _, _, shape, _, high = self.game.features.action_space()
        if not shape:
            return spaces.Dict(boxes), spaces.Discrete(int(high) + 1)
        return spaces.Dict(boxes), spaces.MultiDiscrete([int(high) + 1] * shape[0])

    def draw(self, seed: int) -> Draw:
        seat = (
            derive_seed(seed, _SEAT) % (len(self.pools) + 1) if self.seat == "random" else self.seat
        )
        bots: list[Any] = [
            pool[derive_seed(seed, _FIRST_POOL + index) % len(pool)]
            for index, pool in enumerate(self.pools)
        ]
        bots.insert(int(seat), None)
        return Draw(seed, int(seat), bots, derive_seed(seed, _POSITION) % len(self.positions))

    def fixture(self, draw: Draw) -> _core.Fixture:
        """It is valid until the next call."""
        fixture = self._fixtures[draw.position]
        fixture.seed = draw.seed
        fixture.bots = [b"learner" if bot is None else _bots.name_of(bot) for bot in draw.bots]
        return fixture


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
