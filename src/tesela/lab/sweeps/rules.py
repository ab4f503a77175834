"""What one soup does under every birth and survival rule of a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

import numpy as np

from tesela.geometry import Board
from tesela.i18n import N_
from tesela.lab import limits
from tesela.lab.sweeps import soups
from tesela.lab.sweeps.study import Row, board_name, kept
from tesela.life.pattern import soup
from tesela.life.rules.notation import from_counts
from tesela.numbers import checked_count, checked_share

FATES = DIES, FREEZES, OSCILLATES, CHAOTIC = (
    N_("dies"),
    N_("freezes"),
    N_("oscillates"),
    N_("chaotic"),
)


@dataclass(frozen=True)
class RuleStudy:
    """Job number j is the rule with births j >> `counts` and survivals in the bits below.

    Every rule gets the same soup, so any difference between two rows is the rules' doing.
    """

    board: Board = field(default_factory=lambda: Board(64, surface="torus"))
    steps: int = 256
    density: float = 0.5

    columns: ClassVar[tuple[str, ...]] = (
        "rule",
        "fate",
        "period",
        "density",
        "activity",
        "board",
        "steps",
    )
    version: ClassVar[int] = 1

    def __post_init__(self) -> None:
        limits.SOUP_CELLS.check(len(self.board))
        limits.SOUP_STEPS.check(checked_count(self.steps, "steps", 0))
        checked_share(self.density, "density")

    @property
    def counts(self) -> int:
        """How many different numbers of live neighbours a cell can have."""
        return len(self.board.tiling.touching[0]) + 1

    @property
    def settings(self) -> object:
        return self.board, int(self.steps), float(self.density)

    def __len__(self) -> int:
        return 1 << 2 * self.counts

    @property
    def batch(self) -> int:
        """Work for a tenth of a second or so, in whole vectors."""
        vectors = 2**23 // (len(self.board) * (self.steps + 60))
        return soups.RULES_AT_ONCE * max(1, min(vectors, 8))

    def rows(self, jobs: Sequence[int], seed: int) -> Iterator[Row]:
        board, cells = kept(self.board), len(self.board)
        alive = board.flatten(soup(board, self.density, seed=seed).array())
        halves, settings = _halves(board.cells, self.counts), (board_name(board), self.steps)
        for start in range(0, len(jobs), soups.RULES_AT_ONCE):
            numbers = np.array(jobs[start : start + soups.RULES_AT_ONCE])
            births, survivals = np.divmod(numbers, 1 << self.counts)
            found = soups.outcomes(alive, board, births, survivals, self.steps)
            columns = (column.tolist() for column in (births, survivals, *found))
            for birth, survival, population, changed, period in zip(*columns, strict=True):
                rule, fate = f"{halves[birth][0]}/{halves[survival][1]}", _fate(population, period)
                shares = round(population / cells, 6), round(changed / cells, 6)
                yield rule, fate, period or None, *shares, *settings


def _fate(population: int, period: int) -> str:
    if period == 1:
        return FREEZES if population else DIES
    return OSCILLATES if period else CHAOTIC


@cache
def _halves(cells: str, counts: int) -> list[list[str]]:
    """For each set of counts, how it is spelled as a rule's births and as its survivals."""
    sets = ([n for n in range(counts) if mask >> n & 1] for mask in range(1 << counts))
    return [from_counts(chosen, chosen, cells).name.split("/") for chosen in sets]
