"""When to compile a job's kernels for the first time.

Compiling takes seconds, so a job that plain Python would finish sooner stays plain. The time that
such jobs take is added up in the cache, and once it has reached what compiling costs, the next
job compiles. In all, a user waits at most twice as long as if they had known the future: this is
the answer to the *ski rental problem*.
"""

import os
import time
from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple


class Compilation(NamedTuple):
    """The kernels of one kind of job, and about how long they take to compile."""

    name: str
    seconds: float


class PlainTime:
    """The seconds that one kind of job has spent in plain Python, for want of its kernels."""

    def __init__(self, name: str) -> None:
        from tesela.kernels.cache import any_processor_entry

        installed = str(Path(__file__).stat().st_mtime)  # an upgrade has to compile again
        self._entry = any_processor_entry("plain-time", name, installed.encode())
        self._in_earlier_processes = float(self._entry.read() or 0)
        self._guessed = 0.0
        self._began = time.monotonic()

    @property
    def seconds(self) -> float:
        # One job may ask many times, so its guesses count for no more than the time gone by.
        in_this_process = min(self._guessed, time.monotonic() - self._began)
        return self._in_earlier_processes + in_this_process

    def add(self, seconds: float) -> None:
        if not self._guessed:
            self._store(self._in_earlier_processes + seconds)
        self._guessed += seconds

    def end(self) -> None:
        """The kernels are about to be compiled, so no job need wait again."""
        if self._in_earlier_processes != inf:
            self._in_earlier_processes = inf
            self._store(inf)

    def _store(self, seconds: float) -> None:
        self._entry.write(str(seconds).encode())


def stays_plain(compilation: Compilation, plain_seconds: float) -> bool:
    """Whether compiling has yet to pay, counting this job."""
    spent = _plain_time(compilation.name)
    if spent is None:
        return False
    has_paid = spent.seconds + plain_seconds >= compilation.seconds
    if has_paid or os.environ.get("TESELA_COMPILE_AT_ONCE"):
        spent.end()
        return False
    spent.add(plain_seconds)
    return True


@cache
def _plain_time(name: str) -> PlainTime | None:
    try:
        return PlainTime(name)
    except (ImportError, OSError):  # without Numba there is nothing to wait for
        return None
