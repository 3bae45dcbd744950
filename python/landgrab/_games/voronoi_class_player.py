"""Runs a class player (a `Player` of COMS 4444) in this process, where a debugger can reach it."""

from __future__ import annotations

import contextlib
import logging
import random
import reprlib
import tempfile
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from shapely.geometry import Point

from landgrab import _checks, _core, notes, voronoi


class ClassPlayer:
    """Gives the player the arguments and random numbers that it gets in a process of its own."""

    def __init__(self, player: Any, options: Mapping[str, Any], seat: int, seed: int) -> None:
        """`player` is an object, or a class that is then constructed for this game."""
        own, plain, legacy = np.random.SeedSequence(seed % 2**64).spawn(3)
        self._random_states: tuple[Any, Any] = (
            random.Random(plain.generate_state(4).tobytes()).getstate(),
            np.random.RandomState(legacy.generate_state(4)).get_state(),
        )
        self._player = player
        self._checks_for_tuples = str(options["rules"]) == "2022"
        if not isinstance(player, type):
            return
        far = options["size"] - 0.5
        self._precomp = tempfile.TemporaryDirectory(prefix="landgrab-precomp-")
        with self._own_random_numbers():
            self._player = player(
                rng=np.random.default_rng(own),
                logger=logging.getLogger(f"landgrab.{player.__name__}"),
                total_days=options["days"],
                spawn_days=options["spawn"],
                player_idx=seat,
                spawn_point=Point([(0.5, 0.5), (0.5, far), (far, far), (far, 0.5)][seat]),
                min_dim=0,
                max_dim=options["size"],
                precomp_dir=self._precomp.name,
            )

    def act(self, state: voronoi.State, _seat: int) -> list[tuple[float, float]]:
        seats = range(voronoi.SEATS)
        owners = state.territory()
        with self._own_random_numbers():
            moves = self._player.play(
                unit_id=[[str(number) for number in state.ids(seat)] for seat in seats],
                unit_pos=[[Point(x, y) for x, y in state.units(seat).tolist()] for seat in seats],
                map_states=np.where(owners < 0, -1, owners + 1).tolist(),
                current_scores=state.cells,
                total_scores=state.scores,
            )
        moves = _checks.listed(moves, "what play() returns")
        if self._checks_for_tuples and moves and type(moves[0]) is not tuple:
            self._checks_for_tuples = False
            notes._warn(
                f"its first move is of type {type(moves[0]).__name__}, and the class's simulator "
                "needs a tuple: there, its whole army would stand still"
            )
        return [_move_from(move) for move in moves]

    @contextlib.contextmanager
    def _own_random_numbers(self) -> Iterator[None]:
        """Players use the global generators, so each gets its own state of those while it runs."""
        self._swap_random_states()
        try:
            yield
        finally:
            self._swap_random_states()

    def _swap_random_states(self) -> None:
        plain, legacy = self._random_states
        self._random_states = random.getstate(), np.random.get_state()
        random.setstate(plain)
        np.random.set_state(legacy)


def _move_from(move: Any) -> tuple[float, float]:
    """The class accepts numbers as text. None, or a move that is not finite, means stay."""
    try:
        distance, angle = map(float, (0, 0) if move is None else move)
    except (TypeError, ValueError):
        raise _core.InputError(
            f"play() returned {reprlib.repr(move)} for a (distance, angle)"
        ) from None
    return (distance, angle) if np.isfinite([distance, angle]).all() else (0, 0)
