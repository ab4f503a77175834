"""The methods that walk from cell to cell. They work on any board."""

from tesela.kernels import compilable
from tesela.maze.generators.site import (
    JOINED,
    Site,
    any_cell,
    any_side,
    attach,
    cell_count,
    dig,
    due,
    extend,
    join,
)
from tesela.maze.steps import across_open
from tesela.trace import Step, Trace


def backtracker(site: Site) -> Trace:
    """Step to a fresh neighbour; with none, go back. The marks stand in for a stack."""
    cell = start = any_cell(site)
    join(site, start)
    yield Step("start", start)
    while site.fresh[cell] or cell != start:
        previous = cell
        if site.fresh[cell]:
            cell = extend(site, cell)
            if due(site):
                yield Step("advance", cell, previous)
        else:
            cell = across_open(site.layout, cell, int(site.marks[cell]) & 7)[0]
            if due(site):
                yield Step("retreat", cell, previous)


def hunt_and_kill(site: Site) -> Trace:
    """Step to a fresh neighbour; with none, go on from the first cell that touches the maze."""
    cell = any_cell(site)
    join(site, cell)
    yield Step("start", cell)
    prey = len(site.ways)  # no cell before this one is waiting to be hunted
    for _ in range(cell_count(site) - 1):
        if site.fresh[cell]:
            prey = min(prey, _first_fresh(site, cell))
            previous, cell = cell, extend(site, cell)
            if due(site):
                yield Step("carve", cell, previous)
        else:
            while site.marks[prey] or site.fresh[prey] == site.ways[prey]:
                prey += 1
            cell, previous = prey, attach(site, prey)
            if due(site):
                yield Step("hunt", cell, previous)


@compilable
def _first_fresh(site: Site, cell: int) -> int:
    first = len(site.ways)
    for side in range(site.layout.sides):
        if site.fresh[cell] >> side & 1:
            first = min(first, across_open(site.layout, cell, side)[0])
    return first


def aldous_broder(site: Site) -> Trace:
    """Wander, and dig on each first visit. Every perfect maze is equally likely."""
    cell = any_cell(site)
    site.marks[cell] = JOINED
    yield Step("start", cell)
    missing = cell_count(site) - 1
    while missing:
        previous, side = cell, any_side(site, site.ways[cell])
        cell = across_open(site.layout, cell, side)[0]
        if not site.marks[cell]:
            dig(site, previous, side)
            site.marks[cell] = JOINED
            missing -= 1
            if due(site):
                yield Step("carve", cell, previous)
        elif due(site):
            yield Step("pass", cell, previous)


def wilson(site: Site) -> Trace:
    """Wander from a new cell to the maze, and dig the trail. Every perfect maze is equally likely.

    Each cell's mark keeps only the side by which it was last left, and that erases the loops.
    """
    root = any_cell(site)
    site.marks[root] = JOINED
    yield Step("start", root)
    for start in range(len(site.ways)):
        cell = start
        while site.ways[cell] and site.marks[cell] != JOINED:
            site.marks[cell] = side = any_side(site, site.ways[cell])
            previous, cell = cell, across_open(site.layout, cell, side)[0]
            if due(site):
                yield Step("wander", cell, previous)
        cell = start
        while site.ways[cell] and site.marks[cell] != JOINED:
            previous, cell = cell, dig(site, cell, int(site.marks[cell]) & 7)[0]
            site.marks[previous] = JOINED
            if due(site):
                yield Step("carve", cell, previous)
