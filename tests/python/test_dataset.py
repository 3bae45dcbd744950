import numpy as np
import pytest

import landgrab
from landgrab import InputError, learn

SMALL = {"days": 20, "spawn": 4, "size": 40}


def rewinder(state, _seat):
    """Its second BACK puts it out."""
    return landgrab.bttc.Back(2) if state.round == 9 else None


def load(paths):
    shards = [np.load(path, allow_pickle=False) for path in paths]
    assert {int(shard["version"]) for shard in shards} == {1}
    names = set(shards[0]) - {"version"}
    return {name: np.concatenate([shard[name] for shard in shards]) for name in names}


@pytest.mark.parametrize(
    ("game", "rivals", "options"),
    [
        ("voronoi", ["fan"] * 3, SMALL),
        (
            "bttc",
            [rewinder, "nearest"],
            {"turn_ms": 60_000},
        ),
    ],
)
def test_the_samples_are_what_the_bot_saw_and_did(game, rivals, options):
    random, kept = np.random.default_rng(1), []

    def teacher(seen):
        mask = seen["action_mask"]
        # Voronoi's units keep away from the walls, which would cut their moves short.
        action = (
            random.choice([0, 2, 3, 4], 32) * mask[:, 1]
            if game == "voronoi"
            else random.choice(np.flatnonzero(mask[:6]))
        )
        kept.append(seen | {"action": action})
        return action

    bots = [*rivals, learn.as_bot(game, teacher, name="teacher")]
    paths = learn.dataset_from_games(
        game, bots, "out", games=2, seed=1, imitate=["teacher"], shard_mb=1, **options
    )
    data = load(paths)
    for name in kept[0]:
        np.testing.assert_equal(data[name], [sample[name] for sample in kept])
    assert set(zip(data["game"], data["seat"])) == {(0, len(rivals)), (1, 0)}
    assert len(paths) == -(-sum(array.nbytes for array in data.values()) // 2**20)


def test_a_released_replay_gives_every_seats_orders_and_outcome(root):
    path = root / "tests/data/replay-v1-bttc.jsonl.gz"
    data = load(learn.dataset_from_replays(path, "out", arrays=["features"]))
    result = landgrab.Replay(path).result
    assert ("planes" in data, len(data["features"])) == (False, 3 * result.turns)
    for seat, player in enumerate(result.players):
        outcomes = {
            tuple(row)
            for row in np.column_stack([data[it] for it in ("score", "rank", "lead")])[
                data["seat"] == seat
            ]
        }
        best = max(other.score for other in result.players if other is not player)
        assert outcomes == {(player.score, player.rank, player.score - best)}
    with pytest.raises(InputError, match="not overwritten"):
        learn.dataset_from_replays(path, "out")


def test_random_opening_moves_are_nobodys_orders():
    paths = learn.dataset_from_games(
        "voronoi", ["fan"] * 4, "out", games=1, random_opening=15, **SMALL
    )
    assert set(load(paths)["turn"]) == {16, 17, 18, 19, 20}


def test_a_wrong_value_is_named(root):
    bttc, voronoi = sorted((root / "tests/data").glob("replay-v1-*.jsonl.gz"))[:2]
    env = learn.Env("bttc", ["idle"])
    env.reset(options={"replay": "short.jsonl"})
    env.close()
    for replays, options, cause in [
        ([bttc, voronoi], {}, "replay-v1-voronoi.*not that of the earlier"),
        (bttc, {"imitate": ["nobody"]}, "no order by"),
        (bttc, {"arrays": ["pixels"]}, "unknown array 'pixels'"),
        ("short.jsonl", {}, "short.jsonl.*no outcome"),
    ]:
        with pytest.raises(InputError, match=cause):
            learn.dataset_from_replays(replays, "out", **options)
