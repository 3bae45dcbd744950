"""Plays a trained policy as a program, with numpy alone, so that it starts quickly.

    landgrab play bttc "python bot.py bttc.npz" nearest

It also defines the network's inputs, which training and play must share.
"""

import os
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import landgrab
from landgrab import learn

Observations = dict[str, NDArray[Any]]
Inputs = tuple[NDArray[np.float32], NDArray[np.bool_]]


def bttc_inputs(seen: Observations) -> Inputs:
    """One row for each game, with the cells around the pawn. The policy never goes BACK."""
    window = seen["window"].reshape(len(seen["window"]), -1)
    rows = np.concatenate([window, 3 * seen["features"]], axis=1, dtype=np.float32)
    return rows[:, None], seen["action_mask"][:, None, :5] == 1


def voronoi_inputs(seen: Observations) -> Inputs:
    """One row for each squad, so that all squads share one small network."""
    return 3 * seen["squads"], seen["action_mask"] == 1


INPUTS = {"bttc": bttc_inputs, "voronoi": voronoi_inputs}


def main() -> None:
    saved = np.load(sys.argv[1])
    game = str(saved["game"])
    layers = [(saved[f"{layer}.weight"], saved[f"{layer}.bias"]) for layer in (0, 2, 4)]
    random = np.random.default_rng(int(os.environ.get("LANDGRAB_SEED", 0)) % 2**64)

    def policy(seen: Observations) -> NDArray[np.int64]:
        values, allowed = INPUTS[game](seen)
        for weight, bias in layers:
            output = values @ weight.T + bias
            values = np.maximum(output, 0)
        # The largest logit after Gumbel noise is a sample. The last output is the value.
        logits = np.where(allowed, output[..., :-1], -np.inf) + random.gumbel(size=allowed.shape)
        actions: NDArray[np.int64] = logits.argmax(-1)
        return actions[:, 0] if game == "bttc" else actions

    landgrab.run_as_program(game, learn.as_bot(game, policy, batched=True))


if __name__ == "__main__":
    main()
