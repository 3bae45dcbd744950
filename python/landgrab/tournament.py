"""The results in a tournament's database, which may still be running."""

from __future__ import annotations

import json
from typing import Any

from landgrab import _checks, _core


def read_report(path: _checks.Path) -> dict[str, Any]:
    """What `landgrab report --json` prints: "standings", "head_to_head" and the rest."""
    return dict(json.loads(_core.read_tournament(_checks.existing(path), None)))


def read_table(path: _checks.Path, table: str = "games") -> list[dict[str, Any]]:
    """The rows of one of `landgrab report --table`'s tables, as `pandas.DataFrame` takes them."""
    name = _checks.text(table, "the table")
    return list(json.loads(_core.read_tournament(_checks.existing(path), name)))
