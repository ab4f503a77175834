"""The widget that shows a scene, as large as the terminal allows."""

from functools import cache

import numpy as np
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from tesela.render.dots import Dots
from tesela.render.palette import css_colours
from tesela.render.text import Characters, Window
from tesela.scene import Ink, Scene


class SceneView(Widget):
    """Zoom 0 is a character or more per cell; each zoom above it is dots, half the size."""

    def __init__(self, colours: str | None) -> None:
        super().__init__()
        self.colours = colours
        self.scene: Scene | None = None
        self.zoom: int | None = None  # None: whatever fits
        self.centre: list[float] | None = None  # as shares of the picture; None: follow the action
        self._strips: list[Strip] | None = None

    def show(self, scene: Scene | None) -> None:
        self.scene, self._strips = scene, None
        self.refresh()

    def on_resize(self) -> None:
        self.show(self.scene)

    def pan(self, down: int, right: int) -> None:
        """Move a quarter of the screen."""
        if self.scene:
            picture = self._picture(self.scene)
            top, left, rows, cols = self._window(picture)
            middle = top + rows / 2 + down * rows / 4, left + cols / 2 + right * cols / 4
            self.centre = np.divide(middle, picture.size).tolist()
            self.show(self.scene)

    def zoom_out(self, steps: int) -> None:
        if self.scene:
            widest = self._fitting_zoom(self.scene)
            zoom = max(0, (widest if self.zoom is None else self.zoom) + steps)
            self.zoom = None if zoom >= widest else zoom
            self.show(self.scene)

    def _fits(self, picture: Characters | Dots) -> bool:
        return picture.size[0] <= self.size.height and picture.size[1] <= self.size.width

    def _fitting_zoom(self, scene: Scene) -> int:
        detailed = scene.walls is not None or scene.labels or scene.tree  # dots would lose these
        if detailed or self._fits(Characters(scene)):
            return 0
        # A board that only just overflows is better cropped than halved.
        over = max(scene.board.rows / 2 / self.size.height, scene.board.cols / self.size.width)
        return 1 + max(0, int(np.ceil(np.log2(over / 1.25))))

    def _picture(self, scene: Scene) -> Characters | Dots:
        zoom = self._fitting_zoom(scene) if self.zoom is None else self.zoom
        if zoom:
            return Dots(scene, self.colours, 2 ** (zoom - 1))
        roomy = Characters(scene, self.colours, roomy=True)
        return roomy if self._fits(roomy) else Characters(scene, self.colours)

    def _window(self, picture: Characters | Dots) -> Window:
        screen, size = np.array([self.size.height, self.size.width]), np.array(picture.size)
        middle = size * (self.centre or 0.5)
        current = np.flatnonzero(picture.scene.inks == Ink.CURRENT)[:1]
        if self.centre is None and current.size:  # in jumps, so that the board holds still
            jump = np.maximum(screen // 2, 1)
            middle = np.ravel(picture.corner(current)) // jump * jump + jump / 2
        corner = np.clip(middle - screen / 2, 0, np.maximum(size - screen, 0)).astype(int)
        corner -= np.maximum(screen - size, 0) // 2
        return Window(*corner.tolist(), *screen.tolist())

    def render_line(self, y: int) -> Strip:
        if self._strips is None and self.scene and self.size.area:
            picture = self._picture(self.scene)
            self._strips = [
                Strip([Segment(text, _style(self.colours, *inks)) for text, *inks in row])
                for row in picture.draw(self._window(picture)).runs()
            ]
        if self._strips and y < len(self._strips):
            return self._strips[y]
        return Strip.blank(self.size.width, self.rich_style)


@cache
def _style(theme: str | None, fore: int, ground: int) -> Style:
    if theme is None:
        return Style()
    return Style(color=css_colours(theme)[fore], bgcolor=css_colours(theme)[ground])
