"""Observations, actions and outcomes of recorded games, in files that numpy alone can load."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landgrab import _bots, _checks, _core, _games
from landgrab.learn.policy import action, observe
from landgrab.match import play
from landgrab.replay import Replay

FORMAT_VERSION = 1
_Sample = dict[str, NDArray[Any]]


def dataset_from_replays(
    replays: _checks.Path | Sequence[_checks.Path],
    out: _checks.Path,
    *,
    imitate: Sequence[str] | None = None,
    arrays: Sequence[str] | None = None,
    shard_mb: int = 64,
) -> list[Path]:
    """Writes a sample for each order in the replays into the folder `out`, and returns its shards.

    `replays` are files, or folders of them. `imitate` keeps only the orders of those bots, and
    `arrays` only those parts of the observation. A shard holds at most `shard_mb` when loaded.
    """
    given = [replays] if isinstance(replays, (str, os.PathLike)) else replays
    files: list[Path] = []
    for path in map(Path, _checks.listed(given, "the replays")):
        _checks.existing(path)
        files += sorted(path.rglob("*.jsonl*")) if path.is_dir() else [path]
    return _write(files, Path(out), imitate, arrays, shard_mb)


def dataset_from_games(
    game: str,
    bots: Sequence[_bots.Bot],
    out: _checks.Path,
    *,
    games: int,
    seed: int | None = None,
    imitate: Sequence[str] | None = None,
    arrays: Sequence[str] | None = None,
    shard_mb: int = 64,
    **options: Any,
) -> list[Path]:
    """As `dataset_from_replays`, for new games with the bots and options of `landgrab.play`.

    Game i has the seed `seed` + i, and the bots move up a seat for each game.
    """
    count = _checks.whole(games, "games", 1)
    first = _checks.seed_or_drawn(seed)
    line_up = _checks.listed(bots, "the bots")
    _core.check_player_count(_games.find(game).name, len(line_up))

    def recorded(file: Path) -> Iterator[Path]:
        for number in range(count):
            turn = -number % len(line_up)
            play(game, line_up[turn:] + line_up[:turn], seed=first + number, replay=file, **options)
            yield file

    with tempfile.TemporaryDirectory() as folder:
        return _write(recorded(Path(folder, "game.jsonl.gz")), Path(out), imitate, arrays, shard_mb)


def _write(
    files: Iterable[Path],
    out: Path,
    imitate: Sequence[str] | None,
    arrays: Sequence[str] | None,
    shard_mb: int,
) -> list[Path]:
    bots = None if imitate is None else _checks.listed(imitate, "imitate")
    names = None if arrays is None else _checks.listed(arrays, "arrays")
    shards = _Shards(out, _checks.whole(shard_mb, "shard_mb", 1, 4000) << 20)
    for number, file in enumerate(files):
        try:
            for sample in _samples(Replay(file), bots, names):
                shards.add(sample | {"game": np.array(number, np.int32)})
        except _core.InputError as error:
            named = str(file) in str(error)
            raise _core.InputError(str(error) if named else f"{file}: {error}") from None
    shards.flush()
    if not shards.paths:
        raise _core.InputError(f"there is no order{f' by {bots}' if bots else ''} in these games")
    return shards.paths


def _samples(
    replay: Replay, bots: Collection[str] | None, names: Sequence[str] | None
) -> Iterator[_Sample]:
    result = replay.result
    if result.end is None:
        raise _core.InputError("the replay stops before the end of its game, so it has no outcome")
    game = _games.find(result.game)
    turns = replay._turns_and_lines()
    before = next(turns)[0].state
    for turn, line in turns:
        for seat, state, order in game.recorded_orders(before, turn, line, result.options):
            player = result.players[seat]
            if bots is not None and player.bot not in bots and player.name not in bots:
                continue
            seen = observe(state, seat)
            if unknown := set(names or ()) - set(seen):
                raise _core.InputError(f"unknown array {unknown.pop()!r}: choose from {list(seen)}")
            rivals = result.scores[:seat] + result.scores[seat + 1 :]
            yield {name: seen[name] for name in (seen if names is None else names)} | {
                "action": action(state, seat, order),
                "score": np.array(player.score, np.int64),
                "lead": np.array(player.score - max(rivals), np.int64),
                "rank": np.array(player.rank, np.int8),
                "turn": np.array(turn.number, np.int32),
                "seat": np.array(seat, np.int8),
            }
        before = turn.state


class _Shards:
    """Gathers samples, and writes each shard as soon as it is full."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        if any(folder.glob("shard-*.npz")):
            raise _core.InputError(f"{folder} already holds a data set, which is not overwritten")
        self._folder = folder
        self._most_bytes = most_bytes
        self._arrays: _Sample = {}
        self._rows = 0
        self.paths: list[Path] = []

    def add(self, sample: _Sample) -> None:
        if not self._arrays:
            rows = max(1, self._most_bytes // sum(part.nbytes for part in sample.values()))
            for name, part in sample.items():
                self._arrays[name] = np.empty((rows, *part.shape), part.dtype)
        for name, part in sample.items():
            if name not in self._arrays or self._arrays[name].shape[1:] != part.shape:
                raise _core.InputError("its game or size of board is not that of the earlier ones")
            self._arrays[name][self._rows] = part
        self._rows += 1
        if self._rows == len(self._arrays["action"]):
            self.flush()

    def flush(self) -> None:
        if self._rows == 0:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / f"shard-{len(self.paths):05}.npz"
        arrays: dict[str, Any] = {name: array[: self._rows] for name, array in self._arrays.items()}
        with open(unfinished := path.with_suffix(".part"), "wb") as file:
            np.savez_compressed(file, version=FORMAT_VERSION, **arrays)
        unfinished.replace(path)
        self.paths.append(path)
        self._rows = 0
