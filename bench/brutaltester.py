#!/usr/bin/env python3
"""Plays the same games by relay under landgrab and under cg-brutaltester.

It prints each one's games a second and their ratio, and fails if any winner differs.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1] / "build/landgrab"


def timed(call: list[str]) -> tuple[str, float, float]:
    """The output, the wall time and the processor time."""
    with tempfile.NamedTemporaryFile("r") as times:
        start = time.monotonic()
        output = subprocess.check_output(
            ["/usr/bin/time", "-o", times.name, "-f", "%U %S", *call], text=True
        )
        return output, time.monotonic() - start, sum(map(float, times.read().split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="cg-brutaltester's command: 'java -jar cg-brutaltester.jar'")
    parser.add_argument("referee", help="a command with no quoting, as the peer splits at blanks")
    parser.add_argument("bots", nargs=2, help="likewise")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", default="1")
    parser.add_argument("--checked", type=int, default=20, help="games to compare, on its seeds")
    parser.add_argument("--program", type=Path, default=PROGRAM)
    args = parser.parse_args()
    flags = ["--referee", args.referee, "--referee-protocol", "relay"]
    peer = [*args.peer.split(), "-o", "-r", args.referee, "-p1", args.bots[0], "-p2", args.bots[1]]

    with tempfile.TemporaryDirectory() as folder:
        # The peer does not print its seeds, so they are copied on their way to the referee.
        spy, seeds = Path(folder, "spy"), Path(folder, "seeds")
        spy.write_text(
            f'read -r line; echo "$line" >>{seeds}; (echo "$line"; cat) | {args.referee}'
        )
        spied = [f"sh {spy}" if word == args.referee else word for word in peer]
        output, _, _ = timed([*spied, "-i", "1", "-n", str(args.checked), "-t", "1"])
        theirs = re.findall(r"End of game \d+: ([\d ]+)\t", output)
        for line, places in zip(seeds.read_text().splitlines(), theirs, strict=True):
            call = [args.program, "play", "custom", *args.bots, *flags, "--json"]
            result = json.loads(subprocess.check_output([*call, "--seed", line.split()[1]]))
            ranks = [player["rank"] for player in result["players"]]
            if ranks != {"0 1": [1, 2], "1 0": [2, 1], "01": [1, 1]}[places]:
                raise SystemExit(f"{line}: ranks {ranks}, but the peer has {places}")
        print(f"{len(theirs)} games with the same result; seat 0 won {theirs.count('0 1')}")

        run = [str(args.program), "tournament", "custom", *args.bots, *flags, "--jobs", args.jobs]
        _, our_wall, our_cpu = timed([*run, "--games", str(args.games), "--out", f"{folder}/t.db"])
        _, wall, cpu = timed([*peer, "-i", "1", "-n", str(args.games), "-t", args.jobs])
    print(f"games a second: landgrab {args.games / our_wall:.1f}, peer {args.games / wall:.1f}")
    print(f"landgrab's speed: {wall / our_wall:.2f} x; by processor time {cpu / our_cpu:.2f} x")


if __name__ == "__main__":
    main()
