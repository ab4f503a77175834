"""The widgets that show a scene's board and its tree, as large as the terminal allows."""

from functools import cache

import numpy as np
from rich.segment import Segment
from rich.style import Style
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tesela.i18n import _
from tesela.render.canvas import TextPicture, Window
from tesela.render.dots import Dots, suits_dots
from tesela.render.palette import Palette, css_colours, palette_for
from tesela.render.text import Characters
from tesela.render.text_tree import TreeCharacters
from tesela.scene import Scene

_BEARABLE_OVERFLOW = 1.35  # a board that only just overflows is better cropped than halved


class PictureView(Widget):
    """A window on a picture in characters. It follows the action until it is panned."""

    class Redrawn(Message):
        """What the view leaves out may have changed."""

    def __init__(self, colours: str | None) -> None:
        super().__init__()
        self.colours = colours
        self.scene: Scene | None = None
        self.centre: list[float] | None = None  # as shares of the picture; None: follow the action
        self._strips: list[Strip] | None = None

    def picture(self, scene: Scene) -> TextPicture:
        raise NotImplementedError

    def show(self, scene: Scene | None) -> None:
        self.scene, self._strips = scene, None
        self.refresh()
        self.post_message(self.Redrawn())

    def on_resize(self) -> None:
        self.show(self.scene)

    def pan(self, down: int, right: int) -> None:
        """Move a quarter of the screen, if there is anything beyond it."""
        if self.scene and self.hidden_sides():
            picture = self.picture(self.scene)
            top, left, rows, cols = self._window(picture)
            middle = top + rows / 2 + down * rows / 4, left + cols / 2 + right * cols / 4
            self.centre = np.divide(middle, picture.size).tolist()
            self.show(self.scene)

    def hidden_sides(self) -> str:
        """An arrow for each side on which the picture goes on beyond the window."""
        if not (self.scene and self.size.area):
            return ""
        picture = self.picture(self.scene)
        top, left, rows, cols = self._window(picture)
        hidden = {
            "←": left > 0,
            "↑": top > 0,
            "↓": top + rows < picture.size[0],
            "→": left + cols < picture.size[1],
        }
        return "".join(arrow for arrow, is_hidden in hidden.items() if is_hidden)

    def _fits(self, picture: TextPicture) -> bool:
        return picture.size[0] <= self.size.height and picture.size[1] <= self.size.width

    def _window(self, picture: TextPicture) -> Window:
        screen, size = np.array([self.size.height, self.size.width]), np.array(picture.size)
        middle = size * (self.centre or 0.5)
        if self.centre is None and (focus := picture.focus()):
            jump = np.maximum(screen // 2, 1)  # in jumps, so that the picture holds still
            middle = np.array(focus) // jump * jump + jump / 2
        overflow, spare = np.maximum(size - screen, 0), np.maximum(screen - size, 0)
        corner = np.clip(middle - screen / 2, 0, overflow).astype(int) - spare // 2
        return Window(*corner.tolist(), *screen.tolist())

    def render_line(self, y: int) -> Strip:
        if self._strips is None and self.scene and self.size.area:
            picture = self.picture(self.scene)
            palette = palette_for(self.scene, self.colours) if self.colours else None
            self._strips = [
                Strip([Segment(text, _style(palette, *inks)) for text, *inks in row])
                for row in picture.draw(self._window(picture)).runs()
            ]
        if self._strips and y < len(self._strips):
            return self._strips[y]
        return Strip.blank(self.size.width, self.rich_style)


class SceneView(PictureView):
    """The board. Zoom 0 is a character or more per cell; each zoom above is dots, half the size."""

    zoom: int | None = None  # None: whatever suits the screen

    def picture(self, scene: Scene) -> Characters | Dots:
        if zoom := self._zoom_for(scene):
            return Dots(scene, self.colours, 2 ** (zoom - 1))
        roomy = Characters(scene, self.colours, roomy=True)
        return roomy if self._fits(roomy) else Characters(scene, self.colours)

    def zoom_out(self, steps: int) -> None:
        if self.scene:
            widest = self._fitting_zoom(self.scene, overflow=1)
            zoom = min(max(0, self._zoom_for(self.scene) + steps), widest)
            suitable = self._fitting_zoom(self.scene, _BEARABLE_OVERFLOW)
            self.zoom = None if zoom == suitable else zoom
            self.show(self.scene)

    def note(self) -> str:
        """What the view leaves out, in words."""
        if not (self.scene and self.size.area):
            return ""
        picture, sides = self.picture(self.scene), self.hidden_sides()
        shrunk = picture.footnote() if isinstance(picture, Dots) else ""
        cropped = _("Board cropped {0}").format(sides) if sides else ""
        return f"{shrunk} {cropped}".strip()

    def _zoom_for(self, scene: Scene) -> int:
        return self._fitting_zoom(scene, _BEARABLE_OVERFLOW) if self.zoom is None else self.zoom

    def _fitting_zoom(self, scene: Scene, overflow: float) -> int:
        if not suits_dots(scene) or self._fits(Characters(scene)):
            return 0
        rows, cols = max(self.size.height, 1), max(self.size.width, 1)
        screens = max(scene.board.rows / 2 / rows, scene.board.cols / cols)
        halvings = int(np.ceil(np.log2(screens / overflow)))
        return 1 + max(0, halvings)


class TreeView(PictureView):
    most_rows = 1

    def picture(self, scene: Scene) -> TreeCharacters:
        assert scene.tree
        return TreeCharacters.fitting(scene.tree, self.colours, self.most_rows, self.app.size.width)

    def show_within(self, scene: Scene, most_rows: int) -> str:
        """Take the rows that the scene's tree needs, if it has one, and give its footnote."""
        self.most_rows, self.display = most_rows, scene.tree is not None
        if scene.tree is None:
            self.scene = None
            return ""
        picture = self.picture(scene)
        self.styles.height = min(picture.size[0], most_rows)
        self.show(scene)
        return picture.footnote()

    def note(self) -> str:
        sides = self.hidden_sides()
        return _("Tree cropped {0}").format(sides) if sides else ""


@cache
def _style(theme: Palette | None, fore: int, ground: int) -> Style:
    if theme is None:
        return Style()
    return Style(color=css_colours(theme)[fore], bgcolor=css_colours(theme)[ground])
