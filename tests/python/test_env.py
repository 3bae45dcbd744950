"""learn.Env and learn.VectorEnv."""

import copy
import pickle
import random
import sys
import warnings

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import landgrab
from landgrab import InputError, Replay, learn

SMALL = {"days": 24, "spawn": 2, "size": 13}
NO_CLOCK = {"turn_ms": 60_000, "first_turn_ms": 60_000}
SETUPS = [
    ("voronoi", ["random", "raider", "fan"], SMALL),
    ("bttc", ["random", "nearest"], NO_CLOCK),
]


def fickle(seen):
    """A policy whose action depends on every number of its observation."""
    digest = sum(hash(tuple(array.ravel().tolist())) for array in seen.values()) % 2**32
    mask = seen["action_mask"]
    if mask.ndim == 1:
        return 7 if digest % 50 == 0 else digest % 5
    return np.random.default_rng(digest).integers(0, 6, len(mask))


def play_out(env, seed=None, policy=fickle, seen=None):
    """Returns the rewards, and the last step."""
    seen, rewards = seen or env.reset(seed=seed)[0], []
    while True:
        seen, reward, terminated, truncated, _ = step = env.step(policy(seen))
        rewards.append(reward)
        if terminated or truncated:
            return rewards, step


@pytest.mark.parametrize(("game", "opponents", "options"), SETUPS)
def test_gymnasiums_checker_has_no_complaint(game, opponents, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(learn.Env(game, opponents, seat="random", render_mode="rgb_array", **options))


@pytest.mark.parametrize("seat", [0, 1, 2])
@pytest.mark.parametrize(("game", "opponents", "options"), SETUPS)
def test_a_policy_as_a_bot_sees_and_plays_what_it_does_in_the_env(game, opponents, options, seat):
    env = learn.Env(game, opponents, seat=seat, replays="episodes", **options)

    def checked(seen):
        assert seen in env.observation_space
        assert data_equivalence(seen, learn.observe(env.game_state(), seat), exact=True)
        return fickle(seen)

    rewards, (*_, info) = play_out(env, 7, checked)
    bots = [*opponents[:seat], learn.as_bot(game, fickle), *opponents[seat:]]
    result = landgrab.play(game, bots, seed=7, replay="game", **options)
    recorded = Replay("episodes/7.jsonl.gz")
    assert [turn.state for turn in recorded] == [turn.state for turn in Replay("game")]
    assert (recorded.result.end, len(rewards)) == (result.end, result.turns)
    ours = result.players[seat]
    assert (info["score"], info["rank"], sum(rewards)) == (ours.score, ours.rank, ours.score)


@pytest.mark.parametrize(("game", "opponents", "options"), SETUPS)
def test_rewards_add_up_to_the_lead_or_pay_the_rank(game, opponents, options):
    for seed in range(3):
        env = learn.Env(game, opponents, reward="lead", **options)
        lead = sum(play_out(env, seed)[0])
        ours, *others = env.game_state().scores
        assert (lead, env.game_state().over) == (ours - max(others), True)
        *before, last = play_out(learn.Env(game, opponents, reward="rank", **options), seed)[0]
        assert (any(before), last) == (False, np.mean(np.sign(ours - np.array(others))))


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize(("game", "opponents", "options"), SETUPS)
def test_a_vector_env_returns_what_gymnasiums_own_does(game, opponents, options, mode):
    pools = [
        [bot, "idle", learn.as_bot(game, lambda seen: seen["action_mask"].sum(-1) % 5)]
        for bot in opponents
    ]
    options = options | {"seat": "random", "reward": "lead"}
    ours = learn.VectorEnv(game, 3, pools, threads=2, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([lambda: learn.Env(game, pools, **options)] * 3, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    ours, theirs = RecordEpisodeStatistics(ours), RecordEpisodeStatistics(theirs)
    np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
    ours.action_space.seed(1)
    while ours.episode_count < 4:
        actions = ours.action_space.sample()
        *got, infos = ours.step(actions)
        *wanted, wanted_infos = theirs.step(actions)
        for both in infos, wanted_infos:
            both.get("episode", {}).pop("t", None)
        assert data_equivalence((*got, infos), (*wanted, wanted_infos), exact=True)


def test_without_autoreset_only_the_masked_games_start_again():
    env = learn.VectorEnv("voronoi", 2, ["fan"] * 3, autoreset_mode="Disabled", days=2, size=8)
    stay = np.zeros((2, 32), int)
    env.reset(seed=1)
    env.step(stay)
    env.reset(options={"reset_mask": np.array([False, True])})
    assert env.step(stay)[2].tolist() == [True, False]
    with pytest.raises(RuntimeError, match="game 0 has ended"):
        env.step(stay)


def test_each_episode_draws_its_opponent_and_seat_and_its_seed_repeats_it():
    env = learn.Env("bttc", [["idle", "nearest"]], seat="random")
    infos = [play_out(env, seed, lambda _: 0)[1][-1] for seed in [1] + [None] * 20]
    assert len({(info["seat"], info["opponents"]) for info in infos}) == 4
    assert play_out(env, infos[9]["seed"], lambda _: 0)[1][-1] == infos[9]
    env.opponents = ["elbow"]
    assert play_out(env, 1, lambda _: 0)[1][-1]["opponents"] == ("elbow",)


def test_a_pool_draws_by_its_weights():
    env = learn.VectorEnv(
        "voronoi", 800, [{"idle": 3, "wall": 0, "fan": 1}, "idle", "idle"], days=1, size=8
    )
    env.reset(seed=1)
    drawn = [names[0] for names in env.step(np.zeros((800, 32), int))[-1]["opponents"]]
    assert (drawn.count("wall"), drawn.count("fan")) == (0, pytest.approx(200, abs=40))
    env.opponents = [env.opponents[0] | {"wall": 1e9}, *env.opponents[1:]]
    env.reset(seed=1)
    assert {it[0] for it in env.step(np.zeros((800, 32), int))[-1]["opponents"]} == {"wall"}


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize(("game", "opponents", "options"), SETUPS)
def test_each_learner_of_a_game_is_a_row_and_plays_what_a_bot_would(game, opponents, options, mode):
    def steady(seen):
        """It does not go BACK, which a later seat of a match would see a round sooner."""
        return fickle(seen) % 5

    others = [learn.as_bot(game, steady), None, *opponents[2:]]
    env = learn.VectorEnv(game, 2, others, seat="random", autoreset_mode=mode, **options)
    seen, infos = env.reset(seed=5)
    assert (env.num_envs, infos["seed"].tolist()) == (4, [5, 5, 6, 6])
    seats, totals, finals = env.seats, np.zeros(4), {}
    assert seats == infos["seat"].tolist()
    while len(finals) < 4:
        states = list(map(env.game_state, range(4)))
        assert data_equivalence(seen, learn.observe(states, env.seats), exact=True)
        actions = [steady({name: it[row] for name, it in seen.items()}) for row in range(4)]
        seen, rewards, terminated, _, infos = env.step(actions)
        totals += rewards
        for row in np.flatnonzero(terminated):
            finals.setdefault(row, (infos.get("final_info", infos)["score"][row], totals[row]))
    for row, seat in enumerate(seats):
        bots = [bot or others[0] for bot in others]
        bots.insert(seats[row // 2 * 2], others[0])
        score = landgrab.play(game, bots, seed=5 + row // 2, **options).scores[seat]
        assert finals[row] == (score, score)


def test_a_batched_policy_is_asked_once_for_all_its_games():
    sizes = []

    def left(seen):
        sizes.append(len(seen["planes"]))
        return np.ones(sizes[-1], int)

    env = learn.VectorEnv("bttc", 5, [learn.as_bot("bttc", left, batched=True)], start="same")
    env.reset(seed=1)
    env.step([0] * 5)
    assert sizes == [5]
    assert all(
        env.game_state(it).pawns[1][0] == max(0, env.game_state(it).pawns[0][0] - 1)
        for it in range(5)
    )


def test_outside_bots_and_class_players_play_as_they_do_in_a_match(root):
    class Player:
        def __init__(self, rng, player_idx, **_):
            self.rng, self.seat = rng, player_idx

        def play(self, unit_id, **_):
            return [(1, self.rng.uniform(0, 6)) for _ in unit_id[self.seat]]

    opponents = [f"{sys.executable} {root}/examples/voronoi_bot.py", Player, "fan"]
    options = SMALL | {"time_bank": 600, "start_seconds": 100}
    env = learn.Env("voronoi", opponents, **options)
    play_out(env, 3)
    bots = [learn.as_bot("voronoi", fickle), *opponents]
    assert env.game_state().scores == landgrab.play("voronoi", bots, seed=3, **options).scores


@pytest.mark.parametrize(
    ("opponent", "cause"),
    [
        ("sh -c 'echo oops >&2; exit 3'", "(?s)crashed.*oops"),
        (lambda state, _: (0 // (4 - state.round), 0), "ZeroDivisionError"),
        (lambda *_: (99, 0), "invalid.*off the"),
        (lambda *_: "left", "must be a list"),
        (learn.as_bot("bttc", lambda _: 30), "from 0 to 29"),
        (learn.as_bot("bttc", lambda _: [1], batched=False), "shape"),
    ],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_an_opponent_that_fails_truncates_only_its_episode(opponent, cause, seat):
    env = learn.Env("bttc", [opponent], seat=seat, **NO_CLOCK)
    for seed in 1, 2:
        with pytest.warns(RuntimeWarning, match=cause):
            rewards, (_, _, terminated, truncated, info) = play_out(env, seed, lambda _: 0)
        assert (terminated, truncated, len(rewards) < 5, "failure" in info) == (
            False,
            True,
            True,
            True,
        )


def test_ctrl_c_in_an_opponent_reaches_the_caller_and_a_reset_recovers():
    interrupts = [KeyboardInterrupt]

    def impatient(*_):
        if interrupts:
            raise interrupts.pop()

    env = learn.Env("bttc", [impatient])
    env.reset(seed=1)
    with pytest.raises(KeyboardInterrupt):
        env.step(1)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(1)
    assert play_out(env, 1)[1][2]


class Drunkard:
    """Its moves cannot be worked out again from the game's seed."""

    def __init__(self):
        self.random = random.Random()

    def act(self, state, seat):
        if isinstance(state, landgrab.bttc.State):
            return self.random.randrange(35), self.random.randrange(20)
        return [(1, self.random.uniform(0, 6)) for _ in state.ids(seat)]


@pytest.mark.parametrize(("game", "opponents", "options"), SETUPS)
def test_a_pickled_env_goes_on_as_the_original_does(game, opponents, options):
    env = learn.Env(game, [Drunkard(), *opponents[1:]], seat=1, reward="lead", **options)
    assert copy.deepcopy(env).reset(seed=1)[1] == {"seed": 1, "seat": 1}
    seen, _ = env.reset(seed=4)
    for _ in range(15):
        seen = env.step(fickle(seen))[0]
    twin = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(env))))
    np.testing.assert_equal(play_out(twin, seen=seen), play_out(env, seen=seen))
    np.testing.assert_equal(pickle.loads(pickle.dumps(twin)).reset(), env.reset())


@pytest.mark.parametrize("steps", [0, 23, 24, 25])
def test_a_pickled_vector_env_goes_on_across_the_end_of_a_game(steps):
    env = learn.VectorEnv("voronoi", 2, ["random", None, Drunkard()], seat="random", **SMALL)
    env.reset(seed=1)
    for _ in range(steps):
        env.step(env.action_space.sample())
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(3):
        actions = env.action_space.sample()
        assert data_equivalence(twin.step(actions), env.step(actions), exact=True)


def test_a_pickle_says_so_if_an_outside_bot_plays_differently(tmp_path):
    (target := tmp_path / "target").write_text("0 0\n")
    bot = "sh -c 'read n; while read a; do for i in $(seq 22); do read a; done; cat target; done'"
    env = learn.Env("bttc", [bot], **NO_CLOCK)
    env.reset(seed=1)
    for _ in range(3):
        env.step(0)
    assert pickle.loads(pickle.dumps(env)).game_state() == env.game_state()
    target.write_text("nonsense\n")
    with pytest.raises(InputError, match="played differently"):
        pickle.loads(pickle.dumps(env))


def test_an_episode_starts_from_a_position(root):
    position = root / "tests/data/position-v1-voronoi.json"
    env = learn.Env("voronoi", ["fan"] * 3, position=[position], days=15)
    env.reset(seed=1)
    start = landgrab.voronoi.State.load(position, days=15)
    assert env.game_state() == start
    rewards, (*_, info) = play_out(env, 1)
    assert (len(rewards), sum(rewards)) == (5, info["score"] - start.scores[0])


def test_a_picture_shows_each_cell_in_its_owners_colour():
    env = learn.Env("bttc", ["nearest"], render_mode="rgb_array")
    play_out(env, 1)
    owners, picture = env.game_state().territory(), env.render()
    assert (picture.shape, picture.dtype) == ((280, 490, 3), np.uint8)
    corners = picture[::14, ::14].swapaxes(0, 1)
    assert (
        len({(owner, *colour) for owner, colour in zip(owners.flat, corners.reshape(-1, 3))}) == 3
    )
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) == 5


def started(env):
    env.reset()
    return env


def self_play():
    return learn.VectorEnv("bttc", 2, [None])


def duel(**options):
    return learn.Env("bttc", options.pop("opponents", ["idle"]), **options)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: learn.Env("voronoi", ["fan"]), InputError, "4 bots, not 2, counting the learner"),
        (lambda: duel(opponents="idle"), TypeError, "must be a list"),
        (lambda: duel(opponents=[[]]), InputError, "pool of opponents is empty"),
        (lambda: duel(opponents=[["idle", "nobody"]]), InputError, "unknown bot"),
        (lambda: duel(opponents=[None]), TypeError, "Env has one learner"),
        (lambda: duel(opponents=[["idle", None]]), TypeError, "a bot is"),
        (lambda: duel(opponents=[{"idle": -1}]), InputError, "a weight must be from 0"),
        (lambda: duel(opponents=[{"idle": float("nan")}]), InputError, "a weight must be from 0"),
        (lambda: duel(opponents=[{"idle": 0}]), InputError, "every weight of a pool is 0"),
        (lambda: setattr(duel(), "opponents", [None]), InputError, "cannot change"),
        (lambda: duel().reset(options={"repaly": "x"}), InputError, "no option 'repaly'"),
        (lambda: self_play().reset(options={"replay": "x"}), InputError, "no option 'replay'"),
        (
            lambda: started(self_play()).reset(options={"reset_mask": np.arange(4) < 1}),
            InputError,
            "all rows of a game",
        ),
        (lambda: duel(opponents=[learn.as_bot("voronoi", print)]), InputError, "cannot play bttc"),
        (lambda: setattr(duel(), "opponents", ["idle"] * 2), InputError, "must have 1"),
        (lambda: duel(seat=2), InputError, "from 0 to 1"),
        (lambda: duel(reward="wins"), InputError, "'score', 'lead' or 'rank'"),
        (lambda: duel(render_mode="human"), InputError, "rgb_array"),
        (lambda: duel(no_such=1), InputError, "'no_such'"),
        (lambda: duel(position="."), InputError, "no .json position"),
        (lambda: duel().step(0), RuntimeError, "reset"),
        (lambda: duel().reset(seed=-1), InputError, "the seed"),
        (lambda: duel().reset(options={"replay": "no/such"}), InputError, "cannot write"),
        (lambda: duel(render_mode="ansi").render(), RuntimeError, "reset"),
        (lambda: started(duel()).step(1.0), TypeError, "whole numbers"),
        (lambda: started(duel()).step([1, 2]), InputError, r"shape \(\), not \(2,\)"),
        (lambda: started(duel()).step(-1), InputError, "from 0 to 29, not -1"),
        (lambda: learn.VectorEnv("bttc", 0, ["idle"]), InputError, "1 to 16384"),
        (lambda: learn.VectorEnv("voronoi", 9999, ["idle"] * 3), InputError, "use fewer"),
        (lambda: started(learn.VectorEnv("bttc", 2, ["idle"])).step([0, 30]), InputError, "game 1"),
        (lambda: learn.VectorEnv("bttc", 2, ["idle"]).reset(seed=[1]), InputError, "2 entries"),
    ],
)
def test_a_wrong_value_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
