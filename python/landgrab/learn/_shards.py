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
        self._shapes: dict[str, tuple[int, ...]] = {}
        self._pieces: list[Rows] = []
        self._rows = 0
        self._row_bytes = 0
        self._writing: deque[Future[None]] = deque()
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
        shapes = {name: array.shape[1:] for name, array in rows.items()}
        self._shapes = self._shapes or shapes
        if shapes != self._shapes:
            raise _core.InputError("its game or size of board is not that of the earlier ones")
        # The longest name of a bot sets the size of every row.
        self._row_bytes = max(self._row_bytes, sum(array[:1].nbytes for array in rows.values()))
        most_rows = max(1, self._most_bytes // self._row_bytes)
        first, count = 0, len(rows["action"])
        while first < count:
            if self._rows >= most_rows:
                self._flush()
            end = min(count, first + most_rows - self._rows)
            self._pieces.append({name: array[first:end] for name, array in rows.items()})
            self._rows += end - first
            first = end

    def _flush(self) -> None:
        if not self._pieces:
            return
        if len(self._writing) == self._threads:
            self._writing.popleft().result()
        self._folder.mkdir(parents=True, exist_ok=True)
        self.paths.append(self._folder / f"shard-{len(self.paths):05}.npz")
        self._writing.append(self.pool.submit(_write_shard, self.paths[-1], self._pieces))
        self._pieces, self._rows = [], 0


def _write_shard(path: Path, pieces: list[Rows]) -> None:
    """As np.savez_compressed, but at the quickest level, and without joining the pieces."""
    unfinished = path.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as shard:
        with shard.open("version.npy", "w") as file:
            np.save(file, FORMAT_VERSION)
        for name in pieces[0]:
            arrays = [piece[name] for piece in pieces]
            dtype = np.result_type(*{array.dtype for array in arrays})
            shape = (sum(map(len, arrays)), *arrays[0].shape[1:])
            with shard.open(f"{name}.npy", "w", force_zip64=True) as file:
                header = {"descr": dtype.str, "fortran_order": False, "shape": shape}
                np.lib.format.write_array_header_1_0(file, header)
                for array in arrays:
                    file.write(np.ascontiguousarray(array, dtype).reshape(-1).view(np.uint8).data)
    unfinished.replace(path)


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
