"""The methods that draw from a list, of walls or of cells. They work on any board."""

from tesela import rng
from tesela.kernels import compilable, popcount
from tesela.maze.generators.site import (
    WAITING,
    Site,
    any_cell,
    any_side,
    attach,
    dig,
    due,
    extend,
    join,
)
from tesela.maze.steps import across_open
from tesela.trace import Step, Trace


@compilable
def _take_any(site: Site, length: int) -> int:
    """Take a random entry out of the list at the start of `work`. The last entry fills the gap."""
    index = rng.below(site.random, length)
    entry = int(site.work[index])
    site.work[index] = site.work[length - 1]
    return entry


def kruskal(site: Site) -> Trace:
    """Take the walls in random order, and open each that parts two regions.

    `work` holds a parent for each cell, in a tree per region, and after them the list of walls.
    """
    cells = stop = len(site.ways)
    for cell in range(cells):
        site.work[cell] = -1
        for side in range(site.layout.sides):
            if site.ways[cell] >> side & 1 and across_open(site.layout, cell, side)[0] > cell:
                place = cells + rng.below(site.random, stop + 1 - cells)  # shuffling as it grows
                site.work[stop] = site.work[place]
                site.work[place] = 8 * cell + side
                stop += 1
        if site.quiet and due(site):  # nothing to watch, but on a large board it takes a while
            yield Step("list", cell)
    for index in range(cells, stop):
        cell, side = int(site.work[index]) >> 3, int(site.work[index]) & 7
        beyond = across_open(site.layout, cell, side)[0]
        if _merged(site, cell, beyond):
            dig(site, cell, side)
            if due(site):
                yield Step("merge", beyond, cell)
        elif due(site):
            yield Step("keep", beyond, cell)


@compilable
def _merged(site: Site, cell: int, other: int) -> bool:
    """Make the regions of two cells one, unless they are. A root holds its size, negated."""
    large, small = _root(site, cell), _root(site, other)
    if large == small:
        return False
    if site.work[large] > site.work[small]:
        large, small = small, large
    site.work[large] += site.work[small]
    site.work[small] = large
    return True


@compilable
def _root(site: Site, cell: int) -> int:
    """The cell that stands for a region. Those on the way are hung higher, for next time."""
    while site.work[cell] >= 0:
        parent = site.work[cell]
        if site.work[parent] >= 0:
            site.work[cell] = site.work[parent]
        cell = parent
    return cell


def prim(site: Site) -> Trace:
    """Pick any cell that borders the maze, and join it to a neighbour inside."""
    cell = any_cell(site)
    join(site, cell)
    yield Step("start", cell)
    waiting = _add_border(site, cell, 0)
    while waiting:
        cell = _take_any(site, waiting)
        inside = attach(site, cell)
        waiting = _add_border(site, cell, waiting - 1)
        if due(site):
            yield Step("carve", cell, inside)


@compilable
def _add_border(site: Site, cell: int, waiting: int) -> int:
    for side in range(site.layout.sides):
        if site.fresh[cell] >> side & 1:
            beyond = across_open(site.layout, cell, side)[0]
            if not site.marks[beyond]:
                site.marks[beyond], site.work[waiting] = WAITING, beyond
                waiting += 1
    return waiting


def growing_tree(site: Site) -> Trace:
    """Pick an active cell, the newest or any, and extend it; retire it once it is boxed in."""
    site.work[0] = start = any_cell(site)
    join(site, start)
    yield Step("start", start)
    active = 1
    while active:
        newest = rng.uniform(site.random) < site.newest
        index = active - 1 if newest else rng.below(site.random, active)
        cell = int(site.work[index])
        if site.fresh[cell]:
            site.work[active] = beyond = extend(site, cell)
            active += 1
            if due(site):
                yield Step("advance", beyond, cell)
        else:
            active -= 1
            site.work[index] = site.work[active]
            if due(site):
                yield Step("retire", cell, cell)


def braid(site: Site, share: float) -> Trace:
    """Open one more wall at random dead ends, until this share of them is gone."""
    listed = 0
    for cell in range(len(site.ways)):
        if popcount(site.dug[cell]) == 1:
            site.work[listed] = cell
            listed += 1
    unwanted = int(share * listed + 0.5)
    while unwanted > 0 and listed:
        cell = _take_any(site, listed)
        listed -= 1
        sides = _ways_out(site, cell) if popcount(site.dug[cell]) == 1 else 0
        if sides:
            beyond = dig(site, cell, any_side(site, sides))[0]
            unwanted -= 2 if popcount(site.dug[beyond]) == 2 else 1
            if due(site):
                yield Step("braid", beyond, cell)


@compilable
def _ways_out(site: Site, cell: int) -> int:
    """The sides of a dead end that lead somewhere new: a seam may lead back to where it is."""
    neighbour = across_open(site.layout, cell, any_side(site, site.dug[cell]))[0]
    sides = 0
    for side in range(site.layout.sides):
        if site.ways[cell] >> side & 1:
            beyond = across_open(site.layout, cell, side)[0]
            sides |= (beyond != cell and beyond != neighbour) << side
    return sides
