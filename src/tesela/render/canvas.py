"""A grid of characters, each with an ink for its glyph and one for its ground."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tesela.render.palette import Pen
from tesela.scene import Inks


@dataclass
class Canvas:
    glyphs: NDArray[np.str_]
    fore: Inks
    ground: Inks

    @staticmethod
    def blank(rows: int, cols: int) -> "Canvas":
        inks = (np.full((rows, cols), ink, np.uint8) for ink in (Pen.TEXT, Pen.PAPER))
        return Canvas(np.full((rows, cols), " "), *inks)

    def put(
        self, row: Any, col: Any, glyph: Any = None, fore: Any = None, ground: Any = None
    ) -> None:
        """Set whichever parts are given. Arguments broadcast; what falls outside is left out."""
        row, col = np.broadcast_arrays(np.atleast_1d(row), col)
        rows, cols = self.glyphs.shape
        inside = (row >= 0) & (row < rows) & (col >= 0) & (col < cols)
        for layer, value in ((self.glyphs, glyph), (self.fore, fore), (self.ground, ground)):
            if value is not None:
                layer[row[inside], col[inside]] = np.broadcast_to(value, row.shape)[inside]

    def write(self, row: int, col: int, text: str, fore: int) -> None:
        if text:
            self.put(row, col + np.arange(len(text)), list(text), fore)

    def lines(self) -> list[str]:
        return ["".join(row).rstrip() for row in self.glyphs.tolist()]

    def runs(self) -> list[list[tuple[str, int, int]]]:
        """For each row, its stretches of text that share a fore and a ground."""
        rows = zip(self.glyphs.tolist(), self.fore.tolist(), self.ground.tolist(), strict=True)
        return [
            [
                ("".join(character[0] for character in run), fore, ground)
                for (fore, ground), run in groupby(zip(*row, strict=True), key=lambda one: one[1:])
            ]
            for row in rows
        ]
