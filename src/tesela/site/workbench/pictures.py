"""Scenes of whatever table a student's code gives, however ragged or strange."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tesela import scene
from tesela.errors import TeselaError
from tesela.geometry import Board
from tesela.lab.exercises.answers import Numbers, Rows
from tesela.scene import Ink, Line, Scene

_MOST_SIDE = 128  # rows and columns that are drawn
_INKS: dict[str, dict[float, Ink]] = {  # by the handouts' codes
    "life": {0: Ink.EMPTY, 1: Ink.LIVE},
    "maze": {0: Ink.EMPTY, 1: Ink.WALL, 2: Ink.ENTRANCE, 3: Ink.EXIT},
}


def table_scene(game: str, rows: Rows, like: Board | None = None) -> Scene:
    """On the cells and the surface of `like`, if its size allows. A stray number is shown."""
    rows = [row[:_MOST_SIDE] for row in rows[:_MOST_SIDE]]
    board = _board_of(max(len(rows), 1), max([1, *map(len, rows)]), like)
    inks, labels = np.full(len(board), Ink.ABSENT, np.uint8), {}
    for number, row in enumerate(rows):
        for cell, value in enumerate(row, number * board.cols):
            ink = _ink(game, value)
            inks[cell] = Ink.MARK if ink is None else ink
            if ink is None or (game == "2048" and value):
                labels[cell] = f"{value:.10g}"
    return Scene(board, inks, "tiles" if game == "2048" else "grid", labels)


def _board_of(rows: int, cols: int, like: Board | None) -> Board:
    if like is not None and like.size == (rows, cols):
        return like
    with suppress(TeselaError):
        if like is not None:
            return Board(rows, cols, cells=like.cells, surface=like.surface)
    return Board(rows, cols)


def _ink(game: str, value: float) -> int | None:
    if game in _INKS:
        return _INKS[game].get(value)
    is_tile = value == int(value) >= 2 and int(value).bit_count() == 1
    if is_tile:
        return int(scene.tiles(int(value).bit_length() - 1))
    return Ink.EMPTY if value == 0 else None


def cells_at(board: Board, places: Iterable[Numbers], first: int = 0) -> list[int]:
    """Of these rows and columns, which count from `first`, those that are on the board."""
    shifted = ((int(row) - first, int(col) - first) for row, col in places)
    inside = ((row, col) for row, col in shifted if 0 <= row < board.rows and 0 <= col < board.cols)
    return [row * board.cols + col for row, col in inside]


def inked(maze: Scene, cells: list[int], ink: Ink) -> Scene:
    """Walls and ends keep their own inks."""
    inks = maze.inks.copy()
    chosen = np.array(cells, np.intp)
    inks[chosen[~np.isin(inks[chosen], (Ink.WALL, Ink.ENTRANCE, Ink.EXIT))]] = ink
    return replace(maze, inks=inks)


def with_route(maze: Scene, cells: list[int]) -> Scene:
    """A line through the cells, broken wherever the next is not a neighbour."""
    places = np.stack(np.divmod(np.array(cells, np.int64), maze.board.cols))
    jumps = np.flatnonzero(np.abs(np.diff(places)).sum(axis=0) != 1) + 1
    stretches = [stretch for stretch in np.split(np.array(cells), jumps) if len(stretch) > 1]
    return replace(inked(maze, cells, Ink.VISITED), lines=tuple(map(Line, stretches)))
