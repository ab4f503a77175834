"""The one place that chooses between a job's plain form and its compiled twin.

A job guesses how long its plain form would take, and asks:

    if use_compiled(cells * SECONDS_PER_CELL):
        from tesela.maze.solvers import compiled

Both forms give the same answer, so a poor guess only costs time.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from tesela import progress
from tesela.errors import MissingExtraError
from tesela.i18n import _

LOADING_SECONDS = 0.25  # plain Python can spend this long before compiled code would have loaded
SLOW_SECONDS = 5.0
KNOWN_NUMBAS = tuple(f"0.{minor}." for minor in range(61, 69))  # how their versions start

_forced: ContextVar[bool | None] = ContextVar("compiled", default=None)


def use_compiled(plain_seconds: float, *, warm: bool = False) -> bool:
    """Whether to take the compiled form. A `warm` job has its kernels loaded already."""
    forced = _forced.get()
    if forced is not None:
        return forced
    if plain_seconds <= LOADING_SECONDS and not warm:
        return False
    if has_compiler():
        return True
    if not progress.foreseen(plain_seconds) and plain_seconds > SLOW_SECONDS:
        _note_slowness()
    return False


def require_compiler() -> None:
    """For a job that has no plain form."""
    if has_compiler():
        return
    if sys.modules.get("numba"):
        raise MissingExtraError(_unusable())
    raise MissingExtraError(_("this job needs Numba; install it with: pip install numba"))


@cache
def has_compiler() -> bool:
    """Whether Numba is there, and works. The cache remembers that it did, to spare importing it."""
    try:
        from tesela.kernels.cache import any_processor_entry

        verdict = any_processor_entry("numba")
        if verdict.read() is None:
            if not _numba_works():
                return False
            verdict.write(b"works")
    except Exception:  # a missing library, a changed name and a failed compilation all differ
        return False
    return True


def _numba_works() -> bool:
    """One whose internals we do not know is tried out. This may raise instead."""
    import numba

    import tesela.kernels.compiler  # noqa: F401

    if numba.__version__.startswith(KNOWN_NUMBAS):
        return True
    from tesela.kernels.trial import passes

    return passes()


@contextmanager
def forcing(*, compiled: bool) -> Iterator[None]:
    """Take one form inside the block, whatever the size of the job, to compare the two."""
    token = _forced.set(compiled)
    try:
        yield
    finally:
        _forced.reset(token)


@cache  # once is enough
def _note_slowness() -> None:
    if sys.modules.get("numba"):
        progress.note(_unusable() + " " + _("This job runs in plain Python and will be slow."))
        return
    progress.note(_("Numba is not installed, so this job runs in plain Python and will be slow."))


def _unusable() -> str:
    message = _('this Numba does not work with Tesela; run: pip install "numba=={version}*".')
    return message.format(version=KNOWN_NUMBAS[-1])
