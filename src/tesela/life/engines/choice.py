"""The engines behind one door: each is started on a pattern, advances, and gives its cells back.

| name     | on a board     | on the unbounded plane | its plain twin         |
| plain    | `PlainEngine`  | `SparseEngine`         |                        |
| packed   | `Packed`       | in a `GrowingBoard`    | `FramedEngine`         |
| hashlife |                | `HashLife`             | `PlainHashLifeRunner`  |

Under a rule table, `TableBoard` stands in for `Packed`, and `StateHashLife` for `HashLife`.
"""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from tesela.errors import InputError, one_of
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels.choice import (
    LOADING_SECONDS,
    Compilation,
    has_compiler,
    is_postponed,
    use_compiled,
)
from tesela.life import limits
from tesela.life.bounds import Tube
from tesela.life.engines.first_leaps import LEAST_SECONDS, PlainAtFirst
from tesela.life.engines.framed import FramedEngine
from tesela.life.engines.plain import PlainEngine
from tesela.life.engines.sparse import SparseEngine
from tesela.life.engines.unbounded import BoardEngine, GrowingBoard, HashLifeEngine, TreeEngine
from tesela.life.pattern import Pattern
from tesela.life.rules import Rule
from tesela.life.rules.tables.table_rule import TableRule
from tesela.life.rules.truth_tables import BlockDiagram
from tesela.life.storage import regions
from tesela.life.storage.grid import Grid
from tesela.life.storage.regions import Region
from tesela.life.storage.state_tree import Tree
from tesela.life.storage.tiles import Array
from tesela.limits import BOARD_SIDE

ENGINES = ("plain", "packed", "hashlife")

# How many neighbours the plain engine looks at in a second.
_LOOKS_ON_A_BOARD, _LOOKS_ON_THE_PLANE = 4 * 10**8, 4 * 10**7
_MOST_LOOKS = 10**30  # a larger number may not fit in a float
_MOST_LISTED_CELLS = 2**16  # on a larger board, lists of neighbours are slower than a frame
_LONG_FADING_RUN = 2**16  # generations
_LONG_PLAIN_RUN = 2**13  # generations; HashLife in plain Python needs this many to gain
_MOST_CELLS_TO_TRY = 2**12  # in plain HashLife, before compiling it
_COMPILING_SECONDS = {"plain": 0, "packed": 2, "hashlife": 4}


class Engine(Protocol):
    def advance(self, steps: int) -> None: ...

    def grid(self) -> Region: ...

    @property
    def population(self) -> int: ...


def start_engine(
    name: str, pattern: Pattern, steps: int, jobs: int | None, memory: int | None
) -> Engine:
    """`steps` is a guess at how many generations will be asked for."""
    name = one_of(name, ENGINES, "engine")
    check_background(pattern)
    if name == "hashlife" and not suits_hashlife(pattern):
        message = _(
            "HashLife needs the unbounded plane, and a rule of range 1 on "
            "squares or hexes; leave the engine for Tesela to choose."
        )
        raise InputError(message)
    board, rule = pattern.board, pattern.rule
    seconds = _plain_seconds(pattern, steps)
    if name == "hashlife":
        return _start_hashlife(pattern, seconds, memory)
    compiled = name == "packed" and use_compiled(seconds, _compilation(name, rule), warm=True)
    on_board = partial(_packed, compiled, rule, jobs)
    if board is None:
        return SparseEngine(pattern) if name == "plain" else GrowingBoard(pattern, on_board)
    grid = regions.as_grid(pattern.region, (0, 0, board.rows, board.cols))
    if name == "plain" and rule.radius == 1 and len(board) <= _MOST_LISTED_CELLS:
        return PlainEngine(board, rule, grid)
    return on_board(board, grid)


def _compilation(engine: str, rule: Rule) -> Compilation:
    name = f"life {engine} {type(rule).__name__} {rule.cells} {rule.states > 2}"
    return Compilation(name, _COMPILING_SECONDS[engine])


def _start_hashlife(pattern: Pattern, seconds: float, memory: int | None) -> Engine:
    def start(compiled: bool) -> HashLifeEngine:
        return HashLifeEngine(pattern, partial(_hashlife, compiled, memory))

    compilation = _compilation("hashlife", pattern.rule)
    is_small = pattern.region.population <= _MOST_CELLS_TO_TRY
    if is_postponed(compilation, LEAST_SECONDS if is_small else compilation.seconds):
        return PlainAtFirst(lambda compiled: start(compiled and has_compiler()), compilation)
    return start(use_compiled(seconds, warm=True))


def _packed(compiled: bool, rule: Rule, jobs: int | None, board: Board, grid: Grid) -> BoardEngine:
    if not compiled or rule.is_weighted:
        return FramedEngine(board, rule, grid)
    if isinstance(rule, TableRule):
        from tesela.life.engines.compiled.table_board import TableBoard

        return TableBoard(board, rule, grid)
    from tesela.life.engines.compiled.packed import Packed

    return Packed(board, rule, grid, jobs)


