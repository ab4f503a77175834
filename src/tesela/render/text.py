"""Scenes as characters. Without colour, each ink has a glyph of its own, all plain ASCII."""

import numpy as np

from tesela.cleaning import printable
from tesela.geometry.maps import Ints
from tesela.render import layout
from tesela.render.canvas import Canvas, Window, current_place, ink_glyphs, whole
from tesela.render.ends import swap_legend
from tesela.render.palette import Pen, label_inks, palette_for
from tesela.render.sprites import sprite_for
from tesela.render.text_tree import TreeCharacters
from tesela.scene import Ink, Inks, Scene

_MOST_ROWS, _MOST_COLS = 210, 420  # what is worth printing whole
_MOST_TREE_ROWS = 60  # with its empty children; a taller tree leaves them out
_LINE_WIDTH, _BESIDE = 80, 3  # a tree goes beside its board if that keeps lines this short


def as_text(scene: Scene) -> str:
    """The scene without colour, between its title and its caption."""
    canvas, legends = with_legends(whole(Characters(scene)), scene)
    drawing = "\n".join(canvas.lines()).strip("\n")
    return "\n".join(filter(None, [scene.title, drawing, *legends, scene.caption]))


def with_legends(
    board: Canvas, scene: Scene, theme: str | None = None, columns: int = _LINE_WIDTH
) -> tuple[Canvas, list[str]]:
    """A drawn board joined by the scene's tree, and the lines that say how to read them."""
    if scene.tree is None:
        return board, [swap_legend(scene)]
    tree = TreeCharacters.fitting(scene.tree, theme, _MOST_TREE_ROWS, columns)
    drawn = whole(tree)
    (rows, cols), (tree_rows, tree_cols) = board.glyphs.shape, drawn.glyphs.shape
    fits_beside = cols + _BESIDE + tree_cols <= min(columns, _LINE_WIDTH)
    top, left = (0, cols + _BESIDE) if fits_beside else (rows + 1, 0)
    both = Canvas.blank(max(rows, top + tree_rows), max(cols, left + tree_cols))
    both.paste(board, 0, 0)
    both.paste(drawn, top, left)
    return both, [swap_legend(scene), tree.footnote()]


def fits_text(scene: Scene) -> bool:
    rows, cols = Characters(scene).size
    return rows <= _MOST_ROWS and cols <= _MOST_COLS


