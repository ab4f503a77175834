"""Two ways to write fast code.

A *compilable* function is plain Python, which small jobs call as it is. `compiled(function)`
gives its machine code.

A *kernel* (`tesela.kernels.jit.kernel`) is only ever compiled. Its module loads LLVM, so it is
imported when a large job arrives, and it has a short twin that the tests hold equal to it.

`choice.use_compiled` decides which form a job takes.

Either may call compilable functions, and `U`, `popcount` and `trailing_zeros` from here.
"""

import functools
import os
import time
from collections.abc import Callable, Iterator
from typing import Any, SupportsInt, TypeVar

import numpy as np
from numpy.typing import NDArray

from tesela import limits, progress
from tesela.numbers import checked_count

Function = TypeVar("Function", bound=Callable[..., Any])

unregistered: list[Callable[..., Any]] = []  # compilable, but Numba has yet to be told


def compilable(function: Function) -> Function:
    """Let compiled code call this function, which stays plain Python."""
    unregistered.append(function)
    return function


@functools.cache
def compiled(function: Function) -> Function:
    from tesela.kernels.jit import kernel

    return kernel(function)


def U(value: SupportsInt) -> int:
    """An unsigned 64-bit word. Wrap each literal that meets one, and each sum that may overflow."""
    return int(value) & 0xFFFF_FFFF_FFFF_FFFF


def popcount(word: SupportsInt) -> int:
    return U(word).bit_count()


def trailing_zeros(word: SupportsInt) -> int:
    """The place of the lowest 1 bit; 64 if there is none."""
    return popcount(~U(word) & (U(word) - 1))


def cores(jobs: int | None) -> int:
    """How many threads or processes to use; None means one per core."""
    if jobs is None:
        affinity = getattr(os, "sched_getaffinity", None)  # honours a container's share
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    count = checked_count(jobs, "jobs")
    limits.JOBS.check(count)
    return count


def aligned(rows: int, words: int) -> NDArray[np.uint64]:
    """Rows of zeros that start on a cache line. Memory is only taken as they are written."""
    size = int(rows) * int(words)
    spare = np.zeros(size + 8, np.uint64)
    bytes_to_line = -spare.ctypes.data % 64
    start = bytes_to_line // 8
    return spare[start : start + size].reshape(rows, words)


def slices(task: str, total: int, first: int = 1) -> Iterator[range]:
    """Cut range(total) into pieces that take about a tenth of a second, reporting progress.

    A running kernel ignores Ctrl-C, so long jobs call theirs once per piece.
    """
    total, first = int(total), int(first)  # NumPy's integers would wrap round
    done, size = 0, first
    while done < total:
        progress.report(task, done, total)
        began = time.perf_counter()
        piece = range(done, min(done + size, total))
        yield piece
        done = piece.stop
        seconds = time.perf_counter() - began
        growth = 0.1 / max(seconds, 0.1 / 8)
        size = max(first, int(size * growth))
