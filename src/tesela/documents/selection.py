"""Life's selection. Its cells float above the rest, so moving them rubs nothing out."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tesela.documents import limits
from tesela.documents.positions import CellSpan, Spot, plane_place, span_of
from tesela.errors import InputError
from tesela.geometry import Board
from tesela.i18n import _
from tesela.life import Pattern, placing
from tesela.life.storage import regions
from tesela.life.storage.grid import Grid


@dataclass(frozen=True, eq=False)
class Selection:
    frame: CellSpan
    ground: Pattern  # the whole pattern until the cells are lifted, and then the rest of it
    lifted: Pattern | None = None  # on the unbounded plane, at the positions where they float
    pivot: Spot | None = None  # held from one turn to the next, so that a full circle comes home

    @staticmethod
    def of_all(pattern: Pattern) -> "Selection":
        return Selection(span_of(pattern.placed(None)), pattern)

    @staticmethod
    def pasted(pattern: Pattern, piece: Pattern, middle: Spot) -> "Selection":
        """With the piece's middle here, or as near as the board's edges allow."""
        piece = _centred(piece.placed(None), middle)
        if pattern.board is not None:
            piece = _shifted(piece, *_way_inside(span_of(piece), _board_span(pattern.board)))
        return Selection(span_of(piece), pattern, piece)

    @cached_property
    def piece(self) -> Pattern:
        """The selected cells, on the unbounded plane."""
        if self.lifted is not None:
            return self.lifted
        whole = replace(self.ground.placed(None), name="", comments=(), generation=0)
        occupied = span_of(whole)
        inside = self.frame.overlap(occupied)
        if inside is None:
            return replace(whole, region=regions.NOTHING)
        return whole if inside == occupied else whole & _mask(inside, whole)

    @cached_property
    def rest(self) -> Pattern:
        if self.lifted is not None:
            return self.ground
        return self.ground - self.laid

    @cached_property
    def laid(self) -> Pattern:
        """The piece on the pattern's board, or an error if it does not fit."""
        return _laid(self.piece, self.ground.board)

    def moved(self, dx: int, dy: int) -> "Selection":
        dx = _keeping_shape(self.piece, dx, dy)
        frame, board = self.frame.shifted(dx, dy), self.ground.board
        if board is not None and not frame.overlap(_board_span(board)):
            raise _off_the_board()
        return Selection(frame, self.rest, _shifted(self.piece, dx, dy))

    def turned(self) -> "Selection":
        return self._with_piece(self.piece.turned())

    def mirrored(self) -> "Selection":
        return self._with_piece(self.piece.mirrored())

    def _with_piece(self, piece: Pattern) -> "Selection":
        if piece.box is None:
            return self
        pivot = self.pivot or span_of(self.piece).middle
        piece = _centred(piece, pivot)
        return Selection(span_of(piece), self.rest, piece, pivot)

    def emptied(self) -> "Selection":
        return Selection(self.frame, self.rest, replace(self.piece, region=regions.NOTHING))


def _mask(span: CellSpan, like: Pattern) -> Pattern:
    """A live cell at each position of the span."""
    cells = like.rule.cells
    top, left = plane_place(cells, span.left, span.top)
    bottom, right = plane_place(cells, span.right, span.bottom)
    rows, cols = bottom - top + 1, right - left + 1
    limits.SELECTED_CELLS.check(rows * cols)
    inside = np.ones((rows, cols), np.uint8)
    if cells == "hex":  # whose rows lean
        first_x = 2 * left - top - span.left
        x = first_x + 2 * np.arange(cols, dtype=np.int32) - np.arange(rows, dtype=np.int32)[:, None]
        inside &= (x >= 0) & (x <= span.right - span.left)
    return Pattern(Grid.of(inside, top, left), like.rule)


def _keeping_shape(piece: Pattern, dx: int, dy: int) -> int:
    """Hexes and triangles land on their like only when dx + dy is even."""
    if piece.rule.cells == "square" or (dx + dy) % 2 == 0:
        return dx
    return dx - 1 if dx < 0 else dx + 1


def _shifted(piece: Pattern, dx: int, dy: int) -> Pattern:
    return piece.shifted(*plane_place(piece.rule.cells, _keeping_shape(piece, dx, dy), dy))


def _centred(piece: Pattern, middle: Spot) -> Pattern:
    x, y = span_of(piece).middle
    return _shifted(piece, middle[0] - x, middle[1] - y)


def _board_span(board: Board) -> CellSpan:
    starts, lengths = board.outline.starts, board.outline.lengths
    ends = starts + (lengths - 1) * board.tiling.pitch
    return CellSpan(int(starts.min()), 0, int(ends.max()), board.rows - 1)


def _way_inside(span: CellSpan, room: CellSpan) -> tuple[int, int]:
    dx = max(room.left - span.left, min(0, room.right - span.right))
    dy = max(room.top - span.top, min(0, room.bottom - span.bottom))
    return dx, dy


def _laid(piece: Pattern, board: Board | None) -> Pattern:
    """On the board, at the same positions. Cells beyond a seam come in at the other side."""
    if board is None or piece.box is None:
        return piece
    top, left, rows, cols = piece.box
    if rows > board.rows or cols > board.cols + 2 * board.rows:
        raise _off_the_board()
    down, across, states = regions.points_of(piece.region)
    x = placing.x_of(top + down, left + across, placing.plane_layout(board.cells))
    cells = board.fold(x, top + down).cell
    on_board = np.zeros(len(board), np.uint8)
    on_board[cells] = states
    if (cells < 0).any() or np.count_nonzero(on_board) < len(states):
        raise _off_the_board()
    return Pattern(Grid.of(board.unflatten(on_board)), piece.rule, board)


def _off_the_board() -> InputError:
    return InputError(_("those cells do not fit there; move them in, or use a larger board."))
