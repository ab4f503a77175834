"""A board too large for a character per cell, as half blocks: two dots to a character."""

import numpy as np

from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.render import layout
from tesela.render.canvas import Canvas, Window, current_place
from tesela.render.palette import Pen
from tesela.render.text import inks_with_lines
from tesela.scene import Ink, Scene


def suits_dots(scene: Scene) -> bool:
    """Dots would lose thin walls and labels."""
    return scene.walls is None and not scene.labels


class Dots:
    """Like `Characters`, with one dot for each square of `shrink` by `shrink` cells."""

    def __init__(self, scene: Scene, theme: str | None, shrink: int) -> None:
        self.scene, self.theme, self.shrink = scene, theme, shrink
        self.size = -(-scene.board.rows // (2 * shrink)), -(-scene.board.cols // shrink)

    def corner(self, cells: Ints) -> tuple[Ints, Ints]:
        rows, cols = self.scene.board.row_col(cells)
        return rows // (2 * self.shrink), cols // self.shrink

    def focus(self) -> tuple[int, int] | None:
        return current_place(self.scene.inks, self.corner)

    def footnote(self) -> str:
        return _("Each dot is {0}x{0} cells.").format(self.shrink) if self.shrink > 1 else ""

    def draw(self, window: Window) -> Canvas:
        array = self.scene.board.unflatten(inks_with_lines(self.scene), Pen.PAPER)
        top, left = max(window.top, 0), max(window.left, 0)
        seen = array[2 * top * self.shrink :, left * self.shrink :]
        seen = seen[: 2 * window.rows * self.shrink, : window.cols * self.shrink]
        dots = layout.shrunk(seen, self.shrink)
        dots = np.pad(dots, ((0, len(dots) % 2), (0, 0)), constant_values=Pen.PAPER)
        upper, lower = dots[::2], dots[1::2]
        rows, cols = np.indices(upper.shape)
        canvas = Canvas.blank(window.rows, window.cols)
        places = rows + top - window.top, cols + left - window.left
        if self.theme:
            canvas.put(*places, "▀", upper, lower)
        else:
            on = ~np.isin(dots, (Ink.EMPTY, Ink.ABSENT, Ink.VISITED, Ink.DISCARDED))
            canvas.put(*places, np.array(list(" ▀▄█"))[on[::2] + 2 * on[1::2]])
        return canvas
