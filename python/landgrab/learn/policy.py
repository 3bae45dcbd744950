"""Conversions between a game's states and orders, and a network's observations and actions."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landgrab import _checks, _core, _games

Observation = dict[str, NDArray[Any]]
Policy = Callable[[Observation], Any]


def observe(state: Any, seat: int | ArrayLike) -> Observation:
    """What `Env` shows a learner in that seat of a `voronoi.State` or `bttc.State`.

    For a list of states, each array has a row a state, and `seat` may be a list too.
    """
    if _games.is_state(state):
        game, seats = _games.of_state(state), [_seat_in(state, seat)]
        return {name: it[0] for name, it in game.features.observe([state._core], seats).items()}
    game, cores, seats = _checked_states(state, seat)
    return game.features.observe(cores, seats)


def evaluate(
    states: Sequence[Any], seat: int | ArrayLike, weights: _checks.Path | None = None
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The policy and the value of the grandmaster's network, each with a row a state.

    A policy has the shape of the observation's "action_mask". `seat` is one seat, or one for each
    state. `weights` is a file as for `grandmaster:weights=FILE`.
    """
    if _games.is_state(states):
        raise TypeError("evaluate takes a list of states: write [state]")
    game, cores, seats = _checked_states(states, seat)
    path = b"" if weights is None else _checks.existing(weights)
    policies, values = game.features.evaluate(cores, seats, path)
    return policies.reshape(len(cores), *game.action_shape, -1), values


def order(state: Any, seat: int, action: ArrayLike) -> Any:
    """The order that `Env` gives for the action, as that seat's part of the state's `step`."""
    game = _games.of_state(state)
    checked = checked_actions(action, game.action_shape)
    return game.order_of(game.features.decode(state._core, _seat_in(state, seat), checked))


def action(state: Any, seat: int, order: Any) -> NDArray[np.int64]:
    """The action of `Env` that is nearest to a legal order."""
    game = _games.of_state(state)
    return game.features.encode(state._core, _seat_in(state, seat), game.plain_order(order))


class PolicyBot:
    """A policy as a bot. `as_bot` makes one."""

    def __init__(self, game: str, policy: Policy, batched: bool, name: str) -> None:
        self.game = game
        self.policy = policy
        self.batched = batched
        self.__name__ = name

    def act(self, state: Any, seat: int) -> Any:
        if (played := _games.of_state(state).name) != self.game:
            raise _core.InputError(f"{self.__name__} is a policy for {self.game}, not for {played}")
        if not self.batched:
            return order(state, seat, self.policy(observe(state, seat)))
        actions = self.policy(observe([state], seat))
        shape = (1, *_games.find(self.game).action_shape)
        return order(state, seat, checked_actions(actions, shape)[0])

    def __repr__(self) -> str:
        return f"<PolicyBot {self.__name__} for {self.game}>"


def as_bot(game: str, policy: Policy, *, batched: bool = False, name: str = "policy") -> PolicyBot:
    """Makes a bot for `landgrab.play`, `landgrab.run_as_program` or an environment's opponents.

    `policy` takes an observation of `Env`, and returns an action. With `batched`, it takes and
    returns those of many games, as `VectorEnv` has them; an environment then calls it once for all
    the games in which it has to move.
    """
    if not callable(policy):
        raise TypeError(f"a policy must be callable, not {reprlib.repr(policy)}")
    return PolicyBot(_games.find(game).name, policy, bool(batched), _checks.text(name, "the name"))


def checked_actions(actions: Any, shape: tuple[int, ...], is_real: bool = False) -> NDArray[Any]:
    """Checks the type and the shape. The engine checks the range."""
    try:
        array = np.asarray(actions)
    except ValueError:
        raise _core.InputError(f"the actions must have the shape {shape}, not be ragged") from None
    if array.dtype.kind not in ("fiu" if is_real else "iu"):
        wanted = "numbers" if is_real else "whole numbers"
        raise TypeError(
            f"an action is made of {wanted}, not {array.dtype}: {reprlib.repr(actions)}"
        )
    if array.shape != shape:
        raise _core.InputError(f"the actions must have the shape {shape}, not {array.shape}")
    return array


def checked_arrays(arrays: Sequence[str] | None, known: list[str]) -> list[str]:
    """The names of the parts of an observation that are to be kept."""
    names = known if arrays is None else _checks.listed(arrays, "arrays")
    for name in names:
        if name not in known:
            raise _core.InputError(f"unknown array {name!r}: choose from {known}")
    return names


def _checked_states(states: Any, seat: Any) -> tuple[_games.Game, list[object], list[int]]:
    """Returns the states' game, their cores, and a seat for each."""
    if isinstance(states, str) or not isinstance(states, Collection):
        raise TypeError(f"expected a game's State or a list of them, not {reprlib.repr(states)}")
    states = _checks.listed(states, "the states")
    if not states:
        raise _core.InputError("the list of states is empty")
    games = {_games.of_state(it) for it in {type(it): it for it in states}.values()}
    if len(games) > 1:
        raise _core.InputError("the states must all be of one game")
    seats = (
        _checks.listed(seat, "the seats", len(states)) if np.ndim(seat) else [seat] * len(states)
    )
    return games.pop(), [it._core for it in states], list(map(_seat_in, states, seats))


def _seat_in(state: Any, seat: Any) -> int:
    return _checks.whole(seat, "the seat", 0, len(state.scores) - 1)
