"""Gosper's HashLife in its shortest form. `compiled.hashlife` does the same with arrays.

A square of level 0 is a cell. A square of level k has side 2**k, and four quarters.
Equal squares are one object, so whatever is learnt about one is known about them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tesela.life.rules.truth_tables import BlockDiagram


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Square:
    level: int
    population: int
    nw: Any = None
    ne: Any = None
    sw: Any = None
    se: Any = None
    state: int = field(default=0, kw_only=True)  # of a cell


CELLS = tuple(Square(0, min(state, 1), state=state) for state in range(256))

Squares = list[list[Square]]  # rows of squares of one level


class PlainHashLife:
    """A table gives a cell's next state from its 3x3 block, read as a binary number.

    Most rules have one table. Two take turns, and `phase` says whose turn it is. With more than
    two states, a decision diagram takes the table's place.
    """

    def __init__(self, *tables: Sequence[int] | BlockDiagram) -> None:
        self.tables = tables
        self.squares: dict[tuple[Square, ...], Square] = {}
        self.futures: dict[tuple[Square, int, int], Square] = {}

    def join(self, *quarters: Square) -> Square:
        """The one square that has these quarters: nw, ne, sw and se."""
        if quarters not in self.squares:
            population = sum(quarter.population for quarter in quarters)
            self.squares[quarters] = Square(quarters[0].level + 1, population, *quarters)
        return self.squares[quarters]

    def square(self, cells: Any) -> Square:
        """The square for an array whose side is a power of two."""
        if len(cells) == 1:
            return CELLS[int(cells[0, 0])]
        half = len(cells) // 2
        north, south = cells[:half], cells[half:]
        quarters = north[:, :half], north[:, half:], south[:, :half], south[:, half:]
        return self.join(*map(self.square, quarters))

    def future(self, square: Square, power: int, phase: int = 0) -> Square:
        """The middle half of a square after 2**power generations, for power <= level - 2.

        Nothing outside the square can reach its middle in that time.
        """
        if square.population == 0:
            return square.nw
        question = square, power, phase
        if question not in self.futures:
            answer = self.work_out(square, power, phase)
            self.futures[question] = answer
        return self.futures[question]

    def work_out(self, square: Square, power: int, phase: int) -> Square:
        sixteen = opened(opened([[square]]))
        if square.level == 2:
            return self.join(*(self._next_cell(block, phase) for block in _blocks(sixteen, 3)))
        first_power = min(power, square.level - 3)
        nine = []
        for quarters in _blocks(sixteen, 2):
            nine.append(self.future(self.join(*quarters), first_power, phase))
        four = []
        for quarters in _blocks([nine[:3], nine[3:6], nine[6:]], 2):
            part = self.join(*quarters)
            if first_power == power:
                four.append(self.middle(part))
            else:  # the nine went only half the way
                later_phase = (phase + 2**first_power) % len(self.tables)
                four.append(self.future(part, first_power, later_phase))
        return self.join(*four)

    def middle(self, square: Square) -> Square:
        return self.join(square.nw.se, square.ne.sw, square.sw.ne, square.se.nw)

    def _next_cell(self, block: list[Square], phase: int) -> Square:
        table, entry = self.tables[phase], 0
        if isinstance(table, BlockDiagram):
            for place in table.cells:
                entry = table.branches.item(entry + block[place].state)
            return CELLS[entry]
        for cell in block:
            entry = 2 * entry + cell.state
        return CELLS[table[entry]]


def _blocks(grid: Squares, side: int) -> Squares:
    """Each block of side x side entries of a grid. They overlap, and all is in reading order."""
    corners = range(len(grid) - side + 1)
    return [
        [entry for row in grid[top : top + side] for entry in row[left : left + side]]
        for top in corners
        for left in corners
    ]


def opened(grid: Squares) -> Squares:
    """A grid of squares as the grid of their quarters."""
    rows = []
    for row in grid:
        rows.append([quarter for square in row for quarter in (square.nw, square.ne)])
        rows.append([quarter for square in row for quarter in (square.sw, square.se)])
    return rows


def cells_of(square: Square) -> list[list[int]]:
    grid = [[square]]
    for _level in range(square.level):
        grid = opened(grid)
    return [[cell.state for cell in row] for row in grid]
