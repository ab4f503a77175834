"""A scene's board as shapes, in pixels."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tesela import limits
from tesela.geometry import Board
from tesela.render import layout
from tesela.render.ends import Opening, end_words
from tesela.render.layout import Points
from tesela.render.palette import PRINT, Pen, label_inks, palette_for
from tesela.render.shapes import (
    Bitmap,
    Lettering,
    Polygons,
    Shape,
    arrow,
    box,
    discs,
    inset,
    outlines,
    rounded,
    strokes,
)
from tesela.scene import Ink, Inks, Scene

_MOST_POLYGONS = 20_000  # past this many cells, each is too small for its shape to show


class View(NamedTuple):
    """From cell widths to pixels."""

    scale: float
    shift: Points

    def __call__(self, points: Points) -> Points:
        return points * self.scale + self.shift


def as_bitmap(board: Board, scale: float) -> bool:
    return len(board) > _MOST_POLYGONS or (board.cells == "square" and scale < 6)


def board_shapes(scene: Scene, view: View, theme: str) -> Iterator[Shape]:
    board, scale = scene.board, view.scale
    if as_bitmap(board, scale):
        yield from _far_cells(scene, view)
    else:
        yield from _near_cells(scene, view, theme)
    if scene.walls is not None:
        yield _walls(board, scene.walls, view)
    elif scene.style != "tiles" and not as_bitmap(board, scale):
        yield strokes(view(layout.edge(board)), 1, Pen.EDGE, 0.3)
    width = max(1.0, scale * (0.16 if board.cells == "triangle" else 0.28))
    for line in scene.lines:
        segments = view(layout.line_segments(board, line))
        yield strokes(segments, width, line.ink)
        if width > 2:
            yield discs(view(layout.centres(board, np.asarray(line.cells))), width / 2, line.ink)
    yield from _labels(scene, view, theme)
    yield from _seams(board, scale, tuple(view.shift.tolist()))


def _far_cells(scene: Scene, view: View) -> Iterator[Shape]:
    tips = np.array([[0.25, 0], [-0.25, 0]]) * (scene.board.cells == "triangle")  # bricks have none
    corners = view(layout.extent(scene.board) + tips)
    (left, top), (right, bottom) = corners.round().astype(int).tolist()
    pixels = layout.lattice(scene.board, scene.inks, Pen.PAPER)
    if scene.board.cells == "square":
        yield box(left - 1, top - 1, right - left + 1, bottom - top + 1, Pen.EDGE)
        pixels = layout.shrunk(pixels, round(1 / view.scale))
    yield Bitmap(pixels, left, top, max(1, right - left), max(1, bottom - top))


def _near_cells(scene: Scene, view: View, theme: str) -> Iterator[Shape]:
    cells = np.flatnonzero(scene.inks != Ink.ABSENT)
    if not cells.size:
        return
    corners = view(scene.board.tiling.polygons(*scene.board.position(cells)))
    is_ruled = scene.style in ("grid", "outline") and scene.walls is None
    rule_ink = Pen.GRID if scene.style == "grid" else Pen.EDGE
    if scene.style == "tiles":
        gap = view.scale * (0.03 if scene.board.cells == "triangle" else 0.045)
        yield Polygons(rounded(inset(corners, -gap), 0.08), Pen.TRAY)
        corners = rounded(inset(corners, gap), 0.12)
    elif is_ruled and theme != PRINT:
        yield Polygons(corners, rule_ink)
        corners = inset(corners, 0.5)
    else:
        corners = inset(corners, -0.2)  # or the paper shows as a hairline between inks
    inks = scene.inks[cells]
    for ink in np.unique(inks):
        yield Polygons(corners[inks == ink], int(ink))
    if is_ruled and theme == PRINT:  # a reader of PDF would close up thin gaps between cells
        yield outlines(corners[inks != Ink.WALL], 1, rule_ink)


def _walls(board: Board, walls: Inks, view: View) -> Polygons:
    limits.LISTED_CELLS.check(len(board))
    count = board.tiling.side_count
    cells, sides = np.nonzero(walls[:, None] >> np.arange(count, dtype=np.uint8) & 1)
    beyond = board.outline.cell_at(*board.tiling.step(*board.position(cells), sides))
    once = (beyond < cells) | (walls[beyond] == 0)  # both cells hold the wall between them
    ends = view(layout.side_ends(board, cells[once], sides[once]))
    width = 2 * max(0.5, round(view.scale * (0.035 if count == 3 else 0.055)))
    return strokes(ends, width, Ink.WALL, 0.5 if count == 4 else 0.29)


def _labels(scene: Scene, view: View, theme: str) -> Iterator[Shape]:
    room = view.scale * (0.52 if scene.board.cells == "triangle" else 0.8)
    points = view(layout.centres(scene.board, np.array(list(scene.labels), np.int64)))
    for (cell, text), (x, y) in zip(scene.labels.items(), points, strict=True):
        ink = int(scene.inks[cell])
        is_lettered_end = len(text) == 1 and ink in (Ink.ENTRANCE, Ink.EXIT)
        size = room if is_lettered_end else room * min(0.5, 1.4 / max(1, len(text)))
        if size < 5:
            continue
        if is_lettered_end and scene.lines:  # or the path would run through the letter
            yield discs(np.array([[x, y]]), room / 2, ink)
        yield Lettering(text, x, y, size, label_inks(palette_for(scene, theme))[ink], centred=True)


@lru_cache(maxsize=4)  # every frame of an animation has the same
def _seams(board: Board, scale: float, shift: tuple[float, ...]) -> list[Shape]:
    view, marks = View(scale, np.array(shift)), layout.seam_marks(board)
    return [shape for mark in marks for shape in _arrow(mark, view)]


def _arrow(mark: layout.SeamMark, view: View) -> Iterator[Shape]:
    tail, head = view(np.array([mark.tail, mark.head])) + mark.outward * 14
    forward = (head - tail) / np.hypot(*(head - tail))
    ink = Pen.SEAM + mark.seam
    yield strokes(np.array([[tail + forward * 3, head - forward * 3]]), 2, ink)
    tips = (tail + head) / 2 + np.outer(np.arange(mark.seam + 1) - mark.seam / 2, forward * 10)
    barbs = np.array([forward * 7, mark.outward * 7 - forward * 5, -mark.outward * 7])
    barbs[2] -= forward * 5
    yield Polygons(tips[:, None] + barbs, ink)


def opening_shapes(gap: Opening, view: View, size: float) -> Iterator[Shape]:
    """An arrow that goes in at the entrance or out at an exit, and its word at this size."""
    corners = view(gap.corners)
    middle = corners.mean(axis=0)
    clear = middle + (corners - middle) * 0.85
    yield strokes(clear[None], 2, Ink.EMPTY)  # rubs out the board's edge
    near, far = middle + gap.outward * size * 0.25, middle + gap.outward * size * 1.6
    tail, head = (far, near) if gap.ink == Ink.ENTRANCE else (near, far)
    yield from arrow(tail, head, Pen.TEXT)
    word = end_words()[gap.ink].capitalize()
    half_word = np.array([0.3 * len(word), 0.7]) * size
    x, y = far + np.sign(gap.outward.round(1)) * half_word
    yield Lettering(word, x, y, size, Pen.TEXT, centred=True)
