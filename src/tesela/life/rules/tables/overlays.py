"""Golly's History, Super and Investigator, which add states to any rule of two.

An overlay tells which neighbours the base rule sees as live, what else a cell notices *near* it,
and what it becomes. `diagram_of` reads the centre first, and then carries two things through the
neighbours: the base rule's score, and the set of states noticed.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tesela.life.rules.rule import Rule
from tesela.life.rules.tables.diagram import CENTRE, Array, Diagram

Near = frozenset[int]

WALL = 6


class Overlay(NamedTuple):
    states: int
    is_live: Callable[[int, int], bool]  # from the states of the centre and of a cell it reads
    notice: Callable[[int, Near, int], Near]  # from the centre, what it has noticed, and one more
    outcome: Callable[[int, Near, bool], int]  # ... and whether the base rule makes it live


def diagram_of(base: Rule, overlay: Overlay) -> Diagram:
    views, following = _views(overlay)
    states = range(overlay.states)
    is_live = np.array([[overlay.is_live(centre, one) for one in states] for centre in states])
    centres = np.array([centre for centre, _near in views])
    width = base.top_score + 1
    view, score = np.array(states), np.zeros(len(states), np.int64)  # of each node of a layer
    layers = [view[None]]
    for weight in base.weights:
        keys = following[view] * width + score[:, None] + weight * is_live[centres[view]]
        is_reached = np.bincount(keys.ravel()) > 0
        layers.append((np.cumsum(is_reached) - 1)[keys])
        view, score = np.divmod(np.flatnonzero(is_reached), width)
    outcomes = np.array(
        [[overlay.outcome(*one, lives) for lives in (False, True)] for one in views]
    )
    lives = base.lives[is_live.diagonal()[centres[view]].astype(int), score]
    layers[-1] = outcomes[view, lives.astype(int)][layers[-1]]
    return Diagram.reduced((CENTRE, *range(len(base.weights))), layers)


def _views(overlay: Overlay) -> tuple[list[tuple[int, Near]], Array]:
    """Each centre with each set that it can notice; and which of those one more state leads to."""
    views = [(centre, Near()) for centre in range(overlay.states)]
    places, following = {view: place for place, view in enumerate(views)}, []
    for centre, near in views:  # the list grows as new ones are found
        for state in range(overlay.states):
            view = centre, overlay.notice(centre, near, state)
            if view not in places:
                places[view] = len(views)
                views.append(view)
            following.append(places[view])
    return views, np.reshape(following, (-1, overlay.states))


def fading(states: int) -> Overlay:
    """Generations, where a cell that does not survive goes through the other states."""

    def outcome(centre: int, _near: Near, lives: bool) -> int:
        return 1 if lives and centre <= 1 else (centre + 1) % states if centre else 0

    return Overlay(states, lambda centre, state: state == 1 >= centre, _nothing, outcome)


def _nothing(_centre: int, near: Near, _state: int) -> Near:
    return near


# Super, of which History is the first seven states. Odd states are live.

ERASED_BY_WALLS = frozenset([7, 8, *range(13, 26)])
_DEATHS = {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}  # any other leaves nothing
_MARKED_BIRTHS = {4: 3, 8: 7}
_LIVE = frozenset(range(1, 26, 2))
_TRACELESS = frozenset([7, *range(13, 26, 2)])
# A dead cell that is not born turns into the second beside any of the first.
_SIGNALS = {
    16: (_LIVE | {14}, 14),
    24: (_LIVE | {14, 18}, 18),
    18: (Near([22]), 22),
    20: (Near([18]), 18),
    22: (Near([20]), 20),
}


def _inherited(parents: Near) -> int | None:
    """The state that these live states hand on unchanged, if there is one."""
    highest = max(parents, default=0)
    others = parents - {highest}
    if highest >= 9 and others in (set(), {3} if highest >= 13 else {7}):
        return highest
    return None


def _born(parents: Near) -> int:
    return _inherited(parents) or (13 if parents and parents <= _TRACELESS else 1)


def _super_notices(centre: int, near: Near, state: int) -> Near:
    if state == WALL:
        return near | {state} if centre % 2 or centre in ERASED_BY_WALLS else near
    if centre % 2 or centre == WALL or centre in _MARKED_BIRTHS:
        return near
    if state not in _LIVE:
        return near | {state} if centre in _SIGNALS and state in _SIGNALS[centre][0] else near
    parents = near & _LIVE | {state}
    if len(parents) > 1 and not _inherited(parents):  # keep the sets few: one stands for its like
        parents = Near([7, 13, 15] if parents <= _TRACELESS else [1])
    return near - _LIVE | parents


def _super_outcome(centre: int, near: Near, lives: bool) -> int:
    if centre == WALL:
        return WALL
    if WALL in near and centre in ERASED_BY_WALLS:
        return 0
    if centre % 2:
        return centre if lives and WALL not in near else _DEATHS.get(centre, 0)
    if lives:
        return _MARKED_BIRTHS.get(centre) or _born(near & _LIVE)
    if centre in _SIGNALS and near & _SIGNALS[centre][0]:
        return _SIGNALS[centre][1]
    return 0 if centre == 14 else centre


SUPER = Overlay(26, lambda _centre, state: state in _LIVE, _super_notices, _super_outcome)
HISTORY = SUPER._replace(states=7)


def without_marks(states: int) -> Overlay:
    """Super, with every mark rubbed out as soon as it is made: cells are dead, live or walls."""

    def outcome(centre: int, near: Near, lives: bool) -> int:
        return WALL if centre == WALL else _super_outcome(centre, near, lives) % 2

    return SUPER._replace(states=states, outcome=outcome)


# Investigator. States from 2 up are fixtures, which act on the cells in states 0 and 1.

_SWAPS = {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}
_SEEN_AS_LIVE = frozenset([1, 2, 4, 6, 8, 10, 12, 15, 16])
_ALSO_SEEN = {0: (17, 19), 1: (18, 20)}  # by the centre's state
_KILLING, _CREATING, _STERILE = Near([2, 3, 6, 7, 14, 16]), Near([8, 9, 12, 13, 14]), Near([15, 16])


def _investigator_sees(centre: int, state: int) -> bool:
    return centre <= 1 and (state in _SEEN_AS_LIVE or state in _ALSO_SEEN[centre])


def _investigator_notices(centre: int, near: Near, state: int) -> Near:
    """The lowest state of each kind stands for the others."""
    kinds = {0: (_CREATING, _STERILE, Near([1])), 1: (_KILLING,)}.get(centre, ())
    return near | {min(kind) for kind in kinds if state in kind}


def _investigator_outcome(centre: int, near: Near, lives: bool) -> int:
    if centre > 1:
        return _SWAPS.get(centre, centre)
    if centre == 1:
        return int(lives and not near & _KILLING)
    if near & _CREATING:
        return 1
    return int(lives and (1 in near or not near & _STERILE))


INVESTIGATOR = Overlay(21, _investigator_sees, _investigator_notices, _investigator_outcome)
