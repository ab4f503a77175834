"""HashLife before its kernels have ever been compiled.

Nobody can tell how long HashLife will take: plain Python runs a gun for a billion generations in
a fraction of the time that compiling needs. So the plain form is tried, and given up once it has
taken that long.
"""

from collections.abc import Callable

from tesela import progress
from tesela.errors import LimitError
from tesela.kernels.choice import Compilation, is_postponed
from tesela.life.engines.unbounded import HashLifeEngine
from tesela.life.storage.regions import Region

LEAST_SECONDS = 0.3  # that plain HashLife is expected to take, at any point


class _CompilingPaysError(Exception):
    """Stops the plain form in the middle of a leap."""


class PlainAtFirst:
    """`start(compiled)` gives an engine at the first generation."""

    def __init__(self, start: Callable[[bool], HashLifeEngine], compilation: Compilation) -> None:
        self._start, self._compilation = start, compilation
        self._engine = start(False)
        self._is_plain = True
        self._steps = 0

    def advance(self, steps: int) -> None:
        self._steps += steps
        if not self._is_plain:
            self._engine.advance(steps)
            return
        try:
            with progress.checking(self._stop_if_compiling_pays):
                self._engine.advance(steps)
        except (_CompilingPaysError, LimitError):  # the compiled form has wider limits
            self._engine = self._start(True)
            self._is_plain = False
            self._engine.advance(self._steps)

    def _stop_if_compiling_pays(self) -> None:
        if not is_postponed(self._compilation, LEAST_SECONDS):
            raise _CompilingPaysError

    def grid(self) -> Region:
        return self._engine.grid()

    @property
    def population(self) -> int:
        return self._engine.population
