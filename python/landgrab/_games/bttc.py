from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from landgrab import _core, _games, bttc


class Game(_games.Game):
    def state_of(self, core: Any) -> bttc.State:
        return bttc.State._of(core)

    def plain_order(self, order: bttc.Order) -> object:
        return bttc._plain_order(order)

    def recorded_state(self, reader: _core.ReplayReader, line: Mapping[str, Any]) -> bttc.State:
        record = line["state"]
        return bttc.State.from_board(
            record["board"],
            record["positions"],
            round=record["next_round"],
            can_go_back=json.loads(reader.facts())["can_go_back"],
        )
