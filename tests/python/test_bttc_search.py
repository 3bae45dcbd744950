import pickle
import random
import re

import pytest

from landgrab import InputError, bttc


def test_a_position_steps_as_a_state_does():
    draw = random.Random(1)
    state = bttc.State(3, seed=1)
    position = bttc.Position(state)
    start = position.copy()
    keys = {position.key}
    for _ in range(20):
        targets = [(draw.randrange(35), draw.randrange(20)) for _ in range(2)] + [None]
        for _ in range(6):
            state.step(targets)
            position.step(targets)
            keys.add(position.key)
        assert (position.state(), position.scores) == (state, state.scores)
        assert (position.key, position.pawns) == (bttc.Position(state).key, state.pawns)
    assert len(keys) == 121
    assert start.state() == bttc.State(3, seed=1)
    assert pickle.loads(pickle.dumps(position)).key == position.key


def test_rollouts_repeat_and_follow_a_route():
    position = bttc.Position(bttc.State.from_board(None, [(0, 0), (34, 19)]))
    scores = position.rollouts(20, seed=1)
    assert scores.shape == (20, 2)
    assert (scores == position.rollouts(20, seed=1)).all()
    assert (scores != position.rollouts(20, seed=2)).any()
    assert scores.sum(axis=1).mean() > 680
    square = position.rollouts(5, seed=1, rounds=16, routes={0: [(4, 4), (0, 0)]})
    assert square[:, 0].tolist() == [25] * 5


def test_bad_input_is_refused():
    position = bttc.Position(bttc.State(seed=1))
    with pytest.raises(InputError, match="off the grid"):
        position.step([(35, 0), None])
    with pytest.raises(InputError, match="seat"):
        position.rollouts(1, routes={2: []})
    with pytest.raises(InputError, match="100 steps"):
        position.rollouts(1, routes={0: [(0, 0), (34, 19)] * 2})
    with pytest.raises(TypeError, match="State"):
        bttc.Position(None)


def test_the_code_on_the_search_page_runs(root, capsys):
    page = (root / "docs/bttc-search.md").read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert capsys.readouterr().out
