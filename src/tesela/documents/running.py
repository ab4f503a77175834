"""Taking a Life document to any generation, later or earlier."""

from tesela import progress
from tesela.documents import limits
from tesela.documents.life import PatternState
from tesela.errors import InputError
from tesela.i18n import _
from tesela.life import Pattern, Simulation

_CHECKPOINT_GAP = 32  # generations that can be stepped back before the run is made again


class LifeRunner:
    """It keeps an engine and a checkpoint, which only save time."""

    def __init__(self) -> None:
        self._warm: tuple[Pattern, Simulation] | None = None  # an engine, and what it holds
        self._checkpoint: tuple[Pattern, Pattern] | None = None  # an origin, and a later pattern

    def at(self, state: PatternState, generation: int) -> PatternState:
        if generation < state.start.generation:
            message = _("this pattern starts at generation {first:,}; give that or a later one.")
            raise InputError(message.format(first=state.start.generation))
        if state.start.generation < generation < state.edits[0].generation:
            message = _("A run keeps its last {count} changes, so this one is made without any.")
            progress.note(message.format(count=limits.RUN_EDITS.most))
        origin = state.origin_of(generation)
        if generation < state.pattern.generation:
            origin = self._checkpoint_before(origin, generation)
        return state.reached(self._run(origin, generation))

    def _checkpoint_before(self, origin: Pattern, generation: int) -> Pattern:
        """One step back is likely to be followed by more, which then start from nearby."""
        known_origin, checkpoint = self._checkpoint or (None, origin)
        if known_origin is not origin or checkpoint.generation > generation:
            checkpoint = self._run(origin, max(origin.generation, generation - _CHECKPOINT_GAP))
            self._checkpoint = origin, checkpoint
        return checkpoint

    def _run(self, pattern: Pattern, generation: int) -> Pattern:
        if generation == pattern.generation:
            return pattern
        # A job that is stopped leaves its engine part of the way, so only a finished one is kept.
        warm, self._warm = self._warm, None
        simulation = warm[1] if warm and warm[0] is pattern else Simulation(pattern)
        simulation.advance(generation - pattern.generation)
        later = simulation.pattern()
        self._warm = later, simulation
        return later
