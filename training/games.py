"""How each game is trained. The games themselves are in games/."""

from dataclasses import dataclass

block_bytes = 1 << 19


@dataclass(frozen=True)
class Game:
    name: str
    # The network has this many actions for each direction, and one more for staying.
    actions_per_direction: int
    # The largest stored weight. With 9, three weights fit in two letters.
    largest_weight: int
    # Of the two values: whether the first is a chance, and how each is discounted.
    has_chance: bool
    discounts: tuple[float, float]
    gae_lambda: float
    # The weight of the policy's entropy at the start and at the end.
    entropy: tuple[float, float]
    # The batch has this many rows, and this many threads on a GPU, for each block of games.
    block_rows: int
    block_threads: int
    shares_advantages: bool
    # The games sum three figures for each group.
    groups: tuple[str, ...]
    figures: str


GAMES = {
    "bttc": Game(
        name="bttc",
        actions_per_direction=1,
        largest_weight=9,
        has_chance=True,
        discounts=(1, 0.997),
        gae_lambda=0.9,
        entropy=(0.03, 0.006),
        block_rows=96,
        block_threads=96,
        shares_advantages=False,
        groups=("2 of 2", "1 of 2", "3 of 3", "1 of 3", "4 of 4", "2 of 4", "1 of 4"),
        figures="first, cells, rounds",
    ),
    "voronoi": Game(
        name="voronoi",
        actions_per_direction=4,
        largest_weight=45,
        has_chance=False,
        discounts=(0.98, 0),
        gae_lambda=0.8,
        entropy=(0.006, 0.001),
        block_rows=96,
        block_threads=128,
        shares_advantages=True,
        groups=(
            *(f"{price} {n}/3" for price in ("unit", "kill", "raid") for n in (1, 2, 3)),
            *("beside scripts", "wall", "column", "skirmisher"),
        ),
        figures="share of the board, share of units left, destroyed",
    ),
}
