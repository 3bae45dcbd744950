import gc
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import landgrab
from landgrab import InputError, bttc, learn, voronoi
from landgrab.learn import BatchEnv, ParallelEnv

SMALL = {"days": 30, "spawn": 2, "size": 12}
SETUPS = [
    ("voronoi", [None, "random", None, "raider"], SMALL),
    ("bttc", ["random", None, None], {"start": "random"}),
]


@pytest.mark.parametrize(("game", "bots", "options"), SETUPS)
def test_an_episode_keeps_the_parallel_contract(game, bots, options):
    env = ParallelEnv(game, bots, render_mode="ansi", **options)
    agents = [f"seat_{seat}" for seat, bot in enumerate(bots) if bot is None]
    seen, infos = env.reset(seed=1, options={"options": 1})
    assert env.agents == env.possible_agents == list(seen) == list(infos) == agents
    totals = dict.fromkeys(agents, 0)
    for seed, agent in enumerate(agents):
        env.action_space(agent).seed(seed)
    while env.agents:
        step = env.step({agent: env.action_space(agent).sample() for agent in agents})
        seen, rewards, terminated, truncated, infos = step
        assert all(list(part) == agents for part in step)
        assert set(terminated.values()) == {env.num_agents == 0}
        assert not any(truncated.values())
        for agent in agents:
            assert seen[agent] in env.observation_space(agent)
            totals[agent] += rewards[agent]
    assert totals == {agent: infos[agent]["score"] for agent in agents}
    assert env.state() in env.state_space
    assert "B" in env.render() or "A" in env.render()
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})


def test_voronoi_observations_follow_the_state():
    env, state = BatchEnv("voronoi", 1, **SMALL), voronoi.State(**SMALL)
    random, losses = np.random.default_rng(1), []
    env.reset(1)
    while not state.over:
        actions = np.ones(env.action_shape, np.float32)
        actions[..., 1] = random.uniform(-1, 2.5, (4, 15)) - np.arange(4)[:, None] * np.pi / 2
        losses += state.step([actions[0, seat, state.ids(seat) - 1] for seat in range(4)]).losses
        seen, _, ended = env.step(actions)
        assert np.array_equal(seen["territory"][0], state.territory())
        assert (seen["scores"][0].tolist(), seen["day"], ended) == (
            state.scores,
            state.day,
            state.over,
        )
        for seat, alive in enumerate(seen["alive"][0] == 1):
            assert np.array_equal(np.flatnonzero(alive) + 1, state.ids(seat))
            assert np.array_equal(seen["units"][0, seat, alive], np.float32(state.units(seat)))
    assert losses


def test_bttc_observations_follow_the_state_over_two_games():
    def order_of(action, pawn, may_go_back):
        if action >= 5:
            return bttc.Back(action - 4) if may_go_back else None
        step = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)][action]
        return np.clip(np.add(pawn, step), 0, (34, 19))

    env, random = BatchEnv("bttc", 1, [None] * 3), np.random.default_rng(1)
    seen = env.reset(7)
    for seed in 7, 8:
        state = bttc.State(3, seed=seed)
        while not state.over:
            assert np.array_equal(seen["territory"][0], state.territory())
            assert np.array_equal(seen["pawns"][0], state.pawns)
            assert (seen["can_go_back"][0].tolist(), seen["round"]) == (
                state.can_go_back,
                state.round,
            )
            actions = random.integers(0, 30 if random.random() < 0.02 else 5, 3)
            state.step(list(map(order_of, actions, state.pawns, state.can_go_back)))
            seen, _, ended = env.step([actions])
            assert (seen["scores"][0].tolist(), ended) == (state.scores, state.over)
        seen, rewards, ended = env.step([actions])
        assert (rewards.any(), ended) == (False, False)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("game", "bots", "options"), SETUPS)
def test_each_game_of_a_batch_is_the_one_that_its_seed_plays(game, bots, options, threads):
    env = BatchEnv(game, 300, bots, threads=threads, **options)
    env.reset(50)
    finals = [[] for _ in range(env.games)]
    while min(map(len, finals)) < 2:
        seen, _, ended = env.step(np.zeros(env.action_shape, int))
        for index in np.flatnonzero(ended):
            finals[index].append(seen["scores"][index].tolist())
    idle = [bot or "idle" for bot in bots]
    for index in 0, 151, 299:
        seeds = 50 + index, 350 + index
        assert finals[index][:2] == [
            landgrab.play(game, idle, seed=it, **options).scores for it in seeds
        ]


