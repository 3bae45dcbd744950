"""Proximal policy optimisation (Schulman et al., 2017) on a learn.VectorEnv, in plain PyTorch.

The network maps a row of inputs to the logits of one choice and a value. A game may have several
rows, such as one for each squad. They share the network and the reward.
"""

import argparse
import csv
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from bot import INPUTS, Observations
from numpy.typing import NDArray
from torch import Tensor, nn

from landgrab import learn

Shaping = Callable[[Observations, NDArray[np.float64], Observations], NDArray[Any]]
"""The reward to learn from, given the observation, the environment's reward and the next one."""


@dataclass
class Settings:
    steps: int
    hidden: int
    discount: float
    learning_rate: float
    rollout: int = 32
    gae_lambda: float = 0.9
    clip: float = 0.2
    entropy_bonus: float = 0.01
    epochs: int = 2
    minibatch: int = 1024


def evaluate(network: nn.Module, inputs: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the log probabilities of the choices, and the values."""
    output = network(inputs)
    return output[..., :-1].masked_fill(~allowed, -1e9).log_softmax(-1), output[..., -1]


@torch.no_grad()
def collect(
    env: learn.VectorEnv,
    seen: Observations,
    network: nn.Module,
    game: str,
    shape: Shaping,
    settings: Settings,
) -> tuple[Observations, list[Tensor], list[tuple[int, int]]]:
    """Plays a rollout. Returns the last observation, the samples, and final scores and ranks."""
    steps, outcomes = [], []
    results: list[tuple[int, int]] = []
    for _ in range(settings.rollout):
        inputs, allowed = map(torch.from_numpy, INPUTS[game](seen))
        log_probabilities, values = evaluate(network, inputs, allowed)
        gumbel = -torch.rand_like(log_probabilities).log().neg().log()
        actions = (log_probabilities + gumbel).argmax(-1, keepdim=True)
        steps.append((inputs, allowed, actions, log_probabilities.gather(-1, actions)[..., 0]))

        after, rewards, ended, _, infos = env.step(
            actions.numpy().reshape(env.action_space.shape or ())
        )
        shaped = torch.tensor(shape(seen, rewards, after), dtype=torch.float32)
        outcomes.append((values, shaped[:, None], torch.tensor(~ended)[:, None]))
        seen = after
        if ended.any():
            results += zip(infos["final_info"]["score"][ended], infos["final_info"]["rank"][ended])

    # Generalised advantage estimation, from the last step back.
    next_values = evaluate(network, *map(torch.from_numpy, INPUTS[game](seen)))[1]
    advantage = torch.zeros_like(next_values)
    targets = []
    for values, reward, goes_on in reversed(outcomes):
        error = reward + settings.discount * goes_on * next_values - values
        advantage = error + settings.discount * settings.gae_lambda * goes_on * advantage
        targets.append((advantage, advantage + values))
        next_values = values
    columns = [torch.stack(column) for column in (*zip(*steps), *zip(*reversed(targets)))]
    has_choice = columns[1].sum(-1) > 1
    return seen, [column[has_choice] for column in columns], results


def update(
    network: nn.Module, optimiser: torch.optim.Optimizer, samples: list[Tensor], settings: Settings
) -> None:
    for _ in range(settings.epochs):
        order = torch.randperm(len(samples[0]))
        for rows in order.chunk(max(1, len(order) // settings.minibatch)):
            inputs, allowed, actions, before, advantage, target = (it[rows] for it in samples)
            log_probabilities, values = evaluate(network, inputs, allowed)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
            ratio = (log_probabilities.gather(-1, actions)[..., 0] - before).exp()
            clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip)
            gain = torch.min(ratio * advantage, clipped * advantage).mean()
            entropy = -(log_probabilities.exp() * log_probabilities).sum(-1).mean()
            loss = 0.5 * (values - target).square().mean() - gain - settings.entropy_bonus * entropy
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()


def train(game: str, env: learn.VectorEnv, shape: Shaping, settings: Settings) -> None:
    """Writes the weights to GAME.npz, and the learning curve to GAME.csv."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int, default=settings.steps, help="turns to play in all")
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    torch.manual_seed(flags.seed)
    torch.set_num_threads(1)  # The network is too small to gain from more.

    seen, _ = env.reset(seed=flags.seed)
    inputs, allowed = INPUTS[game](seen)
    network = nn.Sequential(
        nn.Linear(inputs.shape[-1], settings.hidden),
        nn.ReLU(),
        nn.Linear(settings.hidden, settings.hidden),
        nn.ReLU(),
        nn.Linear(settings.hidden, allowed.shape[-1] + 1),
    )
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    batch = env.num_envs * settings.rollout
    results: list[tuple[int, int]] = []
    with open(f"{game}.csv", "w", newline="", buffering=1) as file:
        curve = csv.writer(file, lineterminator="\n")
        curve.writerow(["steps", "cpu_seconds", "mean_score", "first_place"])
        for step in range(batch, flags.steps + batch, batch):
            optimiser.param_groups[0]["lr"] = settings.learning_rate * (
                1 - (step - batch) / flags.steps
            )
            seen, samples, ended = collect(env, seen, network, game, shape, settings)
            update(network, optimiser, samples, settings)
            results += ended
            if len(results) >= 2 * env.num_envs:
                scores, ranks = np.array(results).T
                score, first = round(scores.mean(), 1), round((ranks == 1).mean(), 3)
                curve.writerow([step, round(time.process_time()), score, first])
                print(f"{step:>9} steps: mean score {score}, first in {first:.0%}", flush=True)
                results = []
    weights: dict[str, Any] = {name: it.numpy() for name, it in network.state_dict().items()}
    np.savez(f"{game}.npz", game=game, **weights)
