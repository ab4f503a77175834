"""Where things go, in any display: the board's extent, the marks on its seams, a tree's nodes.

Lengths are in cell widths.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.geometry import Board
from tesela.geometry.maps import Ints
from tesela.scene import Ink, Line, TreeDiagram

Points = NDArray[np.float64]


def centres(board: Board, cells: Ints) -> Points:
    return board.tiling.polygons(*board.position(cells)).mean(axis=-2)


def side_ends(board: Board, cells: Ints, sides: Ints) -> Points:
    """The two ends of each side, clockwise."""
    corners = board.tiling.polygons(*board.position(cells))
    ends = (sides[:, None] + (0, 1)) % board.tiling.side_count
    return corners[np.arange(len(cells))[:, None], ends]


@lru_cache(maxsize=16)
def extent(board: Board) -> Points:
    """The top left and bottom right corners of the box around the board."""
    corners = board.tiling.polygons(*board.position(board.rim)).reshape(-1, 2)
    return np.array([corners.min(axis=0), corners.max(axis=0)])


@lru_cache(maxsize=16)
def edge(board: Board) -> Points:
    """The ends of each side on the board's outline, glued or not."""
    x, y = board.position(board.rim[:, None])
    beyond = board.tiling.step(x, y, np.arange(board.tiling.side_count))
    which, sides = np.nonzero(board.outline.cell_at(*beyond) < 0)
    return side_ends(board, board.rim[which], sides)


class SeamMark(NamedTuple):
    """An arrow along an edge. The two arrows of a seam are glued tail to tail and head to head."""

    seam: int
    tail: Points
    head: Points
    outward: Points


@lru_cache(maxsize=16)
def seam_marks(board: Board) -> list[SeamMark]:
    seams, marks = board.seams, []
    for number, one in enumerate(board.maps):
        glued = np.array([used == one for used in seams.maps])[seams.via]
        if one == one.inverse():  # a half turn glues one half of an edge to the other
            glued &= seams.cell <= seams.to_cell
        if not glued.any():
            continue
        here = _along(board, number, side_ends(board, seams.cell[glued], seams.side[glued]))
        there = _along(board, number, side_ends(board, seams.to_cell[glued], seams.to_side[glued]))
        carried = np.array([[one.xx, one.xy], [one.yx, one.yy]]) @ (here.head - here.tail)
        if carried @ (there.head - there.tail) < 0:
            there = there._replace(tail=there.head, head=there.tail)
        marks += [here, there]
    return marks


def _along(board: Board, seam: int, sides: Points) -> SeamMark:
    """A straight arrow, rightwards or downwards, that just clears these sides."""
    degrees = [0, 90, 180, 270] if board.shape == "rectangle" else [30, 90, 150, 210, 270, 330]
    normals = np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], 1).round(12)
    dx, dy = (sides[:, 1] - sides[:, 0]).sum(axis=0)
    outward = normals[np.argmax(normals @ (dy, -dx))]
    forward = np.array([-outward[1], outward[0]])
    forward *= np.sign(forward @ (1, 2))
    points = sides.reshape(-1, 2)
    base, reach = outward * (points @ outward).max(), points @ forward
    return SeamMark(seam, base + forward * reach.min(), base + forward * reach.max(), outward)


def line_segments(board: Board, line: Line) -> Points:
    """The pieces of a line. Across a seam, it runs out of one edge and in at the other."""
    cells = np.asarray(line.cells, np.int64)
    x, y = board.position(cells)
    points, pitch = centres(board, cells), board.tiling.pitch
    flat = (np.abs(np.diff(x)) <= pitch) & (np.abs(np.diff(y)) <= 1)
    if board.surface == "sphere":  # by a corner, a step over a seam can look like a diagonal one
        over = (board.around(cells[:-1], board.tiling.sides) == cells[1:, None]).any(axis=1)
        flat &= ~over | (np.hypot(*np.diff(points, axis=0).T) < 1.01)
    pieces = [np.stack([points[:-1][flat], points[1:][flat]], axis=1)]
    before, after = cells[:-1][~flat], cells[1:][~flat]
    for start, goal in ((before, after), (after, before)):
        for offsets in (board.tiling.sides, board.tiling.touching):
            leads = board.around(start, offsets) == goal[:, None]
            found = leads.any(axis=1)
            x, y = board.position(start[found])
            step = np.array(offsets)[board.tiling.kind(x, y), leads[found].argmax(axis=1)]
            beyond = board.tiling.polygons(x + step[:, 0], y + step[:, 1]).mean(axis=-2)
            inside = centres(board, start[found])
            pieces.append(np.stack([inside, (inside + beyond) / 2], axis=1))
            start, goal = start[~found], goal[~found]
    return np.concatenate(pieces)


class TreeLayout(NamedTuple):
    depth: Ints
    first_leaf: Ints  # leaves are numbered in preorder; a node spans those below it
    last_leaf: Ints


def tree_layout(parents: NDArray[np.integer]) -> TreeLayout:
    above = parents.tolist()
    # In preorder, a node starts a new branch unless it comes straight after its parent.
    first = np.cumsum(parents != np.arange(len(parents)) - 1)
    depth, last = [0] * len(above), first.tolist()
    for node in range(1, len(above)):
        depth[node] = depth[above[node]] + 1
    for node in range(len(above) - 1, 0, -1):
        last[above[node]] = max(last[above[node]], last[node])
    return TreeLayout(np.array(depth), first, np.array(last))


def branch_name(tree: TreeDiagram, child: int) -> str:
    """The name of the branch that leads to a node, if the tree names them."""
    return tree.branches[tree.parents[child]][tree.ranks[child]] if tree.branches else ""


def empty_children(tree: TreeDiagram) -> NDArray[np.bool_]:
    """By node and rank: whether that child is known to be empty."""
    empty = np.ones((len(tree.parents), len(tree.branches[0])), bool)
    empty[tree.parents[1:], list(tree.ranks[1:])] = False
    empty[tree.inks == Ink.ABSENT] = False
    if tree.tried is not None:
        empty &= np.arange(empty.shape[1]) < tree.tried[:, None]
    return empty


def lattice(board: Board, inks: NDArray[np.uint8], paper: int) -> NDArray[np.uint8]:
    """The inks as rows of pixels, one per step in x. Seen from afar, any cell is a brick."""
    array = board.unflatten(inks, paper)
    if board.cells == "square":
        return array
    starts = board.outline.starts - board.outline.starts.min()
    wide = np.repeat(array, board.tiling.pitch, axis=1)
    ends = starts + board.outline.lengths * board.tiling.pitch
    pixels = np.full((board.rows, ends.max()), paper, np.uint8)
    for row, (start, end) in enumerate(zip(starts, ends, strict=True)):
        pixels[row, start:end] = wide[row, : end - start]
    return pixels


def shrunk(pixels: NDArray[np.uint8], times: int) -> NDArray[np.uint8]:
    """One pixel for each square of `times` by `times`. Any ink wins over an empty cell."""
    for axis in (1, 0) if times > 1 else ():
        pixels = np.maximum.reduceat(pixels, np.arange(0, pixels.shape[axis], times), axis)
    return pixels
