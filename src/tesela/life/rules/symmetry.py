"""Whether a rule has a direction that a board's seams would turn or mirror."""

from functools import lru_cache

import numpy as np

from tesela import progress, rng
from tesela.geometry import Board, Map
from tesela.i18n import _
from tesela.life.rules.rule import Rule
from tesela.life.rules.tables.diagram import Array, Diagram
from tesela.life.rules.tables.table_rule import TableRule

_CASES_PER_LAYER = 2**15


def note_seams(rule: Rule, board: Board) -> None:
    """Such a rule still runs, as in Golly: each cell goes by the board's own north."""
    turns = {one._replace(dx=0, dy=0) for one in board.maps} - {Map()}
    breaking = [turn for turn in turns if not is_symmetric(rule, turn)]
    if not breaking:
        return
    if any(turn.determinant < 0 for turn in breaking):
        seam = _("a seam of this surface mirrors what crosses it.")
    else:
        seam = _("a seam of this surface turns what crosses it.")
    effect = _(
        "The rule {rule} has a direction or a handedness, so patterns may break there; "
        "a torus or a cylinder would keep them whole."
    )
    # Programs have long run MAP rules on such boards without a warning, and may rely on that.
    tell = progress.note if rule.is_from_table else progress.inform
    tell(f"{seam} {effect.format(rule=rule.name[:40])}")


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
        return _through_each_branch(rule.diagram, cells)
    return (np.arange(2**cells) >> np.arange(cells)[:, None] & 1).astype(np.uint8)


def _through_each_branch(diagram: Diagram, cells: int) -> Array:
    """Cases that reach every node, however rare, take each of its branches, and end at random.

    There are too many to try them all. A symmetric rule is never taken for one that is not.
    """
    random, states = rng.stream(0), diagram.states
    examples, batches = np.zeros((cells, 1), np.uint8), []  # a way to reach each node of a layer
    nodes = np.zeros(1, np.int64)
    for depth, (place, layer) in enumerate(zip(diagram.order, diagram.layers, strict=True)):
        branches = layer[nodes].ravel()
        owners = np.arange(branches.size, dtype=np.int64) // states
        pairs = owners << 32 | branches  # of a node and a target
        different = np.unique(pairs, return_index=True)[1]
        drawn = rng.words(random, _CASES_PER_LAYER) % np.uint64(branches.size)
        sources, read = np.divmod(np.append(different, drawn.astype(np.int64)), states)
        batch = examples[:, sources]
        batch[place] = read
        for later in diagram.order[depth + 1 :]:
            batch[later] = rng.words(random, len(read)) % np.uint64(states)
        batches.append(batch)
        nodes, firsts = np.unique(branches[different], return_index=True)
        examples = batch[:, firsts]
    return np.hstack(batches)
