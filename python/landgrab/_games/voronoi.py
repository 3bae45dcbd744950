from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any

from landgrab import _core, _games, voronoi
from landgrab._core.voronoi import VoronoiState


class Game(_games.Game):
    def state_of(self, core: Any) -> voronoi.State:
        return voronoi.State._of(core)

    def plain_order(self, order: voronoi.Moves) -> object:
        return voronoi._plain_moves(order)

    def recorded_state(self, reader: _core.ReplayReader, line: Mapping[str, Any]) -> voronoi.State:
        position = json.dumps(json.loads(reader.position()) | {"scores": line["scores"]})
        return self.state_of(VoronoiState.from_position(reader.options(), position))

    def adapt_player(
        self, player: Any, options: Mapping[str, Any], seat: int, seed: int
    ) -> Callable[[Any, int], Any] | None:
        if not callable(getattr(player, "play", None)):
            return None
        # Only these bots need shapely.
        from landgrab._games.voronoi_class_player import ClassPlayer

        return ClassPlayer(player, options, seat, seed).act
