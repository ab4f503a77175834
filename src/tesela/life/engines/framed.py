"""A board in its frame, stepped by adding up shifted copies: the plain twin of `Packed`.

Unlike `plain.step` it keeps no list of neighbours for each cell, so it suits large boards and
long ranges.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tesela.arrays import spread
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels import slices
from tesela.life.engines.frame import Frame
from tesela.life.rules import Rule
from tesela.life.rules.tables.table_rule import TableRule
from tesela.life.storage.grid import Grid, States
from tesela.life.storage.tiles import Array

Scores = NDArray[np.int32]
Part = tuple[slice, slice]
Corner = tuple[int, int]  # of a shifted copy of a band, in the band with its margins

_CELLS_AT_ONCE = 2**18  # so that a band's scores stay in the processor's cache


class FramedEngine:
    def __init__(self, board: Board, rule: Rule, grid: Grid) -> None:
        self.board, self.rule = board, rule
        self._corner = grid.top, grid.left
        self._frame = frame = Frame(board, rule.radius)
        self._stencil = None if rule.spans else frame.stencil(rule.offsets)
        self._stride = 1 if board.cells == "square" else 2  # after which the stencil repeats
        columns = np.arange(frame.stops.max() + frame.reach)
        inside = (frame.starts[:, None] <= columns) & (columns < frame.stops[:, None])
        self._inside = np.pad(inside, [(frame.margin, frame.margin), (0, 0)])
        self._ghosts, self._originals = self._find_ghosts()
        self._states = np.zeros(self._inside.shape, np.uint8)
        self._states[self._inside] = board.flatten(grid.array())

    def _find_ghosts(self) -> tuple[tuple[NDArray[np.int64], ...], ...]:
        """The places of the ghosts that stand for a cell, and the places of those cells."""
        frame = self._frame
        rows, starts, stops = frame.ghost_runs()
        run, columns = spread(starts, stops)
        y = rows[run]
        cells = self.board.fold(frame.x(columns, y), y).cell
        glued = cells >= 0
        row, col = self.board.row_col(cells[glued])
        ghosts = y[glued] + frame.margin, columns[glued]
        originals = row + frame.margin, frame.starts[row] + col
        return ghosts, originals

    def advance(self, steps: int) -> None:
        for piece in slices(_("generations"), steps):
            for _generation in piece:
                self._states = self._next(self._states)

    def _next(self, states: States) -> States:
        margin, reach = self._frame.margin, self._frame.reach
        is_table = isinstance(self.rule, TableRule)
        values = states if is_table else self.rule.counted(states)
        values[self._ghosts] = values[self._originals]
        following = np.zeros_like(states)
        height = 2 * max(_CELLS_AT_ONCE // states.shape[1] // 2, margin)  # even, as stencils need
        for top in range(0, self.board.rows, height):
            bottom = min(top + height, self.board.rows)
            with_margins = values[top : bottom + 2 * margin]
            band = np.s_[top + margin : bottom + margin, reach:-reach]
            if is_table:
                for part, neighbours in self._shifted(with_margins):
                    following[band][part] = self.rule.next_states(states[band][part], neighbours)
            else:
                following[band] = self.rule.apply(states[band], self._scores(with_margins))
        return following * self._inside

    def _scores(self, values: NDArray[np.integer]) -> Scores:
        """The score of each cell of a band, whose rows come with their margins."""
        if self.rule.spans:
            return _wide_counts(values, self.rule.spans)
        margins = 2 * self._frame.margin, 2 * self._frame.reach
        scores = np.zeros(np.subtract(values.shape, margins), np.int32)
        if self.rule.radius > 1:  # a run of equal weights is the difference of two running totals
            totals = np.cumsum(values, axis=1, dtype=np.int32)
            totals = np.pad(totals, [(0, 0), (1, 0)])
            for part, terms in self._terms:
                for (top, left), weight in terms:
                    window = totals[top : top + len(scores), left : left + len(scores[0])]
                    scores[part] += window[part] * weight
            return scores
        for part, neighbours in self._shifted(values):
            for theirs, weight in zip(neighbours, self.rule.weights, strict=True):
                scores[part] += theirs * weight
        return scores

    def _parts(self) -> Iterator[tuple[Part, list[Corner]]]:
        """Each part of a band whose cells share their offsets, and where each offset leads."""
        assert self._stencil is not None
        margin, reach = self._frame.margin, self._frame.reach
        for row, col in product(range(self._stride), repeat=2):
            offsets = self._stencil[row][(col + reach) % 2]
            part = np.s_[row :: self._stride, col :: self._stride]
            yield part, [(margin + dy, reach + dx) for dx, dy in offsets]

    def _shifted(self, values: Array) -> Iterator[tuple[Part, list[Array]]]:
        """For each part, the values of each of its neighbours."""
        rows, cols = np.subtract(values.shape, (2 * self._frame.margin, 2 * self._frame.reach))
        for part, corners in self._parts():
            yield (
                part,
                [values[top : top + rows, left : left + cols][part] for top, left in corners],
            )

    @cached_property
    def _terms(self) -> list[tuple[Part, list[tuple[Corner, int]]]]:
        """For each part, what each running total adds to a score. Those inside a run cancel."""
        found = []
        for part, corners in self._parts():
            terms: Counter[Corner] = Counter()
            for (top, left), weight in zip(corners, self.rule.weights.tolist(), strict=True):
                terms[top, left + 1] += weight
                terms[top, left] -= weight
            found.append((part, [term for term in terms.items() if term[1]]))
        return found

    def grid(self) -> Grid:
        return Grid.of(self.board.unflatten(self._states[self._inside]), *self._corner)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._states))


def _wide_counts(live: NDArray[np.integer], spans: tuple[int, ...]) -> Scores:
    """A row of the neighbourhood holds the difference of the running totals at its two ends."""
    radius = len(spans) // 2
    rows, cols = len(live) - 2 * radius, live.shape[1] - 2 * radius
    totals = np.pad(np.cumsum(live, axis=1, dtype=np.int32), [(0, 0), (1, 0)])
    counts = -live[radius:-radius, radius:-radius].astype(np.int32)  # no cell counts itself
    for top, span in enumerate(spans):
        start, stop = radius - span, radius + span + 1
        counts += totals[top : top + rows, stop : stop + cols]
        counts -= totals[top : top + rows, start : start + cols]
    return counts
