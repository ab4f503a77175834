"""The window of the unbounded plane that a tab sees. static/planeview.js is the other half.

Positions are the tiling's x and y. They travel as digits, since a glider soon outruns a float.
"""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tesela.documents.positions import CellSpan, plane_spot, span_of
from tesela.errors import InputError
from tesela.geometry import TILINGS, Board
from tesela.i18n import _
from tesela.life import Pattern, scenes
from tesela.life.placing import Place
from tesela.life.storage.grid import Box
from tesela.render import wire
from tesela.web import limits
from tesela.web.request import Request

_NEAREST, _FARTHEST = 14, 2.0**-900  # pixels per cell, when the camera follows the pattern
_SLACK = 64  # pixels beyond each edge of the screen, which a pan uncovers before its reply comes


class Camera(NamedTuple):
    x: int
    y: int
    scale: float  # pixels per cell width


class Screen(NamedTuple):
    """A canvas, in pixels, and the cells that it shows."""

    width: float
    height: float
    cells: str

    def reach(self, scale: float, slack: float = 0) -> tuple[int, int]:
        """How far the screen goes from its middle, in x and in y."""
        unit_x, unit_y = TILINGS[self.cells].unit
        across, down = self.width / 2 + slack, self.height / 2 + slack
        return math.ceil(across / scale / unit_x), math.ceil(down / scale / unit_y)

    def shows(self, camera: Camera, span: CellSpan) -> bool:
        (left, top, right, bottom), (across, down) = span, self.reach(camera.scale)
        inside_x = camera.x - across < left and right < camera.x + across
        return inside_x and camera.y - down < top and bottom < camera.y + down

    def fitting(self, span: CellSpan) -> Camera:
        """A camera with the span in its middle, and room round it to grow."""
        left, top, right, bottom = span
        across, down = self.reach(1)
        scale = min(5 * across / (3 * (right - left + 2)), 5 * down / (3 * (bottom - top + 2)))
        crisp = min(math.floor(scale), _NEAREST) or max(scale, _FARTHEST)
        return Camera((left + right) // 2, (top + bottom) // 2, crisp)

    def covering(self, camera: Camera) -> tuple[Box, int]:
        """The box that fills the screen, and its zoom: each dot is 2**zoom cells wide."""
        across, down = self.reach(camera.scale, _SLACK)
        top, rows, left, cols = camera.y - down, 2 * down + 1, camera.x - across, 2 * across + 1
        if self.cells == "hex":
            left, cols = (left + top) // 2, (cols + rows) // 2 + 1
        zoom = 0 if camera.scale >= 1 else math.ceil(math.log2(2 / camera.scale))
        while rows * cols >> 2 * zoom > limits.LIFE_CELLS.most:
            zoom += 1
        step = 2 << zoom  # an even number of dots, which keeps triangles the same way up
        rows, cols = (rows // step + 2) * step, (cols // step + 2) * step
        return (top - top % step, left - left % step, rows, cols), zoom


class Follower:
    """Chooses each window. With no camera of the user's, it moves only when the pattern leaves."""

    def __init__(self) -> None:
        self._camera: Camera | None = None
        self._screen: Screen | None = None

    def scene_data(self, pattern: Pattern, request: Request) -> wire.Data:
        width, height = (request.number(side, 800, 1, 2**14) for side in ("width", "height"))
        screen = Screen(width, height, pattern.rule.cells)
        camera = self._choose(screen, pattern, request)
        box, zoom = screen.covering(camera)
        scene = scenes.view(pattern, box, zoom)
        if zoom and screen.cells == "triangle":  # so that the picture keeps its proportions
            scene = replace(scene, board=_triangles(scene.board.rows, scene.board.cols))
        window = {
            "corner": [str(value) for value in plane_spot(screen.cells, *box[:2])],
            "size": 2.0**zoom,
            "camera": {"at": [str(camera.x), str(camera.y)], "scale": camera.scale},
            "name": {"top": str(box[0]), "left": str(box[1]), "cols": box[3], "zoom": zoom},
        }
        return {**wire.scene_data(scene), "window": window}

    def _choose(self, screen: Screen, pattern: Pattern, request: Request) -> Camera:
        if request.has("scale"):
            self._camera = None
            scale = request.number("scale", 1, _FARTHEST, 1000)
            return Camera(request.integer("x"), request.integer("y"), scale)
        span = span_of(pattern)
        outgrown = self._camera and pattern.box and not screen.shows(self._camera, span)
        if not self._camera or outgrown or screen != self._screen:
            self._camera, self._screen = screen.fitting(span), screen
        return self._camera

    def forget(self) -> None:
        self._camera = None


@lru_cache(maxsize=2)
def _triangles(rows: int, cols: int) -> Board:
    return Board(rows, cols, cells="triangle")


def places_in(window: Request, cells: list[int]) -> list[Place]:
    """The rows and columns of cells of a window that the page was sent."""
    if window.integer("zoom"):
        raise InputError(_("each dot is many cells; zoom in to work on single ones."))
    top, left = window.integer("top"), window.integer("left")
    cols = window.whole("cols", 1, 1, 2**16)
    return [(top + cell // cols, left + cell % cols) for cell in cells]