@pytest.mark.parametrize(("game", "bots", "options"), SETUPS)
def test_the_copies_that_threads_make_are_whole(game, bots, options):
    envs = [BatchEnv(game, 7, bots, threads=3, copy=copy, **options) for copy in (True, False)]
    for env in envs:
        env.reset(3)
    for _ in range(30):
        copies, views = (env.step(np.ones(env.action_shape, int))[0] for env in envs)
        np.testing.assert_equal(copies, views)


def test_copies_stay_and_views_follow_and_outlive_their_batch():
    for copy, round_ in (True, 1), (False, 2):
        env = BatchEnv("bttc", 2, copy=copy)
        first = env.reset(1)["round"]
        env.step([[1, 2], [3, 4]])
        del env
        gc.collect()
        assert (first.tolist(), first.flags.writeable) == ([[round_]] * 2, copy)


def test_threads_may_share_a_batch():
    env = BatchEnv("voronoi", 4, days=400)
    env.reset(1)
    with ThreadPoolExecutor(4) as pool:
        days = [
            step[0]["day"].max() for step in pool.map(env.step, [np.ones(env.action_shape)] * 200)
        ]
    assert max(days) == 201


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_batch_works_and_ends_in_a_forked_process():
    env = started(BatchEnv("bttc", 8, threads=2))
    if (child := os.fork()) == 0:
        round_ = env.step(np.ones(env.action_shape, int))[0]["round"].min()
        del env
        os._exit(round_)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 2


def test_resets_without_a_seed_follow_from_the_last_seed():
    env = BatchEnv("bttc", 8)
    starts = [[env.reset(seed)["pawns"].tolist() for seed in (5, None, None)] for _ in range(2)]
    assert starts[0] == starts[1]
    assert starts[0][1] != starts[0][2]


@pytest.mark.parametrize(("game", "bots", "options"), SETUPS)
def test_a_pickled_batch_goes_on_as_the_original_does(game, bots, options):
    env, random = BatchEnv(game, 5, bots, **options), np.random.default_rng(1)
    env.reset(1)
    for steps in 0, 30, 1, 550:
        for _ in range(steps):
            env.step(random.integers(0, 5, env.action_shape))
        twin = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(env))))
        for actions in random.integers(0, 5, (31, *env.action_shape)):
            np.testing.assert_equal(twin.step(actions), env.step(actions))
    np.testing.assert_equal(twin.reset(), env.reset())


def test_a_parallel_env_pickles_in_mid_game_and_draws_a_picture():
    env = started(ParallelEnv("bttc", [None, "random"], render_mode="rgb_array"))
    for action in 1, 1, 3:
        env.step({"seat_0": action})
    twin = pickle.loads(pickle.dumps(env))
    np.testing.assert_equal(twin.step({"seat_0": 2}), env.step({"seat_0": 2}))
    np.testing.assert_equal(twin.render(), env.render())
    assert env.render().shape == (280, 490, 3)


@pytest.mark.parametrize(("game", "bots", "options"), SETUPS)
def test_a_policy_of_the_own_view_plays_the_same_game_as_a_bot(game, bots, options):
    def policy(seen):
        # It does not go BACK, which a later seat of a match would see a round sooner.
        digest = int(seen["planes"].sum() + 1000 * seen["features"].sum())
        return np.random.default_rng(digest).integers(5, size=seen["action_mask"].shape[:-1])

    env = ParallelEnv(game, bots, view="own", reward="lead", **options)
    seen, totals = env.reset(seed=3)[0], dict.fromkeys(env.agents, 0)
    while env.agents:
        assert all(seen[agent] in env.observation_space(agent) for agent in seen)
        seen, rewards, *_ = env.step({agent: policy(seen[agent]) for agent in seen})
        totals = {agent: totals[agent] + rewards[agent] for agent in seen}
    players = [bot or learn.as_bot(game, policy) for bot in bots]
    scores = landgrab.play(game, players, seed=3, **options).scores
    assert env.game_state().scores == scores
    assert totals == {
        f"seat_{seat}": scores[seat] - max(scores[:seat] + scores[seat + 1 :])
        for seat, bot in enumerate(bots)
        if bot is None
    }


