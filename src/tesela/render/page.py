"""A whole picture: the title, the board, its tree or its pseudocode, and the caption."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

import numpy as np

from tesela import limits, progress
from tesela.cleaning import printable
from tesela.geometry import Board
from tesela.i18n import _
from tesela.render import layout
from tesela.render.drawing import View, board_shapes, opening_shapes
from tesela.render.ends import Opening, for_printing, openings
from tesela.render.palette import PRINT, Pen
from tesela.render.shapes import Lettering, Shape, box
from tesela.render.trees import tree_shapes, tree_size
from tesela.scene import Animation, Scene

_MARGIN, _TITLE, _LINE = 28, 26, 21  # pixels
_LETTER = 8  # the width to allow for a letter of a caption
_LEAST_WORD_SIZE = 16  # at a maze's openings
_COMFORTABLE, _LARGEST = 720, 8192  # a board's longer side, in pixels


@dataclass(frozen=True)
class Page:
    """The room for each part. An animation keeps its first scene's page for every frame."""

    board: tuple[int, int]
    tree: int  # the width beside the board
    titled: bool
    caption_lines: int
    code: tuple[str, ...] = ()
    padding: tuple[int, int] = (0, 0)  # inside the board's room, for the words at its openings
    text_scale: float = 1  # for the title and the caption

    @staticmethod
    def fitting(
        scene: Scene, code: tuple[str, ...] = (), theme: str = "light", moving: bool = False
    ) -> "Page":
        scene, gaps = _as_shown(scene, theme)
        padding = _padding(scene, gaps)
        padded = _size(scene.board) * _natural_scale(scene) + 2 * np.array(padding)
        width, height = np.ceil(padded).astype(int).tolist()
        tree_width, tree_height = tree_size(scene.tree, moving) if scene.tree else (0, 0)
        title_width = 10 * min(len(scene.title), 60) - tree_width
        caption_width = min(_LETTER * len(scene.caption), 320) if theme == PRINT else 320
        width = max(width, title_width, caption_width if scene.caption else 0)
        room = width, max(height, tree_height)
        text_scale = _word_size(scene) / _LEAST_WORD_SIZE if theme == PRINT else 1
        page = Page(room, tree_width, bool(scene.title), 0, code, padding, text_scale)
        fewest_lines = 4 if code else 0  # later steps of an explanation may say more
        page = replace(page, caption_lines=max(len(page.wrapped(scene.caption)), fewest_lines))
        limits.PICTURE_PIXELS.check(page.width * page.height)
        return page

    @property
    def width(self) -> int:
        code = _LETTER * max(map(len, self.code), default=0)
        return _MARGIN + sum(part + _MARGIN for part in (self.board[0], self.tree, code) if part)

    @property
    def height(self) -> int:
        caption = int(_LINE * self.text_scale * self.caption_lines) + 12
        return self._bottom + _MARGIN + (caption if self.caption_lines else 0)

    @property
    def _top(self) -> int:
        return _MARGIN + (int(_TITLE * self.text_scale) if self.titled else 0)

    @property
    def _bottom(self) -> int:
        return self._top + max(self.board[1], _LINE * len(self.code))

    def wrapped(self, caption: str) -> list[str]:
        most = max(20, (self.width - 2 * _MARGIN) // int(_LETTER * self.text_scale))
        return [part for line in caption.splitlines() for part in textwrap.wrap(line, most)][:12]

    def view(self, scene: Scene) -> View:
        """Centre the board in its room, on whole pixels."""
        across, down = self.padding
        room = self.board[0] - 2 * across, self.board[1] - 2 * down
        corner = _MARGIN + across, self._top + down
        return _view(scene.board, _natural_scale(scene), room, corner)

    def shapes(self, scene: Scene, theme: str) -> Iterator[Shape]:
        scene, gaps = _as_shown(scene, theme)
        yield from board_shapes(scene, self.view(scene), theme)
        for gap in gaps:
            yield from opening_shapes(gap, self.view(scene), _word_size(scene))
        left = self.board[0] + 2 * _MARGIN
        if scene.tree and self.tree:
            room = np.array([self.tree, self.board[1]])
            yield from tree_shapes(scene.tree, np.array([left, self._top]), room, theme)
            left += self.tree + _MARGIN
        for number, line in enumerate(self.code):
            top, running = self._top + _LINE * number, number == scene.code_line
            if running:
                yield box(left - 6, top, self.width - _MARGIN - left + 12, _LINE, Pen.HIGHLIGHT)
            indent = _LETTER * (len(line) - len(line.lstrip()))
            ink = Pen.TEXT if running else Pen.FAINT_TEXT
            yield Lettering(line.strip(), left + indent, top + _LINE / 2, 14, ink)
        yield from self._title_and_caption(scene)

    def _title_and_caption(self, scene: Scene) -> Iterator[Shape]:
        scale = self.text_scale
        if self.titled:
            yield Lettering(printable(scene.title[:200]), _MARGIN, 20 * scale, 16 * scale, Pen.TEXT)
        for number, line in enumerate(self.wrapped(scene.caption)[: self.caption_lines]):
            middle = self._bottom + _MARGIN + _LINE * scale * (number + 0.5)
            yield Lettering(printable(line), _MARGIN, middle, 14 * scale, Pen.TEXT)


def gif_pages(animation: Animation) -> Iterator[tuple[Page, Scene]]:
    """Each frame, with the page that they all share."""
    scenes = iter(animation)
    first = next(scenes)
    page = Page.fitting(first, animation.code, moving=True)
    for number, scene in enumerate(chain([first], scenes), 1):
        limits.GIF_PIXELS.check(page.width * page.height * max(number, animation.count or 0))
        progress.report(_("drawing frames"), number, animation.count)
        yield page, scene


@lru_cache(maxsize=4)  # every frame of an animation has the same
def _view(board: Board, natural: float, room: tuple[int, int], corner: tuple[int, int]) -> View:
    size = _size(board)
    scale = min(natural, float((room / size).min()))
    spare = (room - size * scale) // 2
    return View(scale, corner + spare - layout.extent(board)[0] * scale)


def _as_shown(scene: Scene, theme: str) -> tuple[Scene, list[Opening]]:
    """A screen tells a maze's ends by their colours; paper needs openings and words."""
    if theme != PRINT:
        return scene, []
    gaps = openings(scene)
    return for_printing(scene, gaps), gaps


def _word_size(scene: Scene) -> float:
    """In proportion to the board, since the picture is scaled to fit its paper."""
    longer_side = float(_size(scene.board).max()) * _natural_scale(scene)
    return max(_LEAST_WORD_SIZE, longer_side / 26)


def _padding(scene: Scene, gaps: list[Opening]) -> tuple[int, int]:
    if not gaps:
        return 0, 0
    size = _word_size(scene)
    is_sideways = any(abs(gap.outward[0]) > 0.1 for gap in gaps)
    across, down = size * (6.6 if is_sideways else 2.6), size * 3.2
    return max(0, int(across) - _MARGIN), int(down) - _MARGIN // 2


def _size(board: Board) -> layout.Points:
    least, most = layout.extent(board)
    return most - least


def _natural_scale(scene: Scene) -> float:
    """Pixels per cell: a comfortable picture if the cells stay legible, else a larger one."""
    longest, cells = float(_size(scene.board).max()), scene.board.cells
    largest = (96 if scene.style == "tiles" else 44) * (1.5 if cells == "triangle" else 1)
    least = (1 if cells == "square" else 4) + (0 if scene.walls is None else 5)
    scale = min(int(largest), max(least, int(_COMFORTABLE / longest)))
    if scale * longest <= _LARGEST:
        return scale
    return int(_LARGEST / longest) or 1 / float(np.ceil(longest / _LARGEST))
