"""Back to the Code's rules, to look ahead with."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from landgrab import _checks, _core
from landgrab._core.bttc import BttcState
from landgrab._core.bttc_search import BttcPosition

__all__ = ["HEIGHT", "WIDTH", "Back", "Order", "Position", "State"]

WIDTH = 35
HEIGHT = 20
_PICKLE_VERSION = 1
_LETTERS = np.frombuffer(b"0123.", np.uint8)


@dataclass(frozen=True)
class Back:
    """The order to turn time back by 1 to 25 rounds."""

    rounds: int


Order = Union[Sequence[int], NDArray[np.integer[Any]], Back, None]
"""An (x, y) to step towards, a Back, or None to stay."""


class State:
    """The grid at the start of a round. A Back returns no further than to where it was made."""

    __slots__ = ("_core", "_first", "_played")

    def __init__(
        self, players: int = 2, *, start: str = "symmetric", seed: int | None = None
    ) -> None:
        """Round 1, with the pawns where `landgrab.play` puts them for that seed."""
        options = _checks.options_json({"start": start})
        players = _checks.whole(players, "players", 2, 4)
        self._begin(BttcState.opening(options, players, _checks.seed_or_drawn(seed)))

    @classmethod
    def from_board(
        cls,
        territory: ArrayLike | str | None,
        pawns: Sequence[Sequence[int] | None],
        *,
        round: int = 1,
        can_go_back: Sequence[bool] | None = None,
    ) -> State:
        """From the owners, and each seat's (x, y), or None for one that is out.

        The owners are an array as `territory` returns, or the protocol's 20 rows of dots and
        digits. With None, each pawn has only the cell that it stands on alone.
        """
        cells = [_cell_of(pawn) for pawn in _checks.listed(pawns, "the pawns")]
        _core.check_player_count("bttc", len(cells))
        backs = [True] * len(cells) if can_go_back is None else can_go_back
        players = [
            (*(cell or (0, 0)), cell is not None, bool(back))
            for cell, back in zip(cells, _checks.listed(backs, "can_go_back", len(cells)))
        ]
        board = _board_of(_opening_of(cells) if territory is None else territory)
        return cls._of(BttcState.from_board(board, players, _checks.whole(round, "round")))

    @classmethod
    def _of(cls, core: BttcState) -> State:
        state = cls.__new__(cls)
        state._begin(core)
        return state

    def _begin(self, core: BttcState) -> None:
        self._core = core
        # A pickle holds these two, and gets the past back by playing it again.
        self._first = core.board(), [player[:4] for player in core.players()], core.round()
        self._played: tuple[list[tuple[bool, int, int] | None], ...] = ()

    @property
    def players(self) -> int:
        return len(self._first[1])

    @property
    def round(self) -> int:
        return self._core.round()

    @property
    def end(self) -> str | None:
        """Why the game is over, if it is."""
        return self._core.ending() or None

    @property
    def over(self) -> bool:
        return self.end is not None

    @property
    def scores(self) -> list[int]:
        return [score for *_, score in self._core.players()]

    @property
    def pawns(self) -> list[tuple[int, int] | None]:
        """None for a seat that is out."""
        return [(x, y) if alive else None for x, y, alive, _, _ in self._core.players()]

    @property
    def can_go_back(self) -> list[bool]:
        return [alive and back for _, _, alive, back, _ in self._core.players()]

    def territory(self) -> NDArray[np.int8]:
        """Element [x, y] is the seat that owns the cell, or -1 if it is neutral."""
        letters = np.frombuffer(self._core.board().encode(), np.int8).reshape(HEIGHT, WIDTH)
        return np.maximum(letters.T - ord("0"), -1, dtype=np.int8, order="C")

    def step(self, orders: Sequence[Order]) -> None:
        """Plays a round with each seat's order. An illegal one raises, and changes nothing."""
        plain = [_plain_order(one) for one in _checks.listed(orders, "the orders", self.players)]
        self._core.step(plain)
        self._played += (plain,)

    def copy(self) -> State:
        state = type(self).__new__(type(self))
        state._core, state._first, state._played = self._core.copy(), self._first, self._played
        return state

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> State:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, self._first, self._played

    def __setstate__(self, fields: tuple[Any, ...]) -> None:
        _checks.whole(fields[0], "the version of a pickled state", 1, _PICKLE_VERSION)
        self._begin(BttcState.from_board(*fields[1]))
        self._played = fields[2]
        for orders in self._played:
            self._core.step(orders)

    def __eq__(self, other: object) -> bool:
        """Whether the grids are the same, whatever their pasts."""
        if not isinstance(other, State):
            return NotImplemented
        ours, theirs = ((it.round, it.pawns, it.can_go_back, str(it)) for it in (self, other))
        return ours == theirs

    def __str__(self) -> str:
        """The protocol's 20 rows."""
        board = self._core.board()
        return "\n".join(board[first : first + WIDTH] for first in range(0, len(board), WIDTH))

    def __repr__(self) -> str:
        when = "over" if self.over else f"round {self.round}"
        return f"<bttc.State: {when}, pawns {self.pawns}, scores {self.scores}>"

    def _repr_svg_(self) -> str:
        return self._core.svg()


