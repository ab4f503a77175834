"""Whether a rule has a direction that a board's seams would turn or mirror."""

from functools import lru_cache

import numpy as np

from tesela import progress, rng
from tesela.geometry import Board, Map
from tesela.i18n import _
from tesela.life.rules.rule import Rule
from tesela.life.rules.tables.diagram import Array, Diagram
from tesela.life.rules.tables.table_rule import TableRule

_WALKS = 2**15


def note_seams(rule: Rule, board: Board) -> None:
    """Such a rule still runs, as in Golly: each cell goes by the board's own north."""
    turns = {one._replace(dx=0, dy=0) for one in board.maps} - {Map()}
    breaking = [turn for turn in turns if not is_symmetric(rule, turn)]
    if not breaking:
        return
    if any(turn.determinant < 0 for turn in breaking):
        message = _(
            "a seam of this {surface} mirrors what crosses it, and {rule} tells the two apart."
        )
    else:
        message = _(
            "a seam of this {surface} turns what crosses it, and {rule} tells the two apart."
        )
    remedy = _("Patterns may break there; a torus or a cylinder keeps their direction.")
    progress.note(f"{message.format(surface=board.surface, rule=rule.name[:40])} {remedy}")


@lru_cache(maxsize=16)
def is_symmetric(rule: Rule, turn: Map) -> bool:
    """Whether turning a neighbourhood about its centre never changes what the centre becomes."""
    if rule.spans:  # squares, diamonds, discs and crosses
        return True
    offsets = rule.offsets[0]
    turned = np.stack(turn(*offsets.T), axis=1)
    if rule.cells == "triangle" and turn.yy < 0:  # it now points down, and reads upside down
        turned *= (1, -1)
    mine, its = np.lexsort(offsets.T), np.lexsort(turned.T)
    if not np.array_equal(offsets[mine], turned[its]):
        return False
    if rule.totalistic:
        return np.array_equal(rule.weights[mine], rule.weights[its])
    *neighbours, centre = _cases(rule)
    moved = [neighbours[place] for place in its[np.argsort(mine)]]
    return np.array_equal(rule.next_states(centre, neighbours), rule.next_states(centre, moved))


def _cases(rule: Rule) -> Array:
    """A row for each neighbour and then for the centre; a column for each case to try."""
    cells = rule.neighbourhood.size + 1
    if isinstance(rule, TableRule):
        return _walks(rule.diagram, cells)
    return (np.arange(2**cells) >> np.arange(cells)[:, None] & 1).astype(np.uint8)


def _walks(diagram: Diagram, cells: int) -> Array:
    """Random paths that favour no node, so the rarest transitions are tried as often as any.

    There are too many cases to try them all. A symmetric rule is never taken for one that is not.
    """
    random, states = rng.stream(0), np.uint64(diagram.states)
    cases = (rng.words(random, cells * _WALKS) % states).astype(np.uint8).reshape(cells, -1)
    nodes = np.zeros(_WALKS, np.int64)
    for place, layer in zip(diagram.order, diagram.layers, strict=True):
        branches = layer + (np.arange(len(layer)) * (int(layer.max()) + 1))[:, None]
        _branches, kinds, counts = np.unique(branches, return_inverse=True, return_counts=True)
        limits = np.cumsum(1 / counts[kinds.ravel()])  # states that lead to one node share a chance
        stops = limits[diagram.states - 1 :: diagram.states]
        starts = np.append(0, stops[:-1])
        shares = (rng.words(random, _WALKS) >> np.uint64(40)) / 2**24 + 2**-25
        drawn = np.searchsorted(limits, starts[nodes] + shares * (stops - starts)[nodes])
        cases[place] = drawn % diagram.states
        nodes = layer[nodes, cases[place]]
    return cases
