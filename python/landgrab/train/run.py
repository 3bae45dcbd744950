"""A training run: its generations and checkpoints, the gate, and the test against opponents."""

from __future__ import annotations

import math
import os
import tempfile
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch

import landgrab
from landgrab import InputError, _checks
from landgrab._core.train import VoronoiGames, weights_of
from landgrab.train.expert_iteration import ExpertIteration
from landgrab.train.network import LARGEST_WEIGHT, Network
from landgrab.train.opponents import PATIENT_CLOCKS, USUAL_OPPONENTS, Opponents
from landgrab.train.optimiser import Optimiser
from landgrab.train.policy_gradient import Ppo

# The grandmaster's parameters and the game's options, in the gate and the test.
QUICK = {"bttc": "budget=128,stop_ms=60000", "voronoi": "budget=2"}
OPTIONS = {"bttc": PATIENT_CLOCKS["bttc"], "voronoi": PATIENT_CLOCKS["voronoi"] | {"days": 200}}
# Each stage has seeds of its own. Generations take the numbers below these.
GATE_STAGE = 2**20 - 2
TEST_STAGE = 2**20 - 1


def seed_of(args: Namespace, stage: int) -> int:
    return int(args.seed << 40 | stage << 20)


def player_counts(args: Namespace) -> list[int]:
    return sorted(set(args.players)) if args.game == "bttc" else [4]


def write_whole(path: Path, text: str) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        (Path(folder) / path.name).write_text(text)
        (Path(folder) / path.name).replace(path)


def opponents_of(args: Namespace) -> Opponents:
    """Raises InputError unless each of the named ones can play."""
    for bot in args.against or ():
        if args.game == "voronoi":
            VoronoiGames(0, 0, [bot], 0, 0)
            continue
        played = landgrab.play("bttc", ["nearest", bot], seed=0, **OPTIONS["bttc"]).players[1]
        if played.status != "ok":
            raise InputError(f"{bot!r} failed in a trial game: {played.detail}")
    if args.best_response is not None:
        return Opponents(args.against, 1, 1)
    return Opponents(args.against or USUAL_OPPONENTS[args.game], 1 - args.self_play)


def starting_network(args: Namespace) -> Network:
    if args.new:
        return Network(args.game, args.largest or (9 if args.game == "bttc" else LARGEST_WEIGHT))
    return Network.from_text(weights_of(args.game, args.start and _checks.path_bytes(args.start)))


def train(args: Namespace, network: Network, opponents: Opponents) -> None:
    checkpoint = args.run / "checkpoint.pt"
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        first = saved["generations"]

    optimiser = Optimiser(network)
    method = (
        ExpertIteration(
            optimiser,
            opponents,
            args.run,
            args.games,
            args.players,
            args.positions,
            args.searched,
            args.uses,
        )
        if args.game == "bttc"
        else Ppo(optimiser, opponents, args.games, seed_of(args, first))
    )
    for generation in range(first, args.generations):
        progress = generation / args.generations
        optimiser.rate = args.rate * min(1, (generation + 1) / 10, 1.5 * (1 - progress))
        report = method.train(generation, seed_of(args, generation), progress)
        print(f"generation {generation + 1}: {report}", flush=True)
        saved = {"game": args.game, "generations": generation + 1, "network": network.state_dict()}
        torch.save(saved, args.run / "checkpoint.part")
        (args.run / "checkpoint.part").replace(checkpoint)
        write_whole(args.run / "new.txt", network.text())


def passes_gate(args: Namespace, new: str, old: str) -> bool:
    """Whether the new bot is better in some comparison, and worse in none."""
    verdicts = []
    for players in player_counts(args):
        options: dict[str, Any] = OPTIONS[args.game] | {
            "players": players,
            "field": [] if args.best_response is None else args.against,
            "max_games": args.gate_games,
            "seed": seed_of(args, GATE_STAGE),
            "jobs": args.jobs,
        }
        result = landgrab.compare(args.game, new, old, **options)
        verdicts.append(result.verdict)
        print(f"gate, players {players}: {result.verdict} after {result.games} games", flush=True)
    return "better" in verdicts and "worse" not in verdicts


def share_with_interval(count: int, games: int) -> str:
    """Wilson's, at 95%."""
    z = 1.96
    centre = 100 * (count + z * z / 2) / (games + z * z)
    spread = 100 * z * math.sqrt(count * (1 - count / games) + z * z / 4) / (games + z * z)
    return f"{count / games:.1%} ({abs(centre - spread):.1f} to {centre + spread:.1f})"


def test(args: Namespace, bot: str, opponent: str, players: int) -> str:
    """Each game has a seed of its own, and the bot's seat rotates."""

    def wins(number: int) -> bool | None:
        seat = number % players
        bots = [bot if each == seat else opponent for each in range(players)]
        seed = seed_of(args, TEST_STAGE) + number
        results = landgrab.play(args.game, bots, seed=seed, **OPTIONS[args.game]).players
        if any(result.status != "ok" for result in results):
            return None
        return [result.rank == 1 for result in results] == [each == seat for each in range(players)]

    with ThreadPoolExecutor(args.jobs) as threads:
        outcomes = list(threads.map(wins, range(args.test_games)))
    won, failed = outcomes.count(True), outcomes.count(None)
    report = f"against {opponent} with {players} players: first alone in {won}"
    if games := len(outcomes) - failed:
        report += f" of {games} games, {share_with_interval(won, games)}"
    return report + (f"; {failed} more games had a timeout or crash" if failed else "")


def run(args: Namespace) -> None:
    torch.set_num_threads(args.jobs)
    torch.manual_seed(args.seed)

    # Everything that can be refused is refused before the work.
    network = starting_network(args)
    old = weights_of(args.game, os.fsencode(args.out)) if args.out.exists() else network.text()
    network.largest = args.largest or network.largest
    opponents = opponents_of(args)
    if (args.run / "old.txt").exists():
        weights_of(args.game, os.fsencode(args.run / "old.txt"))
    elif args.run.is_dir() and any(args.run.iterdir()):
        raise InputError(f"{args.run} is neither empty nor a run")
    with tempfile.TemporaryDirectory(dir=args.out.parent):
        args.run.mkdir(parents=True, exist_ok=True)
    write_whole(args.run / "old.txt", old)

    train(args, network, opponents)
    new = network.text()
    write_whole(args.run / "new.txt", new)
    print(f"That took {time.process_time():.0f} s of this process's processor time.", flush=True)

    # The run's own path may hold a comma, which a BOT string cannot.
    with tempfile.TemporaryDirectory() as folder:

        def bot_with(weights: str, name: str) -> str:
            Path(folder, name).write_text(weights)
            return f"grandmaster:{QUICK[args.game]},weights={Path(folder, name)}"

        bot = bot_with(new, "new.txt")
        if args.gate_games == 0 or passes_gate(args, bot, bot_with(old, "old.txt")):
            write_whole(args.out, new)
            print(f"Wrote {args.out}.", flush=True)
        else:
            print(f"The new weights were not shown to be better. They are in {args.run}/new.txt.")
        for opponent in args.against if args.against and args.test_games else ():
            for players in player_counts(args):
                print(f"At {QUICK[args.game].split(',')[0]},", test(args, bot, opponent, players))
