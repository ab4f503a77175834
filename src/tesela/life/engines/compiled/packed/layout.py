"""Where each cell of a board is kept.

The board is first set in its `Frame`: rows of bits, 64 to a word, with a margin all round for
the ghost cells that stand for whatever lies beyond the rim.

The frame is cut into *bands* of rows, each stored with its own copy of the rows just above and
below it. A *sheet* is a few bands interleaved word by word, one to each lane of a vector register,
so one instruction serves them all. A thread steps a sheet at a time. In memory, the order is

    [sheet][column of words][row of the band][lane]

and so the vectors above, below and beside a vector are all whole, aligned and a fixed way off.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tesela.geometry.maps import Ints
from tesela.life.engines.frame import Frame

ROWS_AT_ONCE = 8  # a band's height is a multiple of this


class BandShape(NamedTuple):
    """What the kernels need of a layout."""

    sheets: int
    columns: int  # of words
    height: int  # the rows of a band, without its margins
    margin: int
    lanes: int


@dataclass(frozen=True)
class BandLayout:
    frame: Frame
    sheets: int
    lanes: int

    @cached_property
    def shape(self) -> BandShape:
        frame = self.frame
        columns = -(-(int(frame.stops.max()) + frame.reach) // 64)
        groups = -(-frame.board.rows // (self.sheets * self.lanes * ROWS_AT_ONCE))
        return BandShape(self.sheets, columns, groups * ROWS_AT_ONCE, frame.margin, self.lanes)

    @property
    def stride(self) -> int:
        """How many words lie between a word and the one to its right."""
        return (self.shape.height + 2 * self.shape.margin) * self.lanes

    @property
    def size(self) -> int:
        """The words of all the sheets. After them comes a column that stays empty."""
        return self.sheets * self.shape.columns * self.stride

    def address(self, band: Any, y: Ints) -> Ints:
        """Where a band keeps the first word of row y, which is one of its own or in its margin."""
        sheet, lane = divmod(band, self.lanes)
        row = y - band * self.shape.height + self.shape.margin
        return sheet * self.shape.columns * self.stride + row * self.lanes + lane

    @cached_property
    def homes(self) -> Ints:
        """The address of each row of the board, in the band that steps it."""
        y = np.arange(self.frame.board.rows)
        return self.address(y // self.shape.height, y)
