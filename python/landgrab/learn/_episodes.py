"""The games of an Env or a VectorEnv: starting them, asking Python opponents, and pickling."""

from __future__ import annotations

import itertools
import os
import traceback
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landgrab import _bots, _checks, _core, notes
from landgrab._core import learn as _engine
from landgrab.learn._setup import Draw, Setup
from landgrab.learn.policy import Observation, PolicyBot, checked_actions

REWARDS = ("score", "lead", "rank")
_PICKLE_VERSION = 1


@dataclass
class _Game:
    draw: Draw
    answers: list[tuple[str, Any]] = field(default_factory=list)
    """The engine's method and argument for each move of a Python opponent, to play it again."""
    functions: dict[int, _bots.Function] = field(default_factory=dict)
    """The Python opponents that have moved, by seat."""


class Episodes:
    def __init__(
        self, setup: Setup, count: int, threads: int, reward: str, replays: _checks.Path | None
    ) -> None:
        if reward not in REWARDS:
            raise _core.InputError(f"reward must be 'score', 'lead' or 'rank', not {reward!r}")
        self.setup = setup
        self._arguments = count, threads, reward, replays and os.path.abspath(replays)
        self._engine = _engine.Episodes(
            setup.game.features, setup.fixture(setup.draw(0)), count, threads, REWARDS.index(reward)
        )
        self._replays = self._arguments[-1]
        self._games: dict[int, _Game] = {}
        self._seen: Observation = {}
        self._is_playable = False
        self.seeds: dict[int, int] = {}
        """Each game's latest seed."""

    def start(self, index: int, seed: int, replay: _checks.Path | None = None) -> dict[str, Any]:
        """Returns the episode's first info. The game begins at the next `show` or `step`."""
        output = self._new_replay(seed) if replay is None else _checks.path_bytes(replay)
        draw = self.setup.draw(seed)
        self._start(index, draw, output)
        return {"seed": seed, "seat": draw.seat}

    def show(self, started: Iterable[int], *, in_place: bool = False) -> Observation:
        """Begins the games that were started. `in_place` updates the last observations."""
        self._is_playable = False
        if in_place:
            waiting = self._engine.resume()
        else:
            self._seen, waiting = self._engine.advance(None)
        self._ask_opponents(waiting)
        for index in started:
            self._engine.take_reward(index)
        return self._seen

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], list[int]]:
        """The last item has the indices of the games that ended."""
        self.check_playable()
        self._seen, waiting = self._engine.advance(actions)
        self._ask_opponents(waiting)
        return self._seen, *self._engine.take_outcomes()

    def check_playable(self) -> None:
        if not self._is_playable:
            raise RuntimeError("no game is going on: call reset()")

    def final_info(self, index: int) -> dict[str, Any]:
        seed, seat, bots, _ = self._games[index].draw
        scores = self._engine.scores(index)[: len(bots)]
        info: dict[str, Any] = {
            "seed": seed,
            "seat": seat,
            "score": scores[seat],
            "rank": 1 + sum(score > scores[seat] for score in scores),
            "opponents": tuple(os.fsdecode(_bots.name_of(it)) for it in bots if it is not None),
        }
        if failure := self._engine.failure(index).decode(errors="replace"):
            info["failure"] = failure
            warnings.warn(f"an episode ended early: {failure}", RuntimeWarning, stacklevel=3)
        return info

    def state(self, index: int) -> Any:
        self._check_started(index)
        return self.setup.game.state_of(self._engine.core(index))

    def render(self, index: int, mode: str) -> Any:
        self._check_started(index)
        return self._engine.render(index, mode == "rgb_array")

    def close(self) -> None:
        """Stops outside bots and closes replays, by putting an unstarted game in each place."""
        for index, game in self._games.items():
            self._engine.start(index, self.setup.fixture(game.draw), game.draw.seat, [], None)
        self._games.clear()
        self._is_playable = False

    def _check_started(self, index: int) -> None:
        if index not in self._games:
            raise RuntimeError("there is no game to show: call reset()")

    def _start(self, index: int, draw: Draw, replay: bytes | None) -> None:
        own_seats = [seat for seat, bot in enumerate(draw.bots) if not _bots.is_named(bot)]
        self._engine.start(index, self.setup.fixture(draw), draw.seat, own_seats, replay)
        self._games[index] = _Game(draw)
        self.seeds[index] = draw.seed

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
                if isinstance(bot, PolicyBot):
                    by_policy.setdefault(bot, []).append(index)
                else:
                    self._ask_function(index, seat)
            for bot, indices in by_policy.items():
                for group in [indices] if bot.batched else indices:
                    self._ask_policy(bot, group)
            waiting = self._engine.resume()
        self._is_playable = True

    def _ask_policy(self, bot: PolicyBot, games: int | list[int]) -> None:
        """The engine has written the policy's observations where the learner's will go."""
        indices = games if isinstance(games, list) else [games]
        shape = self.setup.game.action_shape
        answered = 0
        try:
            actions = bot.policy({name: np.take(it, games, 0) for name, it in self._seen.items()})
            checked = checked_actions(actions, (*np.shape(games), *shape))
            for index, action in zip(indices, checked.reshape(-1, *shape)):
                self._answer(index, "give_action", action.copy())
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
                tuple(game.draw),
                self._engine.actions_taken(index),
                game.answers,
                # A failure such as a timeout need not repeat, and its episode ends anyway.
                None if self._engine.failure(index) else self._engine.scores(index),
            )
            for index, game in self._games.items()
            if self._is_playable
        }
        return _PICKLE_VERSION, self.setup, self._arguments, self.seeds, games

    def __setstate__(self, fields: tuple[Any, ...]) -> None:
        _checks.whole(fields[0], "the version of a pickled environment", 1, _PICKLE_VERSION)
        _, setup, arguments, seeds, games = fields
        Episodes.__init__(self, setup, *arguments)
        self.seeds = seeds
        for index, (draw, actions, answers, scores) in games.items():
            self._start(index, Draw(*draw), None)
            self._play_again(index, actions, iter(answers), scores)
        self._is_playable = bool(games)

    def _play_again(
        self,
        index: int,
        actions: NDArray[np.int16],
        answers: Iterator[tuple[str, Any]],
        scores: list[int] | None,
    ) -> None:
        draw = self._games[index].draw

        def reach_learner() -> bool:
            while (seat := self._engine.advance_one(index)) not in (draw.seat, -1):
                method, argument = next(answers, ("give_failure", "its move was not pickled"))
                if isinstance(draw.bots[seat], type):
                    self._ask_function(index, seat)  # A new Player must see the whole game.
                else:
                    self._answer(index, method, argument)
            return seat == draw.seat

        is_waiting = reach_learner()
        self._engine.take_reward(index)
        for action in actions.reshape(-1, *self.setup.game.action_shape):
            if is_waiting:
                self._engine.give_action(index, action)
                is_waiting = reach_learner()
                self._engine.take_reward(index)
        if scores is not None and self._engine.scores(index) != scores:
            raise _core.InputError(
                f"the pickled game of seed {draw.seed} cannot be restored: an opponent played "
                "differently this time"
            )


def _last_exception() -> str:
    return _checks.text(traceback.format_exc(limit=-3).strip(), "an exception")
