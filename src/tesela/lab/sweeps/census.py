"""A census of soups as a sweep, so that it uses every core or a cluster, and resumes."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from tesela import files, rng
from tesela.errors import FileError
from tesela.i18n import _
from tesela.lab.sweeps import ledger
from tesela.lab.sweeps.running import sweep
from tesela.lab.sweeps.study import Row
from tesela.life.analysis.codes import is_code
from tesela.life.analysis.counting import SoupSearch, checked_soups
from tesela.life.analysis.lattice import fits_tiles
from tesela.life.analysis.tally import AshCensus, Tally
from tesela.life.rules import RuleLike

_SOUPS_IN_A_ROW, _PLAIN_SOUPS_IN_A_ROW = 1000, 20


@dataclass(frozen=True)
class CensusStudy:
    """A job is a run of soups. Its row lists each object as code:count:first soup."""

    search: SoupSearch
    soups: int

    columns: ClassVar[tuple[str, ...]] = ("soups", "unsettled", "unsettled_samples", "objects")
    version: ClassVar[int] = 1
    batch: ClassVar[int] = 1

    @property
    def settings(self) -> object:
        return self.search, self.soups

    @property
    def _firsts(self) -> range:
        size = _SOUPS_IN_A_ROW if fits_tiles(self.search.rule) else _PLAIN_SOUPS_IN_A_ROW
        return range(0, self.soups, size)

    def __len__(self) -> int:
        return len(self._firsts)

    def rows(self, jobs: Sequence[int], seed: int) -> Iterator[Row]:
        for first in (self._firsts[job] for job in jobs):
            numbers = range(first, min(first + self._firsts.step, self.soups))
            tally = self.search.tally(numbers, self.soups)
            counts = tally.commonest_first().items()
            objects = " ".join(f"{code}:{count}:{tally.samples[code]}" for code, count in counts)
            yield tally.soups, tally.unsettled, " ".join(map(str, tally.unsettled_samples)), objects


def _total(path: files.PathLike) -> Tally:
    total = Tally()
    for row in ledger.read_columns(path, CensusStudy.columns):
        try:
            total.include(_read_row(*row))
        except ValueError:
            message = _("a row of this census is damaged; delete the file, and take it again.")
            raise FileError(message, files.name_of(path)) from None
    return total


def _read_row(soups: str, unsettled: str, samples: str, objects: str) -> Tally:
    numbers = list(map(int, samples.split()))
    tally = Tally(int(soups), unsettled=int(unsettled), unsettled_samples=numbers)
    for entry in objects.split():
        code, count, first = entry.split(":")
        if not is_code(code):
            raise ValueError(code)
        tally.found([code], int(count), int(first))
    return tally


def take_census(
    soups: int | None = None,
    *,
    rule: RuleLike | None = None,
    cells: str | None = None,
    prefix: str | None = None,
    symmetry: str = "C1",
    steps: int | None = None,
    seed: int | None = None,
    resume: files.PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> AshCensus:
    """`life.census` on `jobs` processes, or on the Dask `scheduler` at that address.

    The file `resume` keeps what is done, for a later call to finish. Without a `prefix`, one is
    made from `seed`, or from that file's seed, or from a new one.
    """
    count = checked_soups(soups)
    search = SoupSearch.checked(rule, cells, prefix or "", symmetry, steps)
    seed = 0 if prefix is not None else rng.seed_or_new(kept_seed(resume) if seed is None else seed)
    if prefix is None:
        search = replace(search, prefix=f"tesela_{seed}_")
    if trial := search.explosion(count):
        return search.report(trial, explodes=True)
    with ExitStack() as stack:
        path = resume or Path(stack.enter_context(tempfile.TemporaryDirectory()), "census.csv")
        sweep(CensusStudy(search, count), path, seed=seed, jobs=jobs, scheduler=scheduler)
        return search.report(_total(path))


def kept_seed(path: files.PathLike | None) -> int | None:
    """The seed of the census that was begun in this file, if one was."""
    if path is None or not Path(path).exists():
        return None
    with ledger.opened(path, CensusStudy.columns) as book:
        return book.seed()
