"""Life on the unbounded plane as a list of occupied cells, so that empty space costs nothing."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from tesela.i18n import _
from tesela.kernels import slices
from tesela.life import limits
from tesela.life.bounds import Tube, first_cell
from tesela.life.pattern import Pattern
from tesela.life.rules import Rule
from tesela.life.rules.tables.table_rule import TableRule
from tesela.life.storage import regions
from tesela.life.storage.grid import Ints, States
from tesela.life.storage.regions import Points, Region
from tesela.life.storage.tiles import Array

_BIAS = 2**30  # added to a row or a column, so that it is never negative in a key
_OUTSIDE = -1  # the key of every place beyond a tube's open edge


def step(points: Points, rule: Rule, tube: Tube | None = None) -> Points:
    """The next generation, in reading order. Each live cell adds to its neighbours' scores."""
    rows, cols, states = points
    values = states if isinstance(rule, TableRule) else rule.counted(states)
    live = values != 0
    limits.POINTS.check(int(np.count_nonzero(live)) * rule.neighbourhood.size)

    # The places that each live cell reaches, and what it adds to each.
    kinds = (rows + cols)[live] % len(rule.offsets)
    offsets = _counted_by(rule)[kinds]
    reached = _keys(rows[live, None] + offsets[..., 0], cols[live, None] + offsets[..., 1], tube)

    # One entry for each place that is occupied or reached.
    keys, entries = np.unique(np.append(_keys(rows, cols, tube), reached), return_inverse=True)
    before = np.zeros(keys.size, np.uint8)
    before[entries[: states.size]] = states
    readers = entries[states.size :].reshape(offsets.shape[:2])  # of each live cell

    after = _next_states(rule, before, readers, values[live], keys == _OUTSIDE)
    occupied = after > 0
    kept = keys[occupied]
    return Points((kept >> 32) - _BIAS, (kept & 0xFFFF_FFFF) - _BIAS, after[occupied])


def _next_states(
    rule: Rule, before: States, readers: Ints, values: Array, outside: Array
) -> States:
    """`readers[cell, i]` has that live cell as its neighbour i. Nothing is born `outside`."""
    if isinstance(rule, TableRule):
        neighbours = np.zeros((readers.shape[1], before.size), np.uint8)
        neighbours[np.arange(readers.shape[1]), readers] = values[:, None]
        neighbours[:, outside] = 0
        return rule.next_states(before, [*neighbours])
    all_ones = rule.totalistic and not rule.is_weighted
    amounts = None if all_ones else np.outer(values, rule.weights).ravel()
    scores = np.bincount(readers.ravel(), amounts, before.size).astype(int)
    scores[outside] = 0
    return rule.apply(before, scores)


@lru_cache(maxsize=4)
def _counted_by(rule: Rule) -> Ints:
    """For each kind of cell, the (rows, cols) to the cell that has it as neighbour i."""
    dx, dy = rule.offsets[..., 0], rule.offsets[..., 1]
    if rule.cells == "triangle":  # an odd step ends on a triangle of the other kind
        dy = np.where((dx + dy) % 2, dy[::-1], dy)
    return -np.stack([dy, (dx + dy) // 2 if rule.cells == "hex" else dx], axis=-1)


def _keys(rows: Ints, cols: Ints, tube: Tube | None) -> Ints:
    """One number for each place, which sorts in reading order."""
    if tube is None:
        return ((rows + _BIAS) << 32) + (cols + _BIAS)
    top, left = first_cell(tube)
    wrapped = (
        (rows - top) % tube.rows + top if tube.rows else rows,
        (cols - left) % tube.cols + left if tube.cols else cols,
    )
    inside = tube.glued | ((wrapped[0] == rows) & (wrapped[1] == cols))
    return np.where(inside, _keys(*wrapped, None), _OUTSIDE)


@lru_cache(maxsize=4)
def against(rule: Rule, background: int) -> Rule:
    """The rule that the cells which differ from the background follow. It never has B0."""
    if not background and not rule.next_background(0):
        return rule
    scores = np.arange(rule.weights.clip(max=0).sum(), rule.weights.clip(min=0).sum() + 1)
    # On a live background a listed cell is a dead one, so states and scores are read backwards.
    lives = rule.lives[::-1, rule.top_score - scores] if background else rule.lives[:, scores]
    differs = lives != rule.next_background(background)
    birth, survival = (frozenset(scores[row].tolist()) for row in differs)
    return replace(rule, birth=birth, survival=survival)


class SparseEngine:
    """`step`, again and again. Its `points` count from its `origin`."""

    def __init__(self, pattern: Pattern) -> None:
        self.rule, self.background = pattern.rule, pattern.background
        self.tube = pattern.bounds if isinstance(pattern.bounds, Tube) else None
        limits.LISTED_REACH.check(max(regions.enclosing(pattern.box)[2:]))
        # An even origin keeps triangles the same way up. Across a tube there is no need for one.
        top, left = (place - place % 2 for place in regions.corner(pattern.region))
        if self.tube is not None:
            top = 0 if self.tube.rows else top
            left = 0 if self.tube.cols else left
        self.origin = top, left
        self._list(pattern.region)

    def _list(self, region: Region) -> None:
        rows, cols, states = regions.points_of(region)
        if states.size:
            top, left = regions.corner(region)
            rows, cols = rows + (top - self.origin[0]), cols + (left - self.origin[1])
        self.points = Points(rows, cols, states)

    def advance(self, steps: int) -> None:
        for piece in slices(_("generations"), steps):
            for _generation in piece:
                rule = against(self.rule, self.background)
                self.points = step(self.points, rule, self.tube)
                self.background = self.rule.next_background(self.background)

    def grid(self) -> Region:
        return regions.from_points(self.points, *self.origin)

    @property
    def population(self) -> int:
        return self.points.states.size