def _hashlife(
    compiled: bool, memory: int | None, tree: Tree, rule: Sequence[Array] | BlockDiagram
) -> TreeEngine:
    if not compiled:
        from tesela.life.engines.hashlife_runner import PlainHashLifeRunner

        return PlainHashLifeRunner(tree, rule, memory)
    from tesela.life.engines.compiled.hashlife.engine import HashLife, StateHashLife

    if isinstance(rule, BlockDiagram):
        return StateHashLife(tree, rule, memory)
    return HashLife(tree, rule, memory)


def suits_hashlife(pattern: Pattern) -> bool:
    rule = pattern.rule
    near = rule.radius == 1 and rule.cells != "triangle" and not rule.is_weighted
    return pattern.bounds is None and near


def choose_engine(pattern: Pattern, steps: int, warm: bool = False) -> str:
    """The engine likely to finish first. Unless one is `warm`, compiled code takes time to load."""
    seconds = _plain_seconds(pattern, steps)
    best = _best_compiled(pattern, steps)
    if best == "hashlife" and steps > _LONG_PLAIN_RUN:
        return best  # with or without a compiler
    if use_compiled(seconds, _compilation(best, pattern.rule), warm=warm):
        return best
    if seconds <= LOADING_SECONDS or pattern.board is not None:
        return "plain"
    return _best_in_plain_python(pattern, steps)


def _best_compiled(pattern: Pattern, steps: int) -> str:
    if pattern.board is not None:
        return "packed"
    if not suits_hashlife(pattern):
        return "packed" if _fits_a_board(pattern) else "plain"
    # HashLife gains from repetition. A young soup has none, and a short run has no time to gain.
    rows, cols = regions.enclosing(pattern.box)[2:]
    young_soup = _is_crowded(pattern) and steps <= 4 * min(rows, cols)
    updates = (rows + steps) * (cols + steps) * steps
    if isinstance(pattern.rule, TableRule):  # its board has a byte for each cell, not a bit
        return "packed" if _fits_a_board(pattern) and updates < 10**7 else "hashlife"
    short = rows * cols <= 2**26 and updates < 2 * 10**10
    if pattern.rule.states > 2:  # Generations seldom repeats itself
        short = steps <= _LONG_FADING_RUN
    return "packed" if _fits_a_board(pattern) and (young_soup or short) else "hashlife"


def _best_in_plain_python(pattern: Pattern, steps: int) -> str:
    """For a large job on the unbounded plane."""
    if suits_hashlife(pattern) and steps > _LONG_PLAIN_RUN:
        return "hashlife"
    neighbours = pattern.region.population * pattern.rule.neighbourhood.size
    if _fits_a_board(pattern) and neighbours > 2**16:
        return "packed"
    listable = _is_within_reach(pattern) and neighbours <= limits.POINTS.most // 16
    return "hashlife" if suits_hashlife(pattern) and not listable else "plain"


def _fits_a_board(pattern: Pattern) -> bool:
    """With its margins, a long thin pattern takes a board many times the size of its box."""
    rows, cols = regions.enclosing(pattern.box)[2:]
    dense = regions.suits_grid(rows + 128, cols + 128, pattern.region.population)
    return dense and max(rows, cols) < BOARD_SIDE.most // 2


def _is_crowded(pattern: Pattern) -> bool:
    rows, cols = regions.enclosing(pattern.box)[2:]
    return 20 * pattern.region.population > rows * cols


def _is_within_reach(pattern: Pattern) -> bool:
    return max(regions.enclosing(pattern.box)[2:]) <= limits.LISTED_REACH.most


def _plain_seconds(pattern: Pattern, steps: int) -> float:
    """A guess at the plain engine's time. The constants stand for the cost of calling NumPy."""
    neighbours = pattern.rule.neighbourhood.size
    if pattern.board is not None:
        looks = (len(pattern.board) * neighbours + 5000) * (steps + 40)
        return min(looks, _MOST_LOOKS) / _LOOKS_ON_A_BOARD
    if not _is_within_reach(pattern):
        return 2 * LOADING_SECONDS  # it cannot run this at all, however few the cells
    cells = pattern.region.population + steps * pattern.rule.radius**2  # a guess at its growth
    looks = (cells * neighbours + 2000) * steps
    return min(looks, _MOST_LOOKS) / _LOOKS_ON_THE_PLANE


def check_background(pattern: Pattern) -> None:
    if pattern.board is None and (pattern.background or pattern.rule.next_background(0)):
        tube = pattern.bounds
        if pattern.rule.states > 2 or (isinstance(tube, Tube) and not tube.glued):
            message = _(
                "this rule brings empty space to life (B0), which with many states or open edges "
                "needs a finite board; give a size."
            )
            raise InputError(message)


class SparseOrPacked(SparseEngine):
    """Keeps a list of the cells, but steps a crowd under a rule of long range on a board."""

    def advance(self, steps: int) -> None:
        if self.rule.radius == 1 or self.population * self.rule.neighbourhood.size < 2**19:
            super().advance(steps)
            return
        pattern = Pattern(self.grid(), self.rule, self.tube, background=self.background)
        packed = start_engine("packed", pattern, steps, jobs=1, memory=None)
        packed.advance(steps)
        self.background = self.rule.background_after(self.background, steps)
        self._list(packed.grid())
