"""Which ink each state of a rule is drawn in."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tesela.life.rules import Rule
from tesela.life.rules.marks import split_suffix
from tesela.life.rules.rule import Colour
from tesela.life.rules.tables.overlays import WALL
from tesela.life.rules.tables.table_rule import TableRule
from tesela.scene import STATES, Ink, Inks, shades


class Inking(NamedTuple):
    inks: Inks  # for each state
    colours: bytes = b""  # as in a `Scene`


def inking_of(rule: Rule) -> Inking:
    if rule.liveness:
        is_wall = np.arange(rule.states) == WALL
        if split_suffix(rule.name)[1] == "Investigator":
            is_wall[2:] = True
        return Inking(np.where(is_wall, Ink.WALL, rule.liveness).astype(np.uint8))
    if rule.colours:
        return _coloured(rule.colours)
    if isinstance(rule, TableRule):
        return Inking(_with_empty(Ink.STATE + np.arange(rule.states - 1) % STATES))
    fading = shades(np.linspace(0.7, 0.15, rule.states - 2))
    return Inking(_with_empty(np.append(Ink.LIVE, fading)))


def _with_empty(inks: np.ndarray) -> Inks:
    return np.append(Ink.EMPTY, inks).astype(np.uint8)


@lru_cache(maxsize=4)
def _coloured(colours: tuple[Colour, ...]) -> Inking:
    """With more states than inks, those whose colours are nearest share one."""
    ground, *others = colours
    wanted = np.array(others)
    if len(wanted) <= STATES:
        kept, places = wanted, np.arange(len(wanted))
    else:
        distances = ((wanted[:, None] - wanted) ** 2).sum(axis=2)
        chosen = [0]
        while len(chosen) < STATES:
            chosen.append(int(distances[:, chosen].min(axis=1).argmax()))
        kept, places = wanted[chosen], distances[:, chosen].argmin(axis=1)
    return Inking(_with_empty(Ink.STATE + places), bytes([*ground, *kept.ravel().tolist()]))
