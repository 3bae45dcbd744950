from __future__ import annotations

import copy
import importlib.util
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from landgrab._core import InputError
from landgrab.learn.batch import BatchEnv, Observations
from landgrab.learn.env import RENDER_MODES, checked_render_mode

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
        bots: Sequence[str | None] | None = None,
        *,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        """`bots` has a built-in bot for each seat, or None for an agent's."""
        self.render_mode = checked_render_mode(render_mode)
        self._batch = BatchEnv(game, 1, bots, copy=False, **options)
        self._seats = {f"seat_{seat}": seat for seat in self._batch.learners}
        self.metadata: dict[str, Any] = {
            "name": f"landgrab_{self._batch.game}_v0",
            "render_modes": list(RENDER_MODES),
            "render_fps": 20,
            "is_parallelizable": True,
        }
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []

        board = self._batch.single_observation_space
        seen = spaces.Dict([*board.items(), ("seat", spaces.Discrete(4))])
        action = self._batch.single_action_space
        # Each agent has its own, since a space holds the random state of its samples.
        self.observation_spaces = {agent: copy.deepcopy(seen) for agent in self._seats}
        self.action_spaces = {agent: copy.deepcopy(action) for agent in self._seats}
        self.state_space = spaces.flatten_space(board)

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
        """Ignores `options`. The game's options fix the spaces, so the constructor takes them."""
        observations = self._observe(self._batch.reset(seed))
        self.agents = list(self.possible_agents)
        return observations, {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """All agents end together, each with its "score" and "rank" in its info."""
        agents = self.agents
        if not agents:
            raise RuntimeError("no game is going on: call reset()")
        seen, rewards, ended = self._batch.step([self._in_order(actions)])
        infos: ByAgent = {agent: {} for agent in agents}
        if ended[0]:
            self.agents = []
            scores = seen["scores"][0]
            for agent, seat in self._seats.items():
                rank = 1 + int(np.sum(scores > scores[seat]))
                infos[agent] = {"score": int(scores[seat]), "rank": rank}
        return (
            self._observe(seen),
            dict(zip(agents, rewards[0].tolist())),
            dict.fromkeys(agents, bool(ended[0])),
            dict.fromkeys(agents, False),
            infos,
        )

    def state(self) -> NDArray[Any]:
        """What all agents see, in one flat array."""
        board = {name: array[0] for name, array in self._batch._observe().items()}
        return np.asarray(spaces.flatten(self._batch.single_observation_space, board))

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return self._batch.render(0, "rgb_array")
        return self._batch.render() if self.render_mode else None

    def close(self) -> None:
        """Does nothing, since the environment holds only memory."""

    def __str__(self) -> str:
        return str(self.metadata["name"])

    def _in_order(self, actions: Mapping[str, Any]) -> list[Any]:
        if not isinstance(actions, Mapping):
            raise TypeError(f"the actions must be a dict by agent, not a {type(actions).__name__}")
        if actions.keys() != self._seats.keys():
            raise InputError(f"the actions must be for {self.agents}, not for {list(actions)}")
        wanted = self._batch.action_shape[2:]
        for agent, action in actions.items():
            if (shape := np.shape(action)) != wanted:
                raise InputError(f"{agent}'s action must have the shape {wanted}, not {shape}")
        return [actions[agent] for agent in self._seats]

    def _observe(self, seen: Observations) -> ByAgent:
        return {
            agent: {name: array[0].copy() for name, array in seen.items()}
            | {"seat": np.int64(seat)}
            for agent, seat in self._seats.items()
        }
