"""A pattern: some cells, the rule they follow and the board they are on. It never changes."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tesela import arrays, limits, rng
from tesela.errors import InputError, quoted
from tesela.geometry import REGULAR_SHAPES, Board
from tesela.i18n import _
from tesela.life import placing
from tesela.life.bounds import Bounds, Tube, spell_bounds
from tesela.life.placing import Place, checked_place
from tesela.life.rules import Rule, RuleLike, as_rule
from tesela.life.scenes import scene_of
from tesela.life.storage import regions
from tesela.life.storage.grid import Box, Grid, Ints, States, pack
from tesela.life.storage.quadtree import Quadtree
from tesela.life.storage.regions import Points, Region
from tesela.notebook import ShowsItself
from tesela.numbers import checked_share
from tesela.scene import Scene

_TURNS = {"square": 4, "hex": 6, "triangle": 2}  # in a whole circle


@dataclass(frozen=True, eq=False)
class Pattern(ShowsItself):
    """Make one with `Pattern.of`, `load`, `parse` or `soup`.

    >>> blinker = Pattern.of([[1, 1, 1]])
    >>> (blinker | blinker.turned().shifted(1, 0)).array().tolist()
    [[1, 1, 1], [1, 0, 0], [1, 0, 0], [1, 0, 0]]
    """

    region: Region  # on a board, a Grid of the board's size
    rule: Rule
    bounds: Bounds = None
    generation: int = 0
    name: str = ""
    comments: tuple[str, ...] = ()
    # Under a B0 rule the endless background can be live. `region` then holds the dead cells.
    background: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "generation", operator.index(self.generation))  # never NumPy's

    @staticmethod
    def of(
        array: ArrayLike,
        rule: RuleLike | None = None,
        board: Board | None = None,
        at: Place | None = None,
    ) -> "Pattern":
        """An array of states on the unbounded plane, or on a board: at `at`, or else centred."""
        law = as_rule(rule, board.cells if board is not None else None)
        grid = Grid.of(_checked(array, law))
        at = checked_place(at)
        if board is None:
            return Pattern(grid.shifted(*at or (0, 0)), law)
        return Pattern(placing.inserted(grid, (0, 0, grid.rows, grid.cols), board, at), law, board)

    @property
    def board(self) -> Board | None:
        """None on the unbounded plane and on an endless tube."""
        return self.bounds if isinstance(self.bounds, Board) else None

    @property
    def population(self) -> int | None:
        """How many cells are neither dead nor walls; None while the endless background is live."""
        if self.rule.liveness:
            return regions.translated(self.region, self.rule.liveness).population
        return None if self.background else self.region.population

    @property
    def box(self) -> Box | None:
        """(top, left, rows, cols) around the cells that differ from the background, if any do."""
        return self.region.box

    @property
    def full_rule(self) -> str:
        """The rule with its board, as a file's header gives it: B3/S23:T30,20."""
        return self.rule.name + spell_bounds(self.bounds)

    def array(self, box: Box | None = None) -> States:
        """The states of the whole board or, without one, of `self.box`; or of the given box."""
        if box is None and self.board is not None:
            box = 0, 0, self.board.rows, self.board.cols
        box = regions.enclosing(self.box if box is None else placing.checked_box(box))
        limits.BOARD_CELLS.check(box[2] * box[3])
        states = self.region.window(*box)
        return 1 - states if self.background else states

    def live_cells(self) -> NDArray[Any]:
        """A (row, col) for each cell that differs from the background, in reading order."""
        rows, cols, _states = regions.points_of(self.region)
        return np.stack([rows, cols], axis=1) + np.array(regions.corner(self.region))

    def scene(self) -> Scene:
        return scene_of(self)

    def __repr__(self) -> str:
        return f"<Pattern {self.full_rule}, generation {self.generation}, {self.population} cells>"

    # Another board or another rule.

    def placed(self, board: Board | None, at: Place | None = None) -> "Pattern":
        """On another board, at `at` or else centred. None is the unbounded plane."""
        region, own, at = self.region, self.board, checked_place(at)
        if board is None:
            region = region if own is None else placing.lifted(region, own)
            return replace(self, region=_moved_to(region, at) if at else region, bounds=None)
        rule = as_rule(self.rule, board.cells)
        if own is not None and (own.shape, own.size) == (board.shape, board.size) and at is None:
            grid = placing.settled(region, board)
        else:
            lifted = self.placed(None).region if rule.cells == self.rule.cells else region
            grid = placing.laid(lifted, regions.enclosing(lifted.box), board, at)
        if self.background:
            grid = Grid.of(board.unflatten(1 - board.flatten(grid.array())))
        return replace(self, region=grid, rule=rule, bounds=board, background=0)

    def with_rule(self, rule: RuleLike) -> "Pattern":
        """The same cells under another rule."""
        law = as_rule(rule, self.board.cells if self.board is not None else None)
        check_state(regions.highest_state(self.region), law, law.states)
        return replace(self, rule=law)

    # Moving.

    def shifted(self, rows: int, cols: int) -> "Pattern":
        """Moved down and right. On a board it wraps across the seams."""
        return self._with(
            self.region.shifted(*placing.whole_numbers((rows, cols), 2, "rows, cols"))
        )

    def turned(self, times: int = 1) -> "Pattern":
        """Turned clockwise: by quarters on squares, sixths on hexes and halves on triangles."""
        region = self.placed(None).region
        (times,) = placing.whole_numbers((times,), 1, "times")
        for _turn in range(times % _TURNS[self.rule.cells]):
            if self.rule.cells == "hex":
                region = _mapped(region, lambda rows, cols: (cols, cols - rows))
            elif self.rule.cells == "square":
                region = region.transposed().mirrored()
            else:
                region = region.mirrored().transposed().mirrored().transposed().shifted(1, 0)
        return self._in_same_place(region)

    def mirrored(self) -> "Pattern":
        """With left and right swapped."""
        region = self.placed(None).region
        if self.rule.cells == "hex":
            return self._in_same_place(_mapped(region, lambda rows, cols: (rows, rows - cols)))
        return self._in_same_place(region.mirrored())

    def _in_same_place(self, region: Region) -> "Pattern":
        top, left = regions.corner(self.region)
        if self.rule.cells == "triangle":  # an odd move would turn every triangle over
            left += (top + left + sum(regions.corner(region))) % 2
        if self.board is None:
            return self._with(_moved_to(region, (top, left)))
        at = top, min(left, int(self.board.outline.lengths[top]) - 1)
        return replace(self, region=region, bounds=None).placed(self.board, at)

    def _with(self, region: Region) -> "Pattern":
        if self.board is not None:
            region = placing.settled(region, self.board)
        elif isinstance(self.bounds, Tube):
            placing.check_inside(region, self.bounds)
        return replace(self, region=region)

    # Combining and comparing. The result keeps the rule and the board of the first.

    def __or__(self, other: "Pattern") -> "Pattern":
        return self._combined(other, operator.or_)

    def __and__(self, other: "Pattern") -> "Pattern":
        check_state(regions.highest_state(other.region), self.rule, self.rule.states)
        return self._with(regions.masked(self.region, regions.as_quadtree(other.region)))

    def __xor__(self, other: "Pattern") -> "Pattern":
        return self._combined(other, operator.xor)

    def __sub__(self, other: "Pattern") -> "Pattern":
        return self ^ (self & other)

    def _combined(
        self, other: "Pattern", operation: Callable[[Quadtree, Quadtree], Quadtree]
    ) -> "Pattern":
        """`operation` says which cells stay occupied. Where both have one, the second wins."""
        check_state(regions.highest_state(other.region), self.rule, self.rule.states)
        mine, its = regions.as_quadtree(self.region), regions.as_quadtree(other.region)
        occupied = operation(mine, its)
        if self.rule.states == 2:
            return self._with(occupied)
        from_other = occupied & its
        kept = regions.masked(self.region, occupied ^ from_other)
        return self._with(regions.united(kept, regions.masked(other.region, from_other)))

    def __eq__(self, other: object) -> bool:
        """The same cells in the same places, whatever the rule or the generation."""
        return (
            isinstance(other, Pattern)
            and self.background == other.background
            and regions.same_cells(self.region, other.region)
        )

    def __hash__(self) -> int:
        return hash((self.box, self.population))

    def same_shape(self, other: "Pattern") -> bool:
        """Whether the two are equal once shifted."""
        return self.placed(None, (0, 0)) == other.placed(None, (0, 0))


