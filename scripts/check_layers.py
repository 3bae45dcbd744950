"""Fails if a folder of src/ includes one that is not in a lower layer (docs/architecture.md)."""

import re
import sys
from pathlib import Path

LAYERS = [
    ["core"],
    ["voronoi", "bttc", "process"],
    ["match", "bots"],
    ["arena", "show"],
    ["catalog", "serve"],
    ["cli"],
]
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer}
GAMES = {"voronoi", "bttc"}


def may_include(source: Path, target: Path) -> bool:
    ours, theirs = source.parts[0], target.parts[0]
    if ours == "bots":
        return theirs in ("core", source.parts[1]) or target.parent == source.parent
    if theirs in GAMES | {"bots"}:
        return ours in (theirs, "catalog")
    return ours == theirs or HEIGHT[theirs] < HEIGHT[ours]


def main() -> None:
    root = Path(__file__).resolve().parents[1] / "src"
    faults = [
        f"src/{path.relative_to(root)} may not include {target}"
        for path in sorted(root.rglob("*.?pp"))
        for target in re.findall(r'^#include "(.+/.+)"', path.read_text(), re.MULTILINE)
        if not may_include(path.relative_to(root), Path(target))
    ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
