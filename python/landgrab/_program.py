"""Finds the `landgrab` program that was built with this package."""

from __future__ import annotations

import importlib.metadata
import shutil
from pathlib import Path

from landgrab import _core


def path() -> str:
    build_folder = Path(_core.__file__).parents[2]
    if (build_folder / "CMakeCache.txt").exists():
        return str(build_folder / "landgrab")
    for file in importlib.metadata.files("landgrab") or ():
        if file.name == "landgrab":
            return str(file.locate())
    # A package manager may install the program apart from the package.
    if found := shutil.which("landgrab"):
        return found
    raise FileNotFoundError(
        "the landgrab program is neither installed with this package nor on PATH"
    )
