"""A maze under construction, and the few things that every method does to it.

A set of sides is a number with a bit for each. The caller makes every array, so that compiled
methods allocate nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import rng
from tesela.kernels import U, compilable, popcount, trailing_zeros
from tesela.maze.steps import Layout, Sides, across_open

OUTSIDE, JOINED, WAITING = 0, 8, 16  # marks; the three bits below them can hold a side


class Site(NamedTuple):
    layout: Layout
    ways: Sides  # the sides that have a cell beyond them
    fresh: Sides  # those of them whose cell has yet to join the maze
    dug: Sides  # those of them that are passages
    marks: NDArray[np.uint8]
    work: NDArray[np.int32]  # room for a method's lists
    random: rng.Stream
    clock: NDArray[np.int64]  # the steps taken
    quiet: int  # how many steps pass untold between two that are told: 2^n - 1
    newest: float  # how often the growing tree picks its newest cell


@compilable
def due(site: Site) -> bool:
    """Count a step, and say whether to yield it. A compiled method yields only to let Ctrl-C in."""
    site.clock[0] += 1
    return site.clock[0] & site.quiet == 0


@compilable
def coin(site: Site) -> bool:
    return rng.below(site.random, 2) == 1


@compilable
def any_side(site: Site, sides: int) -> int:
    """One of a set of sides, at random."""
    left = U(sides)
    for _ in range(rng.below(site.random, popcount(sides))):
        left &= left - U(1)
    return trailing_zeros(left)


@compilable
def any_cell(site: Site) -> int:
    """A cell that is not masked out, at random."""
    cell = rng.below(site.random, len(site.ways))
    while not site.ways[cell]:
        cell = (cell + 1) % len(site.ways)
    return cell


@compilable
def dig(site: Site, cell: int, side: int) -> tuple[int, int]:
    """Open a passage. Gives the cell beyond, and its side that leads back."""
    beyond, back = across_open(site.layout, cell, side)
    site.dug[cell] |= 1 << side
    site.dug[beyond] |= 1 << back
    return beyond, back


@compilable
def join(site: Site, cell: int) -> None:
    """Count a cell as part of the maze: it is fresh to its neighbours no more."""
    site.marks[cell] = JOINED
    ways = site.ways[cell]
    for side in range(site.layout.sides):
        if ways >> side & 1:
            beyond, back = across_open(site.layout, cell, side)
            site.fresh[beyond] &= 255 - (1 << back)


@compilable
def extend(site: Site, cell: int) -> int:
    """Dig to a random fresh neighbour, which joins the maze and recalls the way back."""
    beyond, back = dig(site, cell, any_side(site, site.fresh[cell]))
    join(site, beyond)
    site.marks[beyond] = JOINED + back
    return beyond


@compilable
def attach(site: Site, cell: int) -> int:
    """Join a cell to a random neighbour that is in the maze already. Gives that neighbour."""
    beyond, _back = dig(site, cell, any_side(site, site.ways[cell] ^ site.fresh[cell]))
    join(site, cell)
    return beyond


@compilable
def cell_count(site: Site) -> int:
    """How many cells the maze will have."""
    count = 0
    for cell in range(len(site.ways)):
        count += 1 if site.ways[cell] else 0
    return count
