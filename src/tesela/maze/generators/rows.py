"""The methods that think in rows and columns. They need squares, and leave the seams closed."""

from tesela import rng
from tesela.kernels import compilable
from tesela.maze.generators.site import Site, coin, dig, due
from tesela.trace import Step, Trace

NORTH, EAST, SOUTH, WEST = range(4)


def binary_tree(site: Site) -> Trace:
    """Each cell opens north or east."""
    cols = site.layout.cols
    for cell in range(len(site.ways)):
        top, last = cell < cols, cell % cols == cols - 1
        if not (top and last):
            beyond = dig(site, cell, EAST if top or (not last and coin(site)) else NORTH)[0]
            if due(site):
                yield Step("carve", beyond, cell)


def sidewinder(site: Site) -> Trace:
    """Run east for a while, then open one cell of the run to the north. The top row is one run."""
    cols, run = site.layout.cols, 0
    for cell in range(len(site.ways)):
        top, last = cell < cols, cell % cols == cols - 1
        if not last and (top or coin(site)):
            dig(site, cell, EAST)
            if due(site):
                yield Step("carve", cell + 1, cell)
        else:
            chosen = run + rng.below(site.random, cell + 1 - run)
            run = cell + 1
            if not top:
                dig(site, chosen, NORTH)
                if due(site):
                    yield Step("carve", chosen - cols, chosen)


def eller(site: Site) -> Trace:
    """Row by row: merge some neighbouring regions, then carry each region down at least once.

    The columns of a region form a ring, in order, through `right` and `left`. Regions cannot
    cross, so two neighbours are in the same one just if one follows the other in a ring.
    """
    rows, cols = site.layout.rows, site.layout.cols
    right, left = site.work[:cols], site.work[cols:]
    for col in range(cols):
        right[col] = left[col] = col
    for cell in range(rows * cols):
        col, bottom = cell % cols, cell >= (rows - 1) * cols
        if col < cols - 1 and right[col] != col + 1 and (bottom or coin(site)):
            right[left[col + 1]], left[right[col]] = right[col], left[col + 1]
            right[col], left[col + 1] = col + 1, col
            dig(site, cell, EAST)
            if due(site):
                yield Step("merge", cell + 1, cell)
        if not bottom and (right[col] == col or coin(site)):
            dig(site, cell, SOUTH)
            if due(site):
                yield Step("carve", cell + cols, cell)
        else:  # the cell below starts a region of its own
            right[left[col]], left[right[col]] = right[col], left[col]
            right[col] = left[col] = col


def division(site: Site) -> Trace:
    """Start with one room. Split its longer side by a wall with one gap, and then each part.

    `work` is a stack of rooms, each as its first cell, its height and its width.
    """
    rows, cols = site.layout.rows, site.layout.cols
    _clear(site)
    stack = _push(site, 0, 0, rows, cols)
    while stack:
        stack -= 3
        corner, height, width = site.work[stack], site.work[stack + 1], site.work[stack + 2]
        if height > width or (height == width and coin(site)):
            cut = 1 + rng.below(site.random, height - 1)
            first, length, stride, side = corner + (cut - 1) * cols, width, 1, SOUTH
            stack = _push(site, stack, corner + cut * cols, height - cut, width)
            stack = _push(site, stack, corner, cut, width)
        else:
            cut = 1 + rng.below(site.random, width - 1)
            first, length, stride, side = corner + cut - 1, height, cols, EAST
            stack = _push(site, stack, corner + cut, height, width - cut)
            stack = _push(site, stack, corner, height, cut)
        gap = _build_wall(site, first, length, stride, side)
        if due(site):
            yield Step("divide", gap + (1 if side == EAST else cols), gap)


@compilable
def _clear(site: Site) -> None:
    rows, cols = site.layout.rows, site.layout.cols
    for row in range(rows):
        upright = (row > 0) << NORTH | (row < rows - 1) << SOUTH
        for col in range(cols):
            site.dug[row * cols + col] = upright | (col > 0) << WEST | (col < cols - 1) << EAST


@compilable
def _push(site: Site, stack: int, corner: int, height: int, width: int) -> int:
    if height == 1 or width == 1:  # a corridor needs no more walls
        return stack
    site.work[stack], site.work[stack + 1], site.work[stack + 2] = corner, height, width
    return stack + 3


@compilable
def _build_wall(site: Site, first: int, length: int, stride: int, side: int) -> int:
    """Close one side of a line of cells, but for one of them, which is returned."""
    gap = first + rng.below(site.random, length) * stride
    step, back = (1, WEST) if side == EAST else (site.layout.cols, NORTH)
    for cell in range(first, first + length * stride, stride):
        if cell != gap:
            site.dug[cell] ^= 1 << side
            site.dug[cell + step] ^= 1 << back
    return gap
