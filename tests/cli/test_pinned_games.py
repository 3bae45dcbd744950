"""For the builds that GoogleTest's signature tests cannot link with, such as one with libc++."""

import pytest
from pinned_games import PINNED_GAMES
from program import scores

pytestmark = pytest.mark.unsanitized


@pytest.mark.parametrize("game", PINNED_GAMES)
def test_a_game_has_its_pinned_scores(landgrab, game):
    assert scores(landgrab.json("play", *game.split(), "--seed", 1)) == PINNED_GAMES[game]
