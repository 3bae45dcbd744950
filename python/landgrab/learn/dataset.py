"""Observations, actions and outcomes of recorded games, in files that numpy alone can load."""

from __future__ import annotations

import itertools
import os
import threading
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from landgrab import _bots, _checks, _core, _games, match
from landgrab._core.learn import Recording, record
from landgrab.learn._shards import Rows, ShardWriter, read_shard
from landgrab.learn.policy import action, checked_arrays, observe
from landgrab.replay import Replay
from landgrab.result import Result

_MAX_SEATS = 4
# Rows are made in pieces that are small beside a shard, and large beside the cost of a call.
_PIECE_BYTES = 1 << 20
_PIECE_STATES = 32


def dataset_from_replays(
    replays: _checks.Path | Sequence[_checks.Path],
    out: _checks.Path,
    *,
    imitate: Sequence[str] | None = None,
    arrays: Sequence[str] | None = None,
    shard_mb: int = 64,
    threads: int | None = None,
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
    names = None if imitate is None else _checks.listed(imitate, "imitate")
    with ShardWriter(Path(out), shard_mb, _checks.threads(threads)) as shards:
        for number, file in enumerate(files):
            try:
                replay = Replay(file)
                for rows in _replayed_rows(replay, names):
                    shards.add(_completed(rows, arrays, replay.result, number))
            except _core.InputError as error:
                named = str(file) in str(error)
                raise _core.InputError(str(error) if named else f"{file}: {error}") from None
    return _not_empty(shards.paths, names)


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
    threads: int | None = None,
    search: bool = False,
    position: _checks.Path | None = None,
    **options: Any,
) -> list[Path]:
    """As `dataset_from_replays`, for new games with the bots and options of `landgrab.play`.

    Game i has the seed `seed` + i, and the bots move up a seat for each game. With `search`, the
    rows must all be the grandmaster's, and gain the "policy" and the "value" of its search.
    """
    count = _checks.whole(games, "games", 1)
    first = _checks.seed_or_drawn(seed)
    line_up = _checks.listed(bots, "the bots")
    rules = _games.find(game)
    _core.check_player_count(rules.name, len(line_up))
    names = None if imitate is None else _checks.listed(imitate, "imitate")
    labels = [os.fsdecode(_bots.name_of(bot)) for bot in line_up]
    _not_empty([label for label in labels if names is None or label in names], names)
    for label, bot in zip(labels, line_up):
        has_search = isinstance(bot, str) and bot.split(":")[0].lower() == "grandmaster"
        if search and not has_search and (names is None or label in names):
            raise _core.InputError(f"{label!r} is not the grandmaster: leave it out with imitate")
    workers = _checks.threads(threads)
    abandoned = threading.Event()

    def check() -> None:
        if abandoned.is_set():
            raise CancelledError

    def play(number: int) -> tuple[Recording, Result]:
        turn = -number % len(line_up)
        seated = line_up[turn:] + line_up[:turn]
        fixture, callbacks = match._set_up(rules, seated, first + number, position, options)
        wanted = [names is None or label in names for label in labels[turn:] + labels[:turn]]
        wanted += [False] * (_MAX_SEATS - len(wanted))
        recording = record(rules.engine, fixture, callbacks, wanted, bool(search), check)
        return recording, match._result_of(recording.result(), fixture)

    def play_ahead(pool: ThreadPoolExecutor) -> Iterator[tuple[Recording, Result]]:
        running: deque[Future[tuple[Recording, Result]]] = deque()
        for number in range(count):
            running.append(pool.submit(play, number))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    with ShardWriter(Path(out), shard_mb, workers) as shards:
        # A Python bot may keep state, so its games follow one another on the caller's thread.
        is_parallel = all(map(_bots.is_named, line_up))
        played = play_ahead(shards.pool) if is_parallel else map(play, range(count))
        try:
            for number, (recording, result) in enumerate(played):
                for rows in _recorded_rows(recording):
                    shards.add(_completed(rows, arrays, result, number))
        finally:
            abandoned.set()
    return _not_empty(shards.paths, names)