def soup(
    board: Board, density: float = 0.5, *, rule: RuleLike | None = None, seed: int | None = None
) -> Pattern:
    """A board on which each cell is live with this chance; under a table, in any state but 0."""
    density = checked_share(density, "density")
    random, words = rng.stream(seed), np.empty((board.rows, -(-board.cols // 64)), np.uint64)
    for band in np.array_split(words, words.size // 2**16 + 1):
        band[:] = rng.biased_words(random, band.size, density).reshape(band.shape)
    words &= pack(board.mask if board.shape in REGULAR_SHAPES else np.ones((1, board.cols), bool))
    law, grid = as_rule(rule, board.cells), Grid(words[None], board.cols)
    if law.is_from_table and law.states > 2:
        states = grid.array()
        for row in states:
            row *= 1 + (rng.words(random, len(row)) % np.uint64(law.states - 1)).astype(np.uint8)
        grid = Grid.of(states)
    return Pattern(grid, law, board)


def check_state(found: int, rule: Rule | str, states: int) -> None:
    if found >= states:
        message = _("found the state {found}; under {rule} a cell is 0 to {most}.")
        raise InputError(message.format(found=found, rule=quoted(rule), most=states - 1))


def _checked(array: ArrayLike, rule: Rule) -> States:
    try:
        given = arrays.regular(array, "array")
    except InputError:  # the message below says more
        given = np.zeros(0)
    whole = given.dtype.kind != "f" or (np.isfinite(given).all() and (given % 1 == 0).all())
    if given.ndim != 2 or not whole or (given < 0).any():
        message = _("found {found}; a pattern is rows of equal length, of 0 and 1.")
        raise InputError(message.format(found=quoted(array)))
    check_state(int(given.max(initial=0)), rule, rule.states)
    return given.astype(np.uint8, copy=False)


def _moved_to(region: Region, at: Place) -> Region:
    top, left = regions.corner(region)
    return region.shifted(at[0] - top, at[1] - left)


def _mapped(region: Region, move: Callable[[Ints, Ints], tuple[Ints, Ints]]) -> Region:
    rows, cols, states = regions.points_of(region)
    return regions.from_points(Points(*move(rows, cols), states))
