from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from landgrab import _checks, _core
from landgrab.learn._episodes import Episodes
from landgrab.learn._setup import Opponent, Positions, Seat, Setup, seed_after
from landgrab.learn.policy import Observation, checked_actions

Reward = Literal["score", "lead", "rank"]
RENDER_MODES = ["ansi", "rgb_array"]


class Env(gymnasium.Env[Observation, Any]):
    """One learner's side of a game. docs/learning.md describes the observations and actions."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 20}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        opponents: Sequence[Opponent],
        *,
        reward: Reward = "score",
        seat: Seat = 0,
        position: Positions = None,
        replays: _checks.Path | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        """`opponents` has an entry for each other seat: any bot that `landgrab.play` takes, or a
        list of them, from which each episode draws one.

        Each episode starts from one of the files or folders in `position`, if any, and is recorded
        in the folder `replays`. The other options are those of `landgrab.play`.
        """
        self.render_mode = checked_render_mode(render_mode)
        setup = Setup(game, opponents, seat, position, options)
        self.observation_space, self.action_space = setup.spaces()
        self._episodes = Episodes(setup, 1, 1, reward, replays)
        self._action_mask: NDArray[np.int8] | None = None
        self._has_ended = False
        given = {"reward": reward, "seat": seat, "position": position, "replays": replays}
        self.spec = EnvSpec(
            f"landgrab/{setup.game.name}-v0",
            "landgrab.learn:Env",
            kwargs={"game": game, "opponents": opponents, "render_mode": render_mode}
            | given
            | options,
        )

    @property
    def opponents(self) -> Sequence[Opponent]:
        """The pool of each other seat. New pools apply from the next episode."""
        return self._episodes.setup.pools

    @opponents.setter
    def opponents(self, opponents: Sequence[Opponent]) -> None:
        self._episodes.setup.replace_opponents(opponents)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the game that `landgrab.play` would with that seed.

        Without a seed, one follows from the last. `options={"replay": path}` records the episode.
        """
        if seed is not None:
            seed = checked_seed(seed)
        super().reset(seed=seed)
        if seed is None:
            last = self._episodes.seeds.get(0)
            seed = int(self.np_random.integers(2**48)) if last is None else seed_after(last)
        info = self._episodes.start(0, seed, (options or {}).get("replay"))
        self._has_ended = False
        return self._first_row(self._episodes.show([0])), info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays a turn. If an opponent fails, the episode is truncated, with info["failure"]."""
        if self._has_ended:
            raise RuntimeError("the game has ended: call reset()")
        checked = checked_actions(action, self._episodes.setup.game.action_shape)
        seen, rewards, terminated, truncated, ended = self._episodes.step(checked)
        self._has_ended = bool(ended)
        info = self._episodes.final_info(0) if ended else {}
        return self._first_row(seen), rewards.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The last observation's mask in one row, as sb3-contrib's MaskablePPO asks for it."""
        if self._action_mask is None:
            raise RuntimeError("no game is going on: call reset()")
        return self._action_mask.ravel().astype(np.bool_)

    def game_state(self) -> Any:
        """A copy of the State that the last observation shows."""
        return self._episodes.state(0)

    def render(self) -> Any:
        return self.render_mode and self._episodes.render(0, self.render_mode)

    def close(self) -> None:
        self._episodes.close()

    def _first_row(self, seen: Observation) -> Observation:
        row = {name: array[0] for name, array in seen.items()}
        self._action_mask = row["action_mask"]
        return row


def checked_seed(seed: Any) -> int:
    return _checks.whole(seed, "the seed", 0, 2**63 - 1)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise _core.InputError(f"render_mode must be 'ansi', 'rgb_array' or None, not {mode!r}")
    return mode
