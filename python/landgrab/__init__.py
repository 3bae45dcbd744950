"""Voronoi and Back to the Code: exact rules to search with, matches, replays and tournaments.

The states are in `landgrab.voronoi` and `landgrab.bttc`, and the learning environments, which need
Gymnasium, in `landgrab.learn`.
"""

# The games, one on each line.
from landgrab import bttc as bttc
from landgrab import voronoi as voronoi

# isort: split
from landgrab import _core, notes
from landgrab._core import InputError
from landgrab._core import version as __version__
from landgrab.match import bots, play, run_as_program
from landgrab.replay import Replay, Turn
from landgrab.result import PlayerResult, Result
from landgrab.tournament import Report, compare, read_report, read_table, tournament

__all__ = [
    "InputError",
    "PlayerResult",
    "Replay",
    "Report",
    "Result",
    "Turn",
    "__version__",
    "bots",
    "compare",
    "notes",
    "play",
    "read_report",
    "read_table",
    "run_as_program",
    "tournament",
]
__all__ += _core.game_names()