@pytest.mark.parametrize("view", ["raw", "own"])
def test_a_parallel_env_takes_python_opponents_and_is_truncated_when_one_fails(view):
    left = learn.as_bot("bttc", lambda _: 1)
    env = ParallelEnv(
        "bttc", [left, None, lambda state, _: (0 // (3 - state.round), 0)], view=view, start="same"
    )
    env.reset(seed=1)
    x = env.game_state().pawns[0][0]
    assert [env.step({"seat_1": 0})[3] for _ in range(2)] == [{"seat_1": False}] * 2
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError"):
        assert env.step({"seat_1": 0})[2:4] == ({"seat_1": False}, {"seat_1": True})
    assert (env.agents, env.game_state().pawns[0][0]) == ([], max(0, x - 3))


def test_the_raw_view_has_a_slot_for_each_unit_of_a_position(root):
    position = root / "tests/data/position-v1-voronoi.json"
    env = ParallelEnv("voronoi", position=position, days=15)
    alive = env.reset(seed=1)[0]["seat_0"]["alive"]
    state = voronoi.State.load(position, days=15)
    for seat in range(4):
        np.testing.assert_equal(np.flatnonzero(alive[seat]) + 1, state.ids(seat))


def test_a_batch_that_has_forgotten_its_actions_plays_on_and_refuses_a_pickle():
    env = BatchEnv("voronoi", 256, days=2000, spawn=1, size=8, copy=False)
    env.reset(1)
    stay = np.zeros(env.action_shape, np.float32)
    assert [env.step(stay)[0]["day"].min() for _ in range(10)] == list(range(2, 12))
    with pytest.raises(InputError, match="over 128 MiB"):
        pickle.dumps(env)


@pytest.mark.parametrize("view", ["raw", "own"])
@pytest.mark.parametrize(("game", "bots", "options"), SETUPS)
def test_pettingzoos_own_tests_and_wrappers_take_it(game, bots, options, view):
    options = options | {"view": view}
    pettingzoo = pytest.importorskip("pettingzoo")
    from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test

    env = ParallelEnv(game, bots, **options)
    assert isinstance(env, pettingzoo.ParallelEnv)
    parallel_api_test(env, num_cycles=400)
    parallel_seed_test(lambda: ParallelEnv(game, bots, **options))
    api_test(pettingzoo.utils.parallel_to_aec(env), num_cycles=50)


def started(env):
    env.reset()
    return env


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: BatchEnv("bttc", 0), InputError, "1 to 16384 games"),
        (lambda: BatchEnv("voronoi", 16384, days=20000, spawn=1), InputError, "use fewer"),
        (lambda: BatchEnv("voronoi", 1, [None]), InputError, "takes 4 bots"),
        (lambda: BatchEnv("bttc", 1, ["idle", "idle"]), InputError, "none is left"),
        (lambda: BatchEnv("bttc", 1, [None, "./bot"]), InputError, "unknown bot"),
        (lambda: BatchEnv("bttc", 1, [None, print]), TypeError, "built-in bot"),
        (lambda: BatchEnv("bttc", 1).step([[0, 0]]), RuntimeError, "reset"),
        (lambda: BatchEnv("bttc", 1).render(1), InputError, "from 0 to 0"),
        (lambda: started(BatchEnv("bttc", 2)).step([0, 0]), InputError, r"\(2, 2\), not \(2,\)"),
        (
            lambda: started(BatchEnv("bttc", 1)).step([[0.5, 0]]),
            TypeError,
            "whole numbers, not float64",
        ),
        (lambda: started(BatchEnv("bttc", 2)).step([[0, 0], [30, 0]]), InputError, "30 .in game 1"),
        (
            lambda: started(BatchEnv("voronoi", 1)).step(np.full((1, 4, 20, 2), np.nan)),
            InputError,
            "finite",
        ),
        (lambda: started(ParallelEnv("bttc")).step({"seat_0": 1}), InputError, "seat_1"),
        (lambda: started(ParallelEnv("bttc")).step([1, 1]), TypeError, "dict by agent"),
        (lambda: ParallelEnv("bttc").reset(options={"days": 9}), InputError, "no option 'days'"),
        (lambda: ParallelEnv("bttc", view="mine"), InputError, "'own' or 'raw'"),
        (lambda: ParallelEnv("bttc", render_mode="human"), InputError, "ansi"),
    ],
)
def test_a_wrong_value_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
