"""A replay as one viewer may have it: with the output of their own seats, and no other's."""

from __future__ import annotations

import gzip
import json
from collections.abc import Collection, Sequence
from pathlib import Path

from landgrab.site.course import Json

# Keys may be added to the format, so these lists say what is kept.
PUBLIC_IN_HEADER = ("format", "version", "landgrab", "game", "options", "seed", "state", "scores")
PUBLIC_IN_TURN = ("think_ms", "cpu_ms", "wait_ms", "limit_ms", "starved", "status")
PUBLIC_IN_RESULT = ("score", "rank", "status", "failed_turn", "think_ms", "starved")


def only(keys: Sequence[str], record: Json) -> Json:
    return {key: record[key] for key in keys if key in record}


def write_for(own: Collection[int], names: Sequence[str], source: Path, target: Path) -> None:
    def seen(seats: list[Json], public: Sequence[str]) -> list[Json]:
        return [
            record if seat in own or record is None else only(public, record)
            for seat, record in enumerate(seats)
        ]

    with gzip.open(source, "rb") as lines, gzip.open(target, "wt", compresslevel=1) as out:
        for line in lines:
            record = json.loads(line)
            if "format" in record:
                record = {**only(PUBLIC_IN_HEADER, record), "players": names, "names": names}
            elif "result" in record:
                players = seen(record["result"]["players"], PUBLIC_IN_RESULT)
                record["result"]["players"] = [
                    {**player, "bot": name, "name": name} for player, name in zip(players, names)
                ]
            else:
                record["seats"] = seen(record["seats"], PUBLIC_IN_TURN)
            print(json.dumps(record, separators=(",", ":")), file=out)


def first_error(replay: Path, seat: int) -> str:
    """The first exception that a seat reported without failing."""
    with gzip.open(replay, "rb") as lines:
        for line in lines:
            seats = json.loads(line).get("seats")
            if seats and seats[seat] and "error" in seats[seat]:
                return str(seats[seat]["error"])
    return ""
