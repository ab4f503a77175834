"""The classroom and the lab: check a student's program, make a worksheet, sweep an experiment.

>>> from tesela import Board, lab
>>> lab.sweep(lab.RuleStudy(Board(8), steps=10), "rules.csv", limit=50, seed=1)
Swept(rows=50, added=50, seed=1)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tesela.lab.checking.life import Life
    from tesela.lab.checking.marking import check
    from tesela.lab.checking.maze import Maze
    from tesela.lab.checking.programs import Program
    from tesela.lab.checking.slide import Slide
    from tesela.lab.checking.submissions import check_each
    from tesela.lab.sweeps.mazes import MazeStudy
    from tesela.lab.sweeps.players import PlayerStudy
    from tesela.lab.sweeps.rule_map import save_rule_map
    from tesela.lab.sweeps.rules import RuleStudy
    from tesela.lab.sweeps.running import sweep

_HOMES = {
    "Life": "checking.life",
    "Maze": "checking.maze",
    "MazeStudy": "sweeps.mazes",
    "PlayerStudy": "sweeps.players",
    "Program": "checking.programs",
    "RuleStudy": "sweeps.rules",
    "Slide": "checking.slide",
    "check": "checking.marking",
    "check_each": "checking.submissions",
    "save_rule_map": "sweeps.rule_map",
    "sweep": "sweeps.running",
}
__all__ = [
    "Life",
    "Maze",
    "MazeStudy",
    "PlayerStudy",
    "Program",
    "RuleStudy",
    "Slide",
    "check",
    "check_each",
    "save_rule_map",
    "sweep",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that a worker loads only the game it sweeps."""
    if name in _HOMES:
        return getattr(import_module(f"tesela.lab.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'tesela.lab' has no attribute {name!r}")
