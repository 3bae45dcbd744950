from collections.abc import Sequence
from typing import final

import numpy as np
from numpy.typing import NDArray

from landgrab._core import Fixture

@final
class VoronoiGames:
    def __init__(
        self,
        seed: int,
        count: int,
        opponents: Sequence[str],
        share_of_games: float,
        share_of_seats: float,
        /,
    ) -> None: ...
    def play(self, weights: str, /) -> tuple[bytes, int, int]: ...

def play_bttc(
    weights: str, fixture: Fixture, positions: int, searched: float, /
) -> tuple[bytes, bytes]: ...
def weights_of(game: str, path: bytes | None, /) -> str: ...
def evaluate_network(
    game: str, weights: str, inputs: NDArray[np.uint8], /
) -> NDArray[np.float32]: ...
