"""Carrying a pattern from one board to another, so that what lies across a seam stays whole."""

from dataclasses import replace

import numpy as np

from tesela.geometry import Board
from tesela.life import Pattern
from tesela.life.storage import regions
from tesela.life.storage.grid import Grid, Ints

_REACH = 2  # cells this near each other are one object
_MOST_FOLLOWED = 20_000  # live cells; more than that are a soup, which has no objects to keep


def resized(pattern: Pattern, old: Board, new: Board | None) -> Pattern:
    """On the new board, with its cells as far from the middle as they were, or else centred."""
    states = old.flatten(pattern.array())
    cells = np.flatnonzero(states)
    x, y = _unfolded(old, cells)
    if new is not None:
        # A board that is no smaller takes any pattern: if need be, cut where the old seams were.
        has_room = new.rows >= old.rows and new.cols >= old.cols
        for positions in [(x, y), old.position(cells)] if has_room else [(x, y)]:
            new_cells = _cells_at(new, old, *positions, wrapping=has_room)
            if new_cells is not None:
                moved = np.zeros(len(new), np.uint8)
                moved[new_cells] = states[cells]
                return replace(pattern, region=Grid.of(new.unflatten(moved)), bounds=new)
    cols = (x + y) // 2 if old.cells == "hex" else x
    region = regions.from_points(regions.Points(y, cols, states[cells]))
    return replace(pattern, region=region, bounds=None).placed(new)


def _middle(board: Board) -> tuple[int, int]:
    """Moving from one board's middle to another's keeps hexes and triangles as they are."""
    row = board.rows // 2
    col = int(board.outline.lengths[row]) // 2
    x, y = map(int, board.position(board.cell(row, col)))
    return (x - (x + y) % 2 if board.cells == "triangle" else x), y


def _cells_at(new: Board, old: Board, x: Ints, y: Ints, wrapping: bool) -> Ints | None:
    """Where positions on the old board fall on the new; None unless each has a cell to itself."""
    (old_x, old_y), (new_x, new_y) = _middle(old), _middle(new)
    x, y = x + new_x - old_x, y + new_y - old_y
    cells = new.fold(x, y).cell if wrapping else new.outline.cell_at(x, y)
    if (cells < 0).any() or np.bincount(cells).max(initial=0) > 1:
        return None
    return cells


def _unfolded(board: Board, cells: Ints) -> tuple[Ints, Ints]:
    """Positions on the tiling. An object that a seam cuts is put together beyond one edge."""
    x, y = board.position(cells)
    if not board.maps or not 0 < len(cells) <= _MOST_FOLLOWED:
        return x, y
    dx, dy = _steps(board)
    near_x, near_y = x[:, None] + dx, y[:, None] + dy
    beyond = board.outline.cell_at(near_x, near_y) < 0
    cut = np.intersect1d(board.fold(near_x[beyond], near_y[beyond]).cell, cells)
    live, done = set(cells.tolist()), set[int]()
    for first in cut.tolist():
        if first in done:
            continue
        positions, is_whole = _object_at(board, first, live)
        done.update(positions)
        if is_whole:
            places = np.searchsorted(cells, list(positions))
            x[places], y[places] = np.transpose(list(positions.values()))
    return x, y


def _steps(board: Board) -> tuple[Ints, Ints]:
    """From a cell to those within reach of it."""
    across = _REACH if board.cells == "square" else 2 * _REACH
    dy, dx = np.mgrid[-_REACH : _REACH + 1, -across : across + 1].reshape(2, -1)
    is_cell = (dx + dy) % board.tiling.pitch == 0
    return dx[is_cell], dy[is_cell]


def _object_at(board: Board, first: int, live: set[int]) -> tuple[dict[int, tuple[int, int]], bool]:
    """A position for each of its cells, and False if it goes right round the board."""
    dx, dy = _steps(board)
    first_x, first_y = map(int, board.position(first))
    positions, is_whole = {first: (first_x, first_y)}, True
    frontier = [positions[first]]
    while frontier:
        x, y = np.transpose(frontier)
        near_x, near_y = (x[:, None] + dx).ravel(), (y[:, None] + dy).ravel()
        near = zip(near_x.tolist(), near_y.tolist(), strict=True)
        frontier = []
        for cell, position in zip(board.fold(near_x, near_y).cell.tolist(), near, strict=True):
            if cell in positions:
                is_whole = is_whole and positions[cell] == position
            elif cell in live:
                positions[cell] = position
                frontier.append(position)
    return positions, is_whole
