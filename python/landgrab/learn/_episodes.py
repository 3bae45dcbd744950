"""The games of any environment: starting them, asking Python opponents, and pickling."""

from __future__ import annotations

import itertools
import os
import secrets
import traceback
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from landgrab import _bots, _checks, _core, notes
from landgrab._core import learn as _engine
from landgrab.learn._setup import Draw, Setup, name_of, seed_after
from landgrab.learn.policy import Observation, PolicyBot, checked_actions

Reward = Literal["score", "lead", "rank"]
Info = dict[str, Any]

RENDER_MODES = ("ansi", "rgb_array")
_REWARDS = ("score", "lead", "rank")
_PICKLE_VERSION = 2


@dataclass
class _Game:
    draw: Draw
    answers: list[tuple[str, Any]] = field(default_factory=list)
    """The engine's method and argument for each move of a Python opponent, to play it again."""
    functions: dict[int, _bots.Function] = field(default_factory=dict)
    """The Python opponents that have moved, by seat."""


class Episodes:
    def __init__(
        self,
        setup: Setup,
        count: int = 1,
        threads: int = 1,
        reward: Reward = "score",
        replays: _checks.Path | None = None,
        restarts: bool = False,
    ) -> None:
        """With `restarts`, the engine starts a game again, with `count` added to its seed."""
        if reward not in _REWARDS:
            raise _core.InputError(f"reward must be 'score', 'lead' or 'rank', not {reward!r}")
        self.setup = setup
        self._count = count
        self._replays = replays and os.path.abspath(replays)
        self._arguments = count, threads, reward, self._replays, restarts
        self._engine = _engine.Batch(
            setup.game.features,
            setup.fixture(setup.draw(0)),
            setup.is_own_view,
            count,
            setup.learners,
            threads,
            _REWARDS.index(reward),
            restarts,
        )
        self.rewards, self.ended = self._engine.outcome_views()
        """By learner and by game. Each step overwrites them."""
        self.seen: Observation = {}
        self._games: dict[int, _Game] = {}
        self._is_playable = False
        self._last_seeds: dict[int, int] = {}
        """For each game that the user has ever seeded."""

    def start(self, index: int, seed: int | None, replay: _checks.Path | None = None) -> list[Info]:
        """Returns each learner's first info. The game begins at the next `show` or `step`."""
        if seed is None and index not in self._last_seeds:
            seed = drawn_seed()
        else:
            seed = self._last_seeds[index] = (
                seed_after(self._last_seeds[index]) if seed is None else seed
            )
        output = self._new_replay(seed) if replay is None else _checks.path_bytes(replay)
        draw = self.setup.draw(seed)
        self._set_up(index, draw, output)
        return [{"seed": seed, "seat": seat} for seat in draw.learners]

    def start_all(self, seed: int) -> None:
        """Starts game i on `seed` + i. It is quick, and only for a setup that draws nothing."""
        if not self._games:
            draw = self.setup.draw(0)
            for index in range(self._count):
                self._set_up(index, draw, None)
        self._engine.restart_all(seed)

    def show(self, *, in_place: bool = False, copies: bool = True) -> Observation:
        """Begins the games that were started. `in_place` updates the last observations."""
        self._is_playable = False
        if in_place:
            waiting = self._engine.resume()
        else:
            self.seen, waiting = self._engine.step(None, copies)
        self._ask_opponents(waiting)
        return self.seen

    def step(self, actions: NDArray[Any], copies: bool = True) -> Observation:
        self.check_playable()
        seen, waiting = self._engine.step(actions, copies)
        self.seen = seen
        if waiting:
            self._ask_opponents(waiting)
        return seen

    def check_playable(self) -> None:
        if not self._is_playable:
            raise RuntimeError("no game is going on: call reset()")

    def ended_games(self) -> list[int]:
        return self._engine.ended_games()

    def is_over(self, index: int) -> bool:
        """Whether the game has ended by its rules, and not because an opponent failed."""
        return self._engine.is_over(index)

    def seats(self, index: int) -> list[int]:
        self._check_started(index)
        return self._games[index].draw.learners

    def final_infos(self, index: int) -> list[Info]:
        seed, learners, bots, _ = self._games[index].draw
        scores = self._engine.scores(index)[: len(bots)]
        names = tuple(os.fsdecode(name_of(bot)) for bot in bots)
        failure = self._engine.failure(index).decode(errors="replace")
        if failure:
            warnings.warn(f"an episode ended early: {failure}", RuntimeWarning, stacklevel=3)
        return [
            {
                "seed": seed,
                "seat": seat,
                "score": scores[seat],
                "rank": 1 + sum(score > scores[seat] for score in scores),
                "opponents": names[:seat] + names[seat + 1 :],
            }
            | ({"failure": failure} if failure else {})
            for seat in learners
        ]

    def state(self, index: int) -> Any:
        self._check_started(index)
        return self.setup.game.state_of(self._engine.core(index))

    def render(self, index: int, mode: str) -> Any:
        self._check_started(index)
        return self._engine.render(index, mode == "rgb_array")

    def close(self) -> None:
        """Stops outside bots and closes replays, by putting an unstarted game in each place."""
        self._engine.restart_all(0)
        self._games.clear()
        self._is_playable = False

    def _check_started(self, index: int) -> None:
        if index not in self._games:
            raise RuntimeError("there is no game to show: call reset()")

    def _set_up(self, index: int, draw: Draw, replay: bytes | None) -> None:
        own_seats = [seat for seat, bot in enumerate(draw.bots) if not _bots.is_named(bot)]
        self._engine.set_up(index, self.setup.fixture(draw), draw.learners, own_seats, replay)
        self._games[index] = _Game(draw)

    def _new_replay(self, seed: int) -> bytes | None:
        """Creates a file whose name no other episode or environment has taken."""
        if not self._replays:
            return None
        os.makedirs(self._replays, exist_ok=True)
        for copy in itertools.count(1):
            path = os.path.join(self._replays, f"{seed}{f'-{copy}' if copy > 1 else ''}.jsonl.gz")
            try:
                open(path, "x").close()
            except FileExistsError:
                continue
            break
        return os.fsencode(path)

    def _ask_opponents(self, waiting: list[tuple[int, int]]) -> None:
        # Ctrl-C may leave a game in the middle of a turn, from which only reset() can go on.
        self._is_playable = False
        while waiting:
            by_policy: dict[PolicyBot, list[int]] = {}
            for index, seat in waiting:
                bot = self._games[index].draw.bots[seat]
                if isinstance(bot, PolicyBot) and self.setup.is_own_view:
                    by_policy.setdefault(bot, []).append(index)
                else:
                    self._ask_function(index, seat)
            for bot, indices in by_policy.items():
                for group in [indices] if bot.batched else indices:
                    self._ask_policy(bot, group)
            waiting = self._engine.resume()
        self._is_playable = True

    def _ask_policy(self, bot: PolicyBot, games: int | list[int]) -> None:
        """The engine has written the policy's observations where the first learner's will go."""
        indices = games if isinstance(games, list) else [games]
        shape = self.setup.game.action_shape
        answered = 0
        try:
            rows = np.multiply(games, self.setup.learners)
            actions = bot.policy({name: np.take(it, rows, 0) for name, it in self.seen.items()})
            checked = checked_actions(actions, (*np.shape(games), *shape))
            for index, action in zip(indices, checked.reshape(-1, *shape)):
                self._answer(index, "give_action", np.array(action))
                answered += 1
        except Exception:
            for index in indices[answered:]:
                self._answer(index, "give_failure", _last_exception())

    def _ask_function(self, index: int, seat: int) -> None:
        game, rules = self._games[index], self.setup.game
        try:
            if seat not in game.functions:
                fixture = self.setup.fixture(game.draw)
                game.functions[seat] = _bots.function_of(game.draw.bots[seat], rules, fixture, seat)
            order, left = notes._collect(game.functions[seat], self.state(index), seat)
            plain = rules.plain_order(order)
            # The bot may reuse its array.
            plain = plain.copy() if isinstance(plain, np.ndarray) else plain
            self._answer(index, "give_order", (plain, *left))
        except Exception:
            self._answer(index, "give_failure", _last_exception())

    def _answer(self, index: int, method: str, argument: Any) -> None:
        getattr(self._engine, method)(index, argument)
        self._games[index].answers.append((method, argument))

    # A pickle holds each game's draw and moves. Loading it plays them again, which also gives the
    # built-in and outside opponents their memory back.

    def __getstate__(self) -> tuple[Any, ...]:
        games = {
            index: (
                (self._engine.seed(index), *game.draw[1:]),
                self._engine.history(index),
                game.answers,
                # A failure such as a timeout need not repeat, and its episode ends anyway.
                None if self._engine.failure(index) else self._engine.scores(index),
            )
            for index, game in self._games.items()
            if self._is_playable
        }
        return _PICKLE_VERSION, self.setup, self._arguments, self._last_seeds, games

    def __setstate__(self, fields: tuple[Any, ...]) -> None:
        if fields[0] != _PICKLE_VERSION:
            raise _core.InputError("this environment was pickled by another release of landgrab")
        _, setup, arguments, last_seeds, games = fields
        Episodes.__init__(self, setup, *arguments)
        self._last_seeds = last_seeds
        if games:
            self._play_again(games)

    def _play_again(self, games: Mapping[int, tuple[Any, bytes, list[Any], Any]]) -> None:
        for index, (draw, *_) in games.items():
            self._set_up(index, Draw(*draw), None)
        self._engine.step(None, False)
        for index, (_, history, *_) in games.items():
            self._engine.repeat(index, history)
        answers = {index: iter(game[2]) for index, game in games.items()}
        self.seen, waiting = self._engine.step(None, True)
        while waiting:
            for index, seat in waiting:
                answer = next(answers[index], ("give_failure", "its move was not pickled"))
                if isinstance(self._games[index].draw.bots[seat], type):
                    self._ask_function(index, seat)  # A new Player must see the whole game.
                else:
                    self._answer(index, *answer)
            waiting = self._engine.resume()
        for index, (draw, _, _, scores) in games.items():
            if scores is not None and self._engine.scores(index) != scores:
                raise _core.InputError(
                    f"the pickled game of seed {draw[0]} cannot be restored: an opponent played "
                    "differently this time"
                )
        self._is_playable = True


def drawn_seed() -> int:
    """From the system, and not from a generator that copies of an environment would share."""
    return secrets.randbits(48)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise _core.InputError(f"render_mode must be 'ansi', 'rgb_array' or None, not {mode!r}")
    return mode


def reset_option(options: Mapping[str, Any] | None, name: str) -> Any:
    """The value of the one option that a `reset` knows."""
    if options is not None and not isinstance(options, Mapping):
        raise TypeError(f"reset's options must be a dict, not a {type(options).__name__}")
    for given in options or ():
        if given != name:
            raise _core.InputError(
                f"reset has no option {given!r}, only {name!r}: the constructor takes the game's"
            )
    return options.get(name) if options else None


def _last_exception() -> str:
    return _checks.text(traceback.format_exc(limit=-3).strip(), "an exception")
