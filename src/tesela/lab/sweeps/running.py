"""Running a study into a CSV, from the start or from where it was stopped."""

import hashlib
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import tesela
from tesela import files, progress, rng
from tesela.errors import TeselaError
from tesela.i18n import _
from tesela.kernels import cores
from tesela.lab import limits
from tesela.lab.sweeps import ledger, workers
from tesela.lab.sweeps.study import Study
from tesela.numbers import checked_count
from tesela.tables import csv_text


class Swept(NamedTuple):
    rows: int  # in the file
    added: int  # by this run
    seed: int


def sweep(
    study: Study,
    path: files.PathLike,
    *,
    seed: int | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Swept:
    """Write a row for each job of a study, or for a sample of `limit` of them.

    A file that holds part of this sweep is completed, and gives its seed if `seed` is None.
    The work goes to `jobs` processes, or to the Dask `scheduler` at that address.
    """
    limit = None if limit is None else checked_count(limit, "limit")
    limits.ROWS.check(len(study))
    count, processes = min(limit or len(study), len(study)), cores(jobs)
    given = None if seed is None else rng.seed_or_new(seed)
    with ledger.opened(path, study.columns) as book:
        seed = rng.seed_or_new(book.seed() if given is None else given)
        stamp = _stamp(study, count)
        missing = book.resume(sample(len(study), count, seed), seed, stamp)
        added = int(missing.sum())
        if added:
            local = workers.local(min(processes, -(-added // study.batch)))
            with local if scheduler is None else workers.cluster(scheduler) as mapper:
                work = partial(_work, study, seed, stamp, tesela.__version__)
                _record(mapper(work, _batches(missing, study.batch)), book, count - added, count)
    return Swept(count, added, seed)


def sample(total: int, count: int, seed: int) -> NDArray[np.bool_]:
    """Which of the jobs to do: `count` of them, all choices equally likely (Floyd's method).

    >>> int(sample(100, 7, seed=1).sum())
    7
    """
    if count == total:
        return np.ones(total, bool)
    chosen, random = np.zeros(total, bool), rng.stream(rng.derive(seed, total))
    for last in range(total - count, total):
        pick = rng.below(random, last + 1)
        chosen[last if chosen[pick] else pick] = True
    return chosen


def _stamp(study: Study, count: int) -> str:
    """The settings in a few letters. The first keeps a spreadsheet from reading a number."""
    spelled = repr((study.settings, study.version, count))
    return "s" + hashlib.sha256(spelled.encode()).hexdigest()[:9]


def _batches(missing: NDArray[np.bool_], size: int) -> Iterator[NDArray[np.int64]]:
    stretch = 2**22  # listing every job at once could take half a gigabyte
    waiting = np.empty(0, np.int64)
    for start in range(0, len(missing), stretch):
        waiting = np.append(waiting, start + np.flatnonzero(missing[start : start + stretch]))
        while len(waiting) >= size:
            yield waiting[:size]
            waiting = waiting[size:]
    if len(waiting):
        yield waiting


def _work(
    study: Study, seed: int, stamp: str, version: str, batch: NDArray[np.int64]
) -> tuple[int, bytes]:
    """In a worker: how many rows this batch makes, and their text."""
    if version != tesela.__version__:
        message = _("a worker has Tesela {0} and this is {1}; install the same on both.")
        raise TeselaError(message.format(tesela.__version__, version))
    jobs = batch.tolist()
    rows = zip(jobs, study.rows(jobs, seed), strict=True)
    return len(jobs), csv_text((job, *row, seed, stamp) for job, row in rows).encode()


def _record(
    results: Iterator[tuple[int, bytes]], book: ledger.Ledger, done: int, total: int
) -> None:
    while done < total:
        with progress.stage(_("sweeping"), done, total):
            count, text = next(results)
        book.append(text)
        done += count
