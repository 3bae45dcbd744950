"""Voronoi and Back to the Code: exact rules to search with, matches, replays and tournaments.

The states are in `landgrab.voronoi` and `landgrab.bttc`, and the learning environments, which need
Gymnasium, in `landgrab.learn`.
"""

from landgrab import bttc, voronoi
from landgrab._core import InputError
from landgrab._core import version as __version__
from landgrab.match import bots, play
from landgrab.replay import Replay, Turn
from landgrab.result import PlayerResult, Result
from landgrab.tournament import read_report, read_table

__all__ = [
    "InputError",
    "PlayerResult",
    "Replay",
    "Result",
    "Turn",
    "__version__",
    "bots",
    "bttc",
    "play",
    "read_report",
    "read_table",
    "voronoi",
]
