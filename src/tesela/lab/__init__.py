"""The classroom and the lab: check a student's program, make a worksheet, sweep an experiment.

>>> from tesela import Board, lab
>>> lab.sweep(lab.RuleStudy(Board(8), steps=10), "rules.csv", limit=50, seed=1)
Swept(rows=50, added=50, seed=1)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tesela.lab.checking.life import LifeExercise
    from tesela.lab.checking.marking import check
    from tesela.lab.checking.maze import MazeExercise
    from tesela.lab.checking.programs import Program
    from tesela.lab.checking.report import feedback
    from tesela.lab.checking.slide import SlideExercise
    from tesela.lab.checking.submissions import check_each
    from tesela.lab.sweeps.mazes import MazeStudy
    from tesela.lab.sweeps.players import PlayerStudy
    from tesela.lab.sweeps.rule_map import save_rule_map
    from tesela.lab.sweeps.rules import RuleStudy
    from tesela.lab.sweeps.running import sweep
    from tesela.lab.worksheets.pages import save_worksheet
    from tesela.lab.worksheets.questions import worksheet

_HOMES = {
    "LifeExercise": "checking.life",
    "MazeExercise": "checking.maze",
    "MazeStudy": "sweeps.mazes",
    "PlayerStudy": "sweeps.players",
    "Program": "checking.programs",
    "RuleStudy": "sweeps.rules",
    "SlideExercise": "checking.slide",
    "check": "checking.marking",
    "check_each": "checking.submissions",
    "feedback": "checking.report",
    "save_rule_map": "sweeps.rule_map",
    "save_worksheet": "worksheets.pages",
    "sweep": "sweeps.running",
    "worksheet": "worksheets.questions",
}
__all__ = [
    "LifeExercise", "MazeExercise", "MazeStudy", "PlayerStudy", "Program", "RuleStudy",
    "SlideExercise", "check", "check_each", "feedback", "save_rule_map", "save_worksheet", "sweep",
    "worksheet",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Import on first use, so that a worker loads only the game it sweeps."""
    if name in _HOMES:
        return getattr(import_module(f"tesela.lab.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'tesela.lab' has no attribute {name!r}")