class Characters:
    """A board laid out in characters, any window of which can be drawn. No theme, no colour."""

    def __init__(self, scene: Scene, theme: str | None = None, roomy: bool = False) -> None:
        self.scene, self.theme, self.board = scene, theme, scene.board
        self.sprite = sprite_for(scene, roomy)
        outline, (across, down) = self.board.outline, self.sprite.step
        self._first_x = int(outline.starts.min())
        last_x = int((outline.starts + (outline.lengths - 1) * outline.pitch).max())
        template = self.sprite.templates[-1]
        self._margin = (1, 3) if self.board.maps else (0, 0)  # for the seams' arrows
        self.size = (
            (self.board.rows - 1) * down + len(template) + 2 * self._margin[0],
            (last_x - self._first_x) * across + len(template[0]) + 2 * self._margin[1],
        )

    def corner(self, cells: Ints) -> tuple[Ints, Ints]:
        """The row and column where each cell's sprite starts."""
        x, y = self.board.position(cells)
        across, down = self.sprite.step
        return y * down + self._margin[0], (x - self._first_x) * across + self._margin[1]

    def focus(self) -> tuple[int, int] | None:
        return current_place(self.scene.inks, self.corner)

    def draw(self, window: Window) -> Canvas:
        canvas = Canvas.blank(window.rows, window.cols)
        inks = inks_with_lines(self.scene)
        cells = self._cells_in(window)
        cells = cells[inks[cells] != Ink.ABSENT]
        kinds = self.board.tiling.kind(*self.board.position(cells))
        for part in (self._insides, self._sides, self._labels):
            for kind in range(len(self.sprite.templates)):
                some = cells[kinds == kind]
                rows, cols = self.corner(some)
                part(canvas, kind, some, rows - window.top, cols - window.left, inks)
        self._seams(canvas, window)
        return canvas

    def _cells_in(self, window: Window) -> Ints:
        across, down = self.sprite.step
        top, left = window.top // down - 2, window.left // across + self._first_x - 5
        y, x = np.mgrid[
            top : top + window.rows // down + 4, left : left + window.cols // across + 7
        ]
        cells = self.board.outline.cell_at(x, y)
        return cells[(cells >= 0) & ((x + y) % self.board.tiling.pitch == 0)]

    def _insides(
        self, canvas: Canvas, kind: int, cells: Ints, rows: Ints, cols: Ints, inks: Inks
    ) -> None:
        ink, sided = inks[cells], bool(self.sprite.side_glyphs)
        pointed = self.board.cells == "triangle" and not sided
        floor = ink == Ink.EMPTY
        glyph = ink_glyphs()[ink]
        if self.theme:
            glyph = np.where(np.isin(ink, (Ink.ENTRANCE, Ink.EXIT)), glyph, " ")
            fore, ground = label_inks(palette_for(self.scene, self.theme))[ink], ink
            if pointed:  # a character is too coarse a ground to show which way it points
                glyph = np.where(glyph == " ", "▲▼"[kind], glyph)
                fore, ground = np.where(floor, Pen.GRID, ink), np.full_like(ink, Ink.EMPTY)
            for row, col in self.sprite.places(kind, " @"):
                canvas.put(rows + row, cols + col, fore=fore, ground=ground)
        else:
            bare = sided or self.scene.style == "solid"
            glyph, fore = np.where(floor & bare, " ", glyph), None
            if pointed:
                glyph = np.where(ink == Ink.LIVE, "AV"[kind], glyph)
            wall = ink == Ink.WALL
            for row, col in self.sprite.places(kind, " ") if self.scene.style != "tiles" else ():
                canvas.put(rows[wall] + row, cols[wall] + col, "#")
        ((row, col),) = self.sprite.places(kind, "@")
        canvas.put(rows + row, cols + col, glyph, fore)

    def _sides(
        self, canvas: Canvas, kind: int, cells: Ints, rows: Ints, cols: Ints, inks: Inks
    ) -> None:
        if not self.sprite.side_glyphs:
            return
        walls = self.scene.walls
        pen = Pen.EDGE if walls is None else Pen.TEXT
        for row, col in self.sprite.places(kind, "+"):
            canvas.put(rows + row, cols + col, "+", pen, Ink.EMPTY)
        for side, glyph in enumerate(self.sprite.side_glyphs[kind]):
            shut = np.ones(len(cells), bool) if walls is None else walls[cells] >> side & 1 > 0
            beyond = self.board.around(cells, self.board.tiling.sides)[:, side]
            ground = np.where(~shut & (inks[beyond] == inks[cells]), inks[cells], Ink.EMPTY)
            for row, col in self.sprite.places(kind, str(side)):
                canvas.put(rows + row, cols + col, np.where(shut, glyph, " "), pen, ground)

    def _labels(
        self, canvas: Canvas, kind: int, cells: Ints, rows: Ints, cols: Ints, inks: Inks
    ) -> None:
        ((row, col),) = self.sprite.places(kind, "@")
        for index in np.flatnonzero(np.isin(cells, list(self.scene.labels), kind="sort")):
            text = printable(self.scene.labels[cells[index]])
            places = cols[index] + col - (len(text) - 1) // 2 + np.arange(len(text))
            canvas.put(rows[index] + row, places, list(text))

    def _seams(self, canvas: Canvas, window: Window) -> None:
        (left, top), (right, bottom) = layout.extent(self.board)
        rows, cols = self.size
        for seam, tail, head, outward in layout.seam_marks(self.board):
            # The arrows run in the margin, as far along it as they are along the board.
            row, to_row = np.interp([tail[1], head[1]], [top, bottom], [1, rows - 2]).round()
            col, to_col = np.interp([tail[0], head[0]], [left, right], [3, cols - 4]).round()
            count = np.arange(int(abs(to_col - col if outward[0] == 0 else to_row - row)) + 1)
            if outward[0] == 0:
                row = 0 if outward[1] < 0 else rows - 1
                count = count[::2]
                col, glyph = min(col, to_col) + count, "<" if to_col < col else ">"
            else:
                col = 1 if outward[0] < 0 else cols - 2
                row, glyph = min(row, to_row) + count, "^" if to_row < row else "v"
            glyphs = np.where(count == count[len(count) // 2], "abc"[seam], glyph)
            places = np.asarray(row - window.top, int), np.asarray(col - window.left, int)
            canvas.put(*places, glyphs if len(count) > 1 else glyph, Pen.SEAM + seam)


def inks_with_lines(scene: Scene) -> Inks:
    """Characters cannot hold a stroke, so a line inks the cells that it passes through."""
    inks = scene.inks.copy() if scene.lines else scene.inks
    for line in scene.lines:
        cells = np.asarray(line.cells, np.int64)
        inks[cells[~np.isin(inks[cells], (Ink.ENTRANCE, Ink.EXIT, Ink.CURRENT))]] = line.ink
    return inks
