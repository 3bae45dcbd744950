from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from landgrab import _core, _games, voronoi
from landgrab._core.voronoi import VoronoiState
from landgrab.replay import Turn


class Game(_games.Game):
    usual_opponents = ("fan",) * 3

    def state_of(self, core: Any) -> voronoi.State:
        return voronoi.State._of(core)

    def plain_order(self, order: voronoi.Moves) -> object:
        return voronoi._plain_moves(order)

    def recorded_state(self, reader: _core.ReplayReader, line: Mapping[str, Any]) -> voronoi.State:
        position = json.dumps(json.loads(reader.position()) | {"scores": line["scores"]})
        return self.state_of(VoronoiState.from_position(reader.options(), position))

    def recorded_orders(
        self, before: voronoi.State, turn: Turn, line: Mapping[str, Any], options: Mapping[str, Any]
    ) -> Iterator[tuple[int, voronoi.State, voronoi.Moves]]:
        """A replay holds where the units went, so a move that a wall cut short is the short one."""
        if before.day <= options["random-opening"]:
            return
        for seat, answer in enumerate(turn.seats):
            if answer is None or "status" in answer:
                continue
            start = before.units(seat)
            end = start.copy()
            changed = np.reshape(line["state"]["changed"][seat], (-1, 3))
            if not np.isin(changed[:, 0], before.ids(seat)).all():
                raise _core.InputError(f"turn {turn.number} moves a unit that does not exist")
            end[np.searchsorted(before.ids(seat), changed[:, 0])] = changed[:, 1:]
            dx, dy = (end - start).T
            yield seat, before, np.column_stack([np.hypot(dx, dy), np.arctan2(dy, dx)])

    def is_own_player(self, bot: Any) -> bool:
        return (
            callable(getattr(bot, "play", None))
            and not hasattr(bot, "act")
            and (isinstance(bot, type) or not callable(bot))
        )

    def adapt_player(
        self, player: Any, options: Mapping[str, Any], seat: int, seed: int
    ) -> Callable[[Any, int], Any]:
        # Only these bots need shapely.
        from landgrab._games.voronoi_class_player import ClassPlayer

        return ClassPlayer(player, options, seat, seed).act
