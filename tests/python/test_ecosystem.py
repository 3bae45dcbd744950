"""The environments as Gymnasium's and Stable-Baselines3's own tools use them."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import landgrab
from landgrab import InputError, learn


@pytest.mark.parametrize(("game", "options"), [("bttc", {}), ("voronoi", {"size": 9})])
def test_gymnasium_makes_each_game_by_its_id(game, options):
    env = gymnasium.make(f"landgrab/{game}-v0", **options)
    direct = learn.Env(game, env.unwrapped.opponents, **options)
    np.testing.assert_equal(env.reset(seed=1), direct.reset(seed=1))
    np.testing.assert_equal(gymnasium.make(direct.spec).reset(seed=1), direct.reset(seed=1))
    ours, theirs = (
        gymnasium.make_vec(direct.spec.id, 3, mode, **options) for mode in (None, "sync")
    )
    assert isinstance(ours, learn.VectorEnv)
    np.testing.assert_equal(ours.reset(seed=1), theirs.reset(seed=1))


def test_make_vec_counts_rows():
    assert gymnasium.make_vec("landgrab/bttc-v0", 6, opponents=[None]).games == 3
    with pytest.raises(InputError, match="multiple of a game's 2 learners"):
        gymnasium.make_vec("landgrab/bttc-v0", 5, opponents=[None])


@pytest.mark.parametrize("game", ["bttc", "voronoi"])
@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 3)])
def test_a_sample_keeps_to_the_observations_mask(game, make):
    env = make(f"landgrab/{game}-v0")
    mask = env.reset(seed=1)[0]["action_mask"]
    mask[..., 2] = 0
    env.action_space.seed(1)
    drawn = np.zeros_like(mask)
    for _ in range(400):
        np.put_along_axis(drawn, np.asarray(env.action_space.sample(mask))[..., None], 1, -1)
    np.testing.assert_equal(drawn, mask)


@pytest.mark.parametrize(
    ("make", "seen_in"),
    [
        (lambda: learn.Env("bttc", ["idle"]), lambda reset: reset[0]["features"]),
        (lambda: learn.VectorEnv("bttc", 2, ["idle"]), lambda reset: reset[0]["features"]),
        (lambda: learn.ParallelEnv("bttc"), lambda reset: reset[0]["seat_0"]["pawns"]),
        (lambda: learn.BatchEnv("bttc", 2), lambda reset: reset["pawns"]),
    ],
)
def test_copies_play_different_games_until_a_seed_is_given(make, seen_in):
    def sequences(env):
        copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env
        return len({b"".join(seen_in(it.reset()).tobytes() for _ in range(6)) for it in copies})

    env = make()
    assert (sequences(env), sequences(env)) == (3, 3)
    env.reset(seed=1)
    assert sequences(env) == 1


def test_the_vec_env_returns_what_stable_baselines_own_does():
    vec_env = pytest.importorskip("stable_baselines3.common.vec_env")
    options = {"days": 3, "size": 9, "seat": "random"}
    ours = learn.SB3VecEnv("voronoi", 2, ["fan"] * 3, **options)
    theirs = vec_env.DummyVecEnv([lambda: learn.Env("voronoi", ["fan"] * 3, **options)] * 2)
    assert ours.seed(1) == theirs.seed(1)
    np.testing.assert_equal(ours.reset(), dict(theirs.reset()))
    for _ in range(7):
        np.testing.assert_equal(ours.env_method("action_masks"), theirs.env_method("action_masks"))
        actions = ours.env.action_space.sample()
        *got, infos = ours.step(actions)
        *wanted, wanted_infos = theirs.step(actions)
        np.testing.assert_equal(got, wanted)
        np.testing.assert_equal([{"TimeLimit.truncated": False} | it for it in infos], wanted_infos)
        assert ours.reset_infos == theirs.reset_infos


def test_stable_baselines_trains_on_it_and_the_model_plays():
    sb3 = pytest.importorskip("stable_baselines3")
    env = learn.SB3VecEnv("bttc", 4, [None], arrays=["window", "features"])
    model = sb3.PPO("MultiInputPolicy", env, n_steps=8, n_epochs=1, seed=1).learn(64)
    model.save("model")
    bot = env.as_bot(sb3.PPO.load("model"))
    env.set_attr("opponents", [None])
    result = landgrab.play("bttc", [bot, "idle"], seed=1, turn_ms=60_000)
    assert (model.num_timesteps, result.players[0].status, result.players[0].rank) == (64, "ok", 1)
