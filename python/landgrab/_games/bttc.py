from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from landgrab import _core, _games, bttc
from landgrab.replay import Turn


class Game(_games.Game):
    usual_opponents = ("nearest",)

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

    def order_of(self, plain: tuple[bool, int, int]) -> bttc.Order:
        goes_back, first, second = plain
        return bttc.Back(first) if goes_back else (first, second)

    def recorded_orders(
        self, before: bttc.State, turn: Turn, line: Mapping[str, Any], options: Mapping[str, Any]
    ) -> Iterator[tuple[int, bttc.State, bttc.Order]]:
        pawns, backs = before.pawns, before.can_go_back
        for seat, text in enumerate(line["state"]["orders"]):
            if text is not None:
                first, second = text.split()[:2]
                goes_back = first.upper() == "BACK"
                yield (
                    seat,
                    before,
                    bttc.Back(int(second)) if goes_back else (int(first), int(second)),
                )
            # Later seats already see that this one has spent its BACK, or is out.
            if pawns[seat] and (text is None or goes_back):
                pawns[seat], backs[seat] = text and pawns[seat], False
                before = bttc.State.from_board(
                    str(before), pawns, round=before.round, can_go_back=backs
                )