def load_dataset(
    shards: _checks.Path | Sequence[_checks.Path], arrays: Sequence[str] | None = None
) -> Rows:
    """Joins the rows of shards, or of folders of them. `arrays` loads only those arrays.

    Without `arrays`, it loads those that every shard has.
    """
    given = [shards] if isinstance(shards, (str, os.PathLike)) else shards
    files: list[Path] = []
    for path in map(Path, _checks.listed(given, "the shards")):
        _checks.existing(path)
        files += sorted(path.glob("shard-*.npz")) if path.is_dir() else [path]
    if not files:
        raise _core.InputError(f"there is no shard in {shards}")
    names = None if arrays is None else _checks.listed(arrays, "arrays")
    parts = [read_shard(file, names) for file in files]
    joined = {}
    for name in [name for name in parts[0] if all(name in part for part in parts)]:
        for file, part in zip(files, parts):
            if part[name].shape[1:] != parts[0][name].shape[1:]:
                raise _core.InputError(
                    f"{file} is of another game or size of board than {files[0]}"
                )
        joined[name] = np.concatenate([part.pop(name) for part in parts])
    return joined


def _recorded_rows(recording: Recording) -> Iterator[Rows]:
    searches = recording.searches()
    while left := recording.rows_left():
        rows = recording.next_rows(_PIECE_BYTES)
        if searches.size:
            ours, searches = np.split(searches.reshape(left, -1), [len(rows["turn"])])
            rows |= {"policy": ours[:, :-1], "value": ours[:, -1]}
        yield rows


def _replayed_rows(replay: Replay, names: Collection[str] | None) -> Iterator[Rows]:
    result = replay.result
    if result.end is None:
        raise _core.InputError("the replay stops before the end of its game, so it has no outcome")
    game = _games.find(result.game)
    wanted = [names is None or it.bot in names or it.name in names for it in result.players]

    def orders() -> Iterator[tuple[int, int, Any, Any]]:
        turns = replay._turns_and_lines()
        before = next(turns)[0].state
        for turn, line in turns:
            for seat, state, order in game.recorded_orders(before, turn, line, result.options):
                if wanted[seat]:
                    yield turn.number, seat, state, action(state, seat, order)
            before = turn.state

    remaining = orders()
    while piece := list(itertools.islice(remaining, _PIECE_STATES)):
        turns, seats, states, actions = zip(*piece)
        yield observe(states, seats) | {
            "action": np.array(actions),
            "turn": np.array(turns, np.int32),
            "seat": np.array(seats, np.int8),
        }


def _completed(rows: Rows, arrays: Sequence[str] | None, result: Result, number: int) -> Rows:
    """From an observation with "action", "turn" and "seat", all the arrays of a shard."""
    actions, turns, seats = rows.pop("action"), rows.pop("turn"), rows.pop("seat")
    search = {name: rows.pop(name) for name in ("policy", "value") if name in rows}
    scores = result.scores
    leads = [score - max(scores[:it] + scores[it + 1 :]) for it, score in enumerate(scores)]
    bots = [player.name or player.bot for player in result.players]
    bots += [""] * (_MAX_SEATS - len(bots))
    return {name: rows[name] for name in checked_arrays(arrays, list(rows))} | {
        "action": actions,
        "score": np.array(scores, np.int64)[seats],
        "lead": np.array(leads, np.int64)[seats],
        "rank": np.array([player.rank for player in result.players], np.int8)[seats],
        "turn": turns,
        "seat": seats,
        "game": np.full(len(seats), number, np.int32),
        "seed": np.full(len(seats), result.seed, np.int64),
        "bots": np.tile(bots, (len(seats), 1)),
        **search,
    }


def _not_empty(found: list[Any], names: Collection[str] | None) -> list[Any]:
    if not found:
        raise _core.InputError(f"there is no order{f' by {names}' if names else ''} in these games")
    return found
