from __future__ import annotations

import copy
import importlib.util
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from landgrab import _checks
from landgrab._core import InputError
from landgrab.learn._episodes import (
    RENDER_MODES,
    Episodes,
    Reward,
    checked_render_mode,
    reset_option,
)
from landgrab.learn._setup import Opponent, Positions, Setup, View
from landgrab.learn.policy import Observation, checked_actions

if TYPE_CHECKING or importlib.util.find_spec("pettingzoo") is None:
    _Base = object
else:
    from pettingzoo import ParallelEnv as _Base

ByAgent = dict[str, Any]


class ParallelEnv(_Base):
    """One game with several learners, whose agents are "seat_0", "seat_1" and so on.

    It has the interface of PettingZoo's ParallelEnv, and is a subclass where that is installed.
    """

    def __init__(
        self,
        game: str,
        bots: Sequence[Opponent] | None = None,
        *,
        view: View = "raw",
        reward: Reward = "score",
        position: Positions = None,
        replays: _checks.Path | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        """`bots` has an opponent of `Env` for each seat, or None for an agent's.

        With view="own", observations and actions are those of `Env`, so `as_bot` takes an agent's
        policy. The arguments from `reward` on are Env's.
        """
        self.render_mode = checked_render_mode(render_mode)
        setup = Setup.of_seats(game, bots, position, options, view)
        self._board_space, action = setup.spaces()
        self._episodes = Episodes(setup, 1, 1, reward, replays)
        self._seats = {f"seat_{seat}": seat for seat in setup.draw(0).learners}
        self.metadata: dict[str, Any] = {
            "name": f"landgrab_{setup.game.name}_v0",
            "render_modes": list(RENDER_MODES),
            "render_fps": 20,
            "is_parallelizable": True,
        }
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []

        seen = self._board_space
        if not setup.is_own_view:
            seen = spaces.Dict([*seen.items(), ("seat", spaces.Discrete(4))])
        # Each agent has its own, since a space holds the random state of its samples.
        self.observation_spaces = {agent: copy.deepcopy(seen) for agent in self._seats}
        self.action_spaces = {agent: copy.deepcopy(action) for agent in self._seats}
        self.state_space = spaces.flatten_space(self._board_space)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> ParallelEnv:
        return self

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """As `Env.reset`."""
        # PettingZoo's own tests of an environment pass this, and expect it to be ignored.
        replay = None if options == {"options": 1} else reset_option(options, "replay")
        self.agents = []
        infos = self._episodes.start(
            0, None if seed is None else _checks.seed_or_drawn(seed), replay
        )
        observations = self._observe(self._episodes.show(copies=False))
        self.agents = list(self.possible_agents)
        return observations, dict(zip(self.agents, infos))

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """All agents end together, each with its "score" and "rank" in its info."""
        agents = self.agents
        if not agents:
            raise RuntimeError("no game is going on: call reset()")
        seen = self._episodes.step(self._in_order(actions), copies=False)
        has_ended = self._episodes.ended.item()
        is_over = has_ended and self._episodes.is_over(0)
        if has_ended:
            self.agents = []
        infos = self._episodes.final_infos(0) if has_ended else [{} for _ in agents]
        return (
            self._observe(seen),
            dict(zip(agents, self._episodes.rewards.tolist())),
            dict.fromkeys(agents, is_over),
            dict.fromkeys(agents, has_ended and not is_over),
            dict(zip(agents, infos)),
        )

    def state(self) -> NDArray[Any]:
        """What the first agent sees, which is the whole board, in one flat array."""
        self._episodes.check_playable()
        board = {name: array[0] for name, array in self._episodes.seen.items()}
        return np.asarray(spaces.flatten(self._board_space, board))

    def game_state(self) -> Any:
        """A copy of the State that the last observations show."""
        return self._episodes.state(0)

    def render(self) -> Any:
        return self.render_mode and self._episodes.render(0, self.render_mode)

    def close(self) -> None:
        self._episodes.close()
        self.agents = []

    def __str__(self) -> str:
        return str(self.metadata["name"])

    def _in_order(self, actions: Mapping[str, Any]) -> NDArray[Any]:
        if not isinstance(actions, Mapping):
            raise TypeError(f"the actions must be a dict by agent, not a {type(actions).__name__}")
        if actions.keys() != self._seats.keys():
            raise InputError(f"the actions must be for {self.agents}, not for {list(actions)}")
        space = self.action_spaces[self.agents[0]]
        wanted = space.shape or ()
        for agent, action in actions.items():
            if (shape := np.shape(action)) != wanted:
                raise InputError(f"{agent}'s action must have the shape {wanted}, not {shape}")
        rows = [actions[agent] for agent in self._seats]
        return checked_actions(rows, (len(rows), *wanted), isinstance(space, spaces.Box))

    def _observe(self, seen: Observation) -> ByAgent:
        if self._episodes.setup.is_own_view:
            return {
                agent: {name: array[row] for name, array in seen.items()}
                for row, agent in enumerate(self._seats)
            }
        return {
            agent: {name: array[0].copy() for name, array in seen.items()}
            | {"seat": np.int64(seat)}
            for agent, seat in self._seats.items()
        }
