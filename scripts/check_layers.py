"""Fails if a folder of src/ includes one that is not in a lower layer (docs/architecture.md)."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1] / "src"
GAMES = [folder.name for folder in (ROOT / "bots").iterdir()]
# Lowest first. A folder that is not listed belongs to the nearest listed folder above it.
LAYERS = [
    ["core"],
    [*GAMES, "search", "process"],
    ["io", "stats", *(f"bots/{game}" for game in GAMES)],
    ["match"],
    ["match/external"],
    ["match/referee"],
    ["replay"],
    ["learn"],
    ["results"],
    ["arena/schedule", "show/drawing"],
    ["arena/store", "show/text"],
    ["arena/run", "show/page", "show/pictures"],
    ["arena/report"],
    ["arena/experiment"],
    ["league", "review"],
    ["course"],
    ["catalog", "serve"],
    ["cli"],
]
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer}


def folder_of(file: Path) -> str:
    for parent in file.parents:
        if parent.as_posix() in HEIGHT:
            return parent.as_posix()
    sys.exit(f"{file} is in no layer: add its folder to LAYERS")


def game_of(folder: str) -> str:
    name = folder.removeprefix("bots/")
    return name if name in GAMES else ""


def may_include(ours: str, theirs: str) -> bool:
    if ours == theirs:
        return True
    if game_of(ours):
        is_allowed = theirs in ("core", "search", game_of(ours))
    elif game_of(theirs):
        is_allowed = ours == "catalog"
    else:
        is_allowed = {ours.split("/")[0], theirs.split("/")[0]} != {"arena", "show"}
    return is_allowed and HEIGHT[theirs] < HEIGHT[ours]


def main() -> None:
    faults = [
        f"src/{path.relative_to(ROOT)} may not include {target}"
        for path in sorted(ROOT.rglob("*.?pp"))
        for target in re.findall(r'^#include "(.+/.+)"', path.read_text(), re.MULTILINE)
        if not may_include(folder_of(path.relative_to(ROOT)), folder_of(Path(target)))
    ]
    faults += [
        f"src/{path.relative_to(ROOT)} may not include the champion, which is frozen"
        for folder in ("grandmaster", "common")
        for path in sorted(ROOT.glob(f"bots/*/{folder}/*.?pp"))
        if re.search(r'#include ".*/champion/', path.read_text())
    ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
