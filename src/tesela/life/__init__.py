"""Conway's Life and its relatives, on any board and on the unbounded plane.

>>> from tesela import life
>>> life.run(life.load("r-pentomino"), 100).population
121
"""

from tesela.life.explaining import explain
from tesela.life.formats import insert_figure, load, parse, save, to_text
from tesela.life.identifying import Identity, identify
from tesela.life.pattern import Pattern, soup
from tesela.life.rules import Rule, parse_rule
from tesela.life.running import Simulation, populations, run
from tesela.life.scenes import animate

__all__ = [
    "Identity",
    "Pattern",
    "Rule",
    "Simulation",
    "animate",
    "explain",
    "identify",
    "insert_figure",
    "load",
    "parse",
    "parse_rule",
    "populations",
    "run",
    "save",
    "soup",
    "to_text",
]
