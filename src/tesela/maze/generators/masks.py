"""Masks from files. The shape is what is drawn: dark pixels, `#` or `X`, or 1 in a table."""

import re
from itertools import dropwhile

import numpy as np
from numpy.typing import NDArray

from tesela import files
from tesela.errors import FileError, blaming
from tesela.geometry import REGULAR_SHAPES, Board
from tesela.i18n import _
from tesela.lists import lines_of
from tesela.maze import limits
from tesela.maze.formats import grids, is_picture
from tesela.maze.formats.decoding import decoded
from tesela.tables import read_table

Mask = NDArray[np.bool_]

_CODES = {" ._\xa0": 0, "#X*█": 1}
_NUMBERS = re.compile(r'[\s",;]*\d')
_TITLE = re.compile(r"(?!.*##).*[^\W\d_xX]{2}|[-=]{3,}$")


def load_mask(path: files.PathLike, board: Board | None = None) -> Mask:
    """The rows and columns of a shape, from a picture or from text, stretched to fit `board`."""
    data = files.read_bytes(path)
    with blaming(files.name_of(path)):
        mask = parse_mask(data)
    return mask if board is None else stretched(mask, board)


def parse_mask(data: bytes) -> Mask:
    if not is_picture(data):
        return _from_text(files.decode(data))
    # Halfway between its own extremes, so that a yellow star is a shape as much as a black one.
    grey = decoded(data).grey
    lightest = int(grey.max())
    return grey <= min((int(grey.min()) + lightest) // 2, max(lightest - 16, 127))


def _from_text(text: str) -> Mask:
    filled = (row for row in lines_of(text) if row.text.strip())
    rows = list(dropwhile(lambda row: _TITLE.match(row.text), filled))
    if not rows:
        raise FileError(_("found no shape; draw one with # and blanks, or give rows of 0 and 1."))
    if any(_NUMBERS.match(row.text) for row in rows):
        table = read_table(text, packed=True)
        table.require(np.isin(table.values, (0, 1)), _("a mask has 1 for a cell and 0 for none."))
        return table.rectangle() == 1
    width = max(len(row.text.rstrip()) for row in rows)
    remedy = _("write # or X for a cell, and a dot or a blank for none.")
    return grids.decoded(rows, width, _CODES, remedy) == 1


def stretched(mask: Mask, board: Board) -> Mask:
    """Each cell takes the value under its centre."""
    limits.GENERATED_CELLS.check(len(board))
    rows, cols = (
        (2 * np.arange(wanted) + 1) * given // (2 * wanted)
        for given, wanted in zip(mask.shape, (board.rows, board.cols), strict=True)
    )
    if board.shape not in REGULAR_SHAPES:
        return mask[np.ix_(rows, cols)]
    # These boards centre their short rows, but an array of cells holds them on the left.
    margins = (board.cols - board.outline.lengths[:, None]) // 2
    return mask[rows[:, None], cols.take(np.arange(board.cols) + margins, mode="clip")] & board.mask
