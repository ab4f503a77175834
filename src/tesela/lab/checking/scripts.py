"""Trying Life's class script, which makes its own board, draws each generation and never ends.

The case replaces the script's board as its loop starts. Two generations are judged, since what is
not reset between them shows only in the second.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np

from tesela.i18n import _
from tesela.lab.checking.trials import Trial, failed, judged
from tesela.lab.exercises.answers import Rows
from tesela.lab.exercises.exercise import Matrix, as_rows
from tesela.lab.exercises.life import LifeExercise
from tesela.lab.running.harness import Reply
from tesela.lab.running.octave import OctaveHarness
from tesela.lab.running.outlines import PRINTING, SHOWING, Loop, SourceOutline, reached, short_name
from tesela.lab.running.python import PythonHarness

_GENERATIONS = 2
_TURNS = (np.asarray, np.transpose, np.flipud)

Watch = Callable[[dict[str, Any]], Reply]


class FrameView(NamedTuple):
    """How a script's frames show its board."""

    turn: Callable[[Any], Any]
    live: float  # the value drawn for a live cell
    is_late: bool  # it draws after the step, so the first frame is the next generation


def main_loops(source: SourceOutline, sources: list[SourceOutline]) -> Iterator[Loop]:
    """Those that the file runs and that draw or wait. Outside functions, printing will do."""
    runs = reached(source.mentions, sources)
    for loop in source.loops:
        shows = SHOWING if loop.function else SHOWING | PRINTING
        is_run = loop.function is None or short_name(loop.function) in runs
        if is_run and shows & reached(loop.mentions, sources):
            yield loop


def scripts(
    exercise: LifeExercise,
    harness: PythonHarness | OctaveHarness,
    source: SourceOutline,
    loop: Loop,
    timeout: float,
) -> Iterator["LifeScript"]:
    """Its smallest board may be the board itself, or the board inside a margin."""
    watch = partial(harness.watch, source, loop, timeout=timeout)
    sizes = watch(_plan([], [], 1, 1)).values.get("sizes")
    rows, cols = min(sizes) if sizes else (0, 0)
    for margin in (0, 2):
        if resized := exercise.resized((rows - margin, cols - margin)):
            yield LifeScript(resized, watch, least=_GENERATIONS if margin else 1)


class LifeScript:
    def __init__(self, exercise: LifeExercise, watch: Watch, least: int) -> None:
        self.exercise, self.watch = exercise, watch
        self.least = least  # generations that it must show; any rule gets one right in a margin
        self.draws_something_else = False

    @property
    def draws(self) -> bool:
        return bool(self._view)

    def attempt(self, case: Matrix) -> Trial:
        view = self._view
        turns = _GENERATIONS + 1 + bool(view)
        frames = _GENERATIONS + 1 - view.is_late if view else turns
        run, values = self._run(case, turns, frames)
        if failure := failed(case, run):
            return failure
        states = _inside(values.get("frames" if view else "boards", []), case)
        if view:
            states = [case] * view.is_late + [_seen(frame, view) for frame in states]
        if len(states) <= self.least:
            return judged(case, run, self.exercise.judge(case, self._ending(case)))
        first, *later = (
            judged(before, run, self.exercise.judge(before, as_rows(after)))
            for before, after in pairwise([case, *states[1:]])
        )
        if first.kind == "right" and later and later[0].verdict.problem:
            problem = _("in its second generation, {0}").format(later[0].verdict.problem)
            return later[0]._replace(verdict=later[0].verdict._replace(problem=problem))
        return first

    def _ending(self, case: Matrix) -> Rows:
        """A script may rightly stop once the board dies or stays still."""
        after = self.exercise.solve(case)
        has_settled = not after.any() or (after == case).all()
        return as_rows(after) if has_settled else []

    def _run(self, case: Matrix, turns: int, frames: int) -> Reply:
        return self.watch(
            _plan(case.tolist(), self.exercise.with_margin(case).tolist(), turns, frames)
        )

    @cached_property
    def _view(self) -> FrameView | None:
        """None if its frames do not follow its board. Then the board's variable is read instead."""
        rows, cols = self.exercise.board_for(0).size
        case = (np.add.outer(np.arange(rows) ** 2, np.arange(cols) ** 3) % 7 < 3).astype(np.int64)
        values = self._run(case, _GENERATIONS + 1, _GENERATIONS + 1).values
        boards, frames = (_inside(values.get(name, []), case) for name in ("boards", "frames"))
        if not frames or len(frames) < len(boards) - 1:
            return None
        for is_late, turn, live in product((False, True), _TURNS, np.unique(frames[0])):
            view = FrameView(turn, live, is_late)
            if is_late and np.array_equal(_seen(frames[0], view), self.exercise.solve(case)):
                return view  # whichever of its variables holds the board
            pairs = list(zip(frames, boards[is_late:], strict=False))
            if pairs and all(np.array_equal(_seen(frame, view), board) for frame, board in pairs):
                return view
        self.draws_something_else = True
        return None


def _plan(board: list[Any], with_margin: list[Any], turns: int, frames: int) -> dict[str, Any]:
    """The script is stopped at the start of this turn, or once it has drawn this many frames."""
    return {"board": board, "with_margin": with_margin, "turns": turns, "frames": frames}


def _inside(tables: list[Any], case: Matrix) -> list[Matrix]:
    """The tables without their margins, up to the first that is not of the board's size."""
    found = []
    for table in tables:
        try:
            array = np.array(table, float)
        except (ValueError, TypeError):
            break
        if sorted(array.shape) == sorted(np.add(case.shape, 2)):
            array = array[1:-1, 1:-1]
        if sorted(array.shape) != sorted(case.shape) or not np.isfinite(array).all():
            break
        found.append(array.astype(np.int64) if (array % 1 == 0).all() else array)
    return found


def _seen(frame: Matrix, view: FrameView) -> Matrix:
    return (view.turn(frame) == view.live).astype(np.int64)
