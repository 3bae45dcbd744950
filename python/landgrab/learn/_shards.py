"""The files of a data set: compressed .npz, whose arrays but "version" have the same rows."""

from __future__ import annotations

import zipfile
import zlib
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landgrab import _checks, _core

FORMAT_VERSION = 1
Rows = dict[str, NDArray[Any]]


class ShardWriter:
    """Gathers rows, and has each shard written on a thread of `pool` as soon as it is full."""

    def __init__(self, folder: Path, shard_mb: int, threads: int) -> None:
        self._most_bytes = _checks.whole(shard_mb, "shard_mb", 1, 4000) << 20
        if any(folder.glob("shard-*.npz")):
            raise _core.InputError(f"{folder} already holds a data set, which is not overwritten")
        self._folder = folder
        self._threads = threads
        self._arrays: Rows = {}
        self._rows = 0
        self._writing: deque[Future[Rows]] = deque()
        self.pool = ThreadPoolExecutor(threads)
        self.paths: list[Path] = []

    def __enter__(self) -> ShardWriter:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        """After a failure, the shards that were full are still written."""
        with self.pool:
            if failure is None:
                self._flush()
                for writing in self._writing:
                    writing.result()

    def add(self, rows: Rows) -> None:
        known = self._arrays or rows
        if _shapes_of(rows) != _shapes_of(known):
            raise _core.InputError("its game or size of board is not that of the earlier ones")
        if not self._arrays or rows["bots"].itemsize > known["bots"].itemsize:
            # The longest name of a bot sets the size of every row, so a longer one starts a shard.
            self._flush()
            self._arrays = self._room_for(rows)
        first, count = 0, len(rows["action"])
        while first < count:
            if self._rows == len(self._arrays["action"]):
                self._flush()
            taken = min(count - first, len(self._arrays["action"]) - self._rows)
            for name, array in rows.items():
                self._arrays[name][self._rows : self._rows + taken] = array[first : first + taken]
            self._rows += taken
            first += taken

    def _room_for(self, rows: Rows) -> Rows:
        count = max(1, self._most_bytes // sum(array[:1].nbytes for array in rows.values()))
        return {name: np.empty((count, *it.shape[1:]), it.dtype) for name, it in rows.items()}

    def _flush(self) -> None:
        if self._rows == 0:
            return
        written = self._writing.popleft().result() if len(self._writing) == self._threads else None
        self._folder.mkdir(parents=True, exist_ok=True)
        self.paths.append(self._folder / f"shard-{len(self.paths):05}.npz")
        self._writing.append(
            self.pool.submit(_write_shard, self.paths[-1], self._arrays, self._rows)
        )
        # Touching new memory takes longer than making the rows.
        if written is None or written["bots"].dtype != self._arrays["bots"].dtype:
            written = self._room_for(self._arrays)
        self._arrays, self._rows = written, 0


def _shapes_of(rows: Rows) -> dict[str, tuple[int, ...]]:
    return {name: array.shape[1:] for name, array in rows.items()}


def _write_shard(path: Path, arrays: Rows, rows: int) -> Rows:
    """As np.savez_compressed, but at the quickest level and with no copy. Returns `arrays`."""
    unfinished = path.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as shard:
        with shard.open("version.npy", "w") as file:
            np.save(file, FORMAT_VERSION)
        for name, array in arrays.items():
            with shard.open(f"{name}.npy", "w", force_zip64=True) as file:
                header = np.lib.format.header_data_from_array_1_0(array[:rows])
                np.lib.format.write_array_header_1_0(file, header)
                file.write(array[:rows].reshape(-1).view(np.uint8).data)
    unfinished.replace(path)
    return arrays


def read_shard(path: Path, names: Sequence[str] | None) -> Rows:
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as shard:
            version = int(shard["version"])
            known = [name for name in shard if name != "version"]
            rows = {name: shard[name] for name in known if names is None or name in names}
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise _core.InputError(f"{path} is not a shard, or is damaged: {error}") from None
    if version > FORMAT_VERSION:
        raise _core.InputError(f"{path} has version {version}, which needs a newer landgrab")
    for name in names or ():
        if name not in rows:
            raise _core.InputError(f"{path} has no array {name!r}, only {known}")
    return rows
