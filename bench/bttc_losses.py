#!/usr/bin/env python3
"""Totals by cause the cells between a Back to the Code bot and its best rival, from replays.

The causes add up to the bot's margin. Rounds that a BACK undid count only in the last two rows.
"""

import argparse
import gzip
import json
import statistics
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Account:
    """One player's cells in one game."""

    gains: list[int]
    undone_fills: int
    went_back: bool

    def rows(self) -> dict[str, int]:
        # A round gives one cell for the step, and the rest is a fill.
        fills = [max(gain - 1, 0) for gain in self.gains]
        return {
            "largest fill": max(fills),
            "other fills": sum(fills) - max(fills),
            "cells walked on": sum(self.gains) - sum(fills),
            "score": sum(self.gains),
            "fills that a BACK undid": self.undone_fills,
            "games with its BACK, %": 100 * self.went_back,
        }


def accounts_of(path: Path) -> tuple[list[str], list[Account]]:
    with gzip.open(path) as file:
        header, *turns, _ = map(json.loads, file)
    before = header["scores"]
    accounts = [Account([score], 0, False) for score in before]
    for turn in turns:
        state = turn["state"]
        for account, order, score, old in zip(accounts, state["orders"], turn["scores"], before):
            account.went_back |= (order or "").startswith("BACK")
            if state["next_round"] > state["round"]:
                account.gains.append(score - old)
            else:
                undone = account.gains[state["next_round"] :]
                account.undone_fills += sum(max(gain - 1, 0) for gain in undone)
                del account.gains[state["next_round"] :]
        before = turn["scores"]
    return header["players"], accounts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", help="its name in the replays")
    parser.add_argument("replays", nargs="+", type=Path)
    args = parser.parse_args()

    games: dict[str, list[tuple[dict[str, int], dict[str, int]]]] = {"won": [], "not won": []}
    for path in args.replays:
        try:
            names, accounts = accounts_of(path)
        except (OSError, EOFError, KeyError, ValueError) as error:
            parser.error(f"{path} is not a whole, compressed replay of Back to the Code: {error}")
        if args.bot not in names:
            parser.error(f"{path} has no player named {args.bot}")
        own = accounts.pop(names.index(args.bot)).rows()
        rival = max((account.rows() for account in accounts), key=lambda rows: rows["score"])
        games["won" if own["score"] > rival["score"] else "not won"].append((own, rival))

    for result, pairs in games.items():
        print(f"{len(pairs)} games {result}: the bot, and its best rival")
        for row in pairs[0][0] if pairs else []:
            means = (statistics.mean(pair[side][row] for pair in pairs) for side in (0, 1))
            print(f"  {row:24}", *(f"{mean:6.1f}" for mean in means))


if __name__ == "__main__":
    main()