class Position:
    """A state without its history, for searches. It is quick to copy, but cannot go Back."""

    __slots__ = ("_core", "_players")

    def __init__(self, state: State) -> None:
        if not isinstance(state, State):
            raise TypeError(f"a Position is made from a bttc.State, not {type(state).__name__}")
        self._core = BttcPosition.of(state._core)
        self._players = state.players

    @property
    def scores(self) -> list[int]:
        return [score for *_, score in self._core.players()]

    @property
    def pawns(self) -> list[tuple[int, int] | None]:
        """None for a seat that is out."""
        return [(x, y) if alive else None for x, y, alive, _ in self._core.players()]

    @property
    def key(self) -> int:
        """A 64-bit hash for transposition tables. Equal positions have equal keys."""
        return self._core.hash()

    def step(self, targets: Sequence[Sequence[int] | None]) -> None:
        """Plays a round in which each pawn steps towards its (x, y), or stays for None."""
        listed = _checks.listed(targets, "the targets", self._players)
        self._core.step([_cell_of(target) for target in listed])

    def rollouts(
        self,
        count: int,
        *,
        seed: int | None = None,
        rounds: int = 350,
        routes: Mapping[int, Sequence[Sequence[int]]] | None = None,
    ) -> NDArray[np.int32]:
        """Plays `count` games on from here. Element [game, seat] is that seat's last score.

        Each game stops after at most `rounds` rounds. `routes` gives some seats waypoints to walk
        through first. With one seed, calls that differ only in `routes` meet the same luck.
        """
        waypoints: list[list[tuple[int, int]]] = [[] for _ in range(self._players)]
        for seat, route in dict(routes or {}).items():
            cells = [_pair_of(cell) for cell in _checks.listed(route, "a route")]
            waypoints[_checks.whole(seat, "a route's seat", 0, self._players - 1)] = cells
        return self._core.rollouts(
            _checks.whole(count, "the count", 0, 10_000_000),
            _checks.seed_or_drawn(seed),
            _checks.whole(rounds, "rounds", 0),
            waypoints,
        )

    def state(self) -> State:
        """The same position as a State, whose history starts here."""
        return State._of(self._core.timeline())

    def copy(self) -> Position:
        position = type(self).__new__(type(self))
        position._core, position._players = self._core.copy(), self._players
        return position

    def __copy__(self) -> Position:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.state(),)

    def __repr__(self) -> str:
        return f"<bttc.Position: pawns {self.pawns}, scores {self.scores}>"


def _cell_of(pair: Any) -> tuple[int, int] | None:
    return None if pair is None else _pair_of(pair)


def _pair_of(pair: Any) -> tuple[int, int]:
    x, y = _checks.listed(pair, "a cell, (x, y),", 2)
    return _checks.whole(x, "x"), _checks.whole(y, "y")


def _plain_order(order: Order) -> tuple[bool, int, int] | None:
    if isinstance(order, Back):
        return True, _checks.whole(order.rounds, "the rounds of a Back"), 0
    cell = _cell_of(order)
    return cell and (False, *cell)


def _opening_of(pawns: list[tuple[int, int] | None]) -> NDArray[np.int8]:
    owners = np.full((WIDTH, HEIGHT), -1, np.int8)
    for seat, pawn in enumerate(pawns):
        if pawn and pawns.count(pawn) == 1 and 0 <= pawn[0] < WIDTH and 0 <= pawn[1] < HEIGHT:
            owners[pawn] = seat
    return owners


def _board_of(territory: ArrayLike | str) -> str:
    if isinstance(territory, str):
        return "".join(_checks.text(territory, "the board").split())
    owners = np.asarray(territory)
    if owners.dtype.kind not in "iu":
        raise TypeError(f"a territory holds whole numbers, not {owners.dtype}")
    if owners.shape != (WIDTH, HEIGHT):
        raise _core.InputError(f"a territory has the shape ({WIDTH}, {HEIGHT}), not {owners.shape}")
    if owners.min() < -1 or owners.max() > 3:
        raise _core.InputError("a territory holds seats, and -1 for neutral cells")
    return bytes(_LETTERS[owners.T].tobytes()).decode()
