"""A few steps of training with the usual libraries. docs/learning.md has the full runs."""

import csv
import runpy
import sys

import numpy as np
import pytest

import landgrab
from landgrab import learn

torch = pytest.importorskip("torch")


@pytest.mark.parametrize(
    ("game", "steps", "rivals", "options"),
    [
        ("bttc", 8192, ["idle"], {"turn_ms": 60_000, "first_turn_ms": 60_000}),
        ("voronoi", 12_800, ["idle"] * 3, {"days": 30, "time_bank": 600}),
    ],
)
def test_an_example_trains_and_its_weights_play(root, monkeypatch, game, steps, rivals, options):
    folder = root / "examples/learning"
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "argv", ["train", "--steps", str(steps)])
    runpy.run_path(folder / f"train_{game}.py")
    with open(f"{game}.csv") as curve:
        assert next(csv.reader(curve))[0] == "steps"
    assert np.isfinite(np.load(f"{game}.npz")["4.weight"]).all()

    bot = f"{sys.executable} {folder}/bot.py {game}.npz"
    ours = landgrab.play(game, [*rivals, bot], seed=1, start_seconds=100, **options).players[-1]
    assert (ours.status, ours.rank) == ("ok", 1)


def test_stable_baselines_trains_on_an_env_and_its_model_plays():
    sb3 = pytest.importorskip("stable_baselines3")
    options = {"days": 10, "size": 8, "time_bank": 600}
    env = learn.Env("voronoi", ["fan"] * 3, **options)
    model = sb3.PPO("MultiInputPolicy", env, n_steps=16, batch_size=16, n_epochs=1, seed=1)
    before = [weights.clone() for weights in model.policy.parameters()]
    model.learn(16)
    assert not all(map(torch.equal, before, model.policy.parameters()))
    bot = learn.as_bot("voronoi", lambda seen: model.predict(seen)[0])
    assert landgrab.play("voronoi", [bot, "fan", "fan", "fan"], **options).players[0].status == "ok"
