"""Trying a program on many cases, and boiling a failure down to one that a student can follow."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from itertools import chain
from typing import NamedTuple

from tesela import files, progress, rng
from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.kernels import cores
from tesela.lab import limits
from tesela.lab.checking.trials import (
    ENDLESS,
    Attempt,
    Cases,
    Trial,
    feed_of,
    of_a_program,
    settled,
)
from tesela.lab.exercises.conventions import Case
from tesela.lab.exercises.exercise import Exercise, Mistake, Symptom, Verdict
from tesela.lab.exercises.registry import as_exercise
from tesela.lab.running.programs import Program
from tesela.numbers import checked_count

CASES = 30

_SHRINK_RUNS = 150
_SHRINK_SECONDS = 6


class CheckResult(NamedTuple):
    cases: int
    correct: int
    failure: Trial | None  # shrunk
    mistake: Mistake | None
    seed: int

    @property
    def passed(self) -> bool:
        return self.failure is None


class Checked(NamedTuple):
    """A result, with what it took to get it."""

    exercise: Exercise
    result: CheckResult
    trials: list[Trial]
    tested: str = ""  # which code it was, where there was a choice

    def what_was_tested(self, handed_in: str) -> str | None:
        """A sentence that names the code, unless it was simply the file `handed_in`."""
        if self.tested in ("", handed_in):
            return None
        return _("Tested: {0}.").format(self.tested)


def check(
    exercise: Exercise | files.PathLike,
    program: Program,
    *,
    cases: int = CASES,
    seed: int | None = None,
    jobs: int | None = None,
) -> CheckResult:
    """Run a program on generated cases. After a hang or endless output the rest are not tried."""
    if not isinstance(program, Program):
        message = _('found {0} for the program; give one such as Program(["python", "slide.py"]).')
        raise InputError(message.format(quoted(program)))
    return check_command(as_exercise(exercise), program, planned(cases, seed), jobs).result


def planned(cases: int, seed: int | None) -> Cases:
    limits.CASES.check(checked_count(cases, "cases"))
    return Cases(cases, rng.seed_or_new(seed))


def check_command(
    exercise: Exercise,
    program: Program,
    cases: Cases,
    jobs: int | None,
    stop: threading.Event | None = None,
) -> Checked:
    if not program.command:
        raise InputError(_("give the program after two dashes, as in: -- python slide.py"))
    with progress.stage(_("running cases"), 0, cases.count):
        generated = cases.first(exercise)
    attempt = partial(_attempt, exercise, program, stop)
    if stop:  # one of a class, whose submissions already share the cores out
        trials = in_turn(attempt, generated)
    else:
        trials = _side_by_side(exercise, program, generated, cores(jobs))
    return outcome(exercise, attempt, trials, cases, program.timeout)


def _attempt(
    exercise: Exercise, program: Program, stop: threading.Event | None, case: Case
) -> Trial:
    return of_a_program(exercise, case, program.feed(feed_of(exercise, case), stop))


def in_turn(attempt: Attempt, cases: list[Case]) -> list[Trial]:
    trials: list[Trial] = []
    for case in cases:
        progress.report(_("running cases"), len(trials), len(cases))
        trials.append(attempt(case))
        if trials[-1].kind in ENDLESS:
            break
    return trials


def _side_by_side(
    exercise: Exercise, program: Program, cases: list[Case], jobs: int
) -> list[Trial]:
    stop, pool = threading.Event(), ThreadPoolExecutor(jobs)
    try:
        # Each thread gets a copy of the context, which holds the language.
        futures = [
            pool.submit(copy_context().run, _attempt, exercise, program, stop, case)
            for case in cases
        ]
        return in_turn(lambda future: future.result(), futures)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def outcome(
    exercise: Exercise, attempt: Attempt, trials: list[Trial], cases: Cases, timeout: float
) -> Checked:
    trials = settled(exercise, trials)
    failures = [trial for trial in trials if trial.kind != "right"]
    result = CheckResult(cases.count, len(trials) - len(failures), None, None, cases.seed)
    answers = [trial.answer for trial in trials if trial.was_judged]
    doubt = exercise.doubt(answers) if len(answers) == len(trials) else None
    if doubt:
        result = result._replace(failure=undecided(trials[0], doubt))
    elif failures:
        symptom = exercise.diagnosis(answers)
        first = next(one for one in failures if not symptom or one.kind == "wrong")
        smallest = _shrunk(exercise, attempt, first, symptom, timeout)
        result = result._replace(failure=smallest, mistake=symptom and symptom.mistake)
    return Checked(exercise, result, trials)


def undecided(trial: Trial, why: str) -> Trial:
    return trial._replace(kind="needs-a-look", verdict=Verdict([], why))


def _shrunk(
    exercise: Exercise, attempt: Attempt, worst: Trial, symptom: Symptom | None, timeout: float
) -> Trial:
    """Take any simpler case that fails in the same way, until there is none."""
    if worst.kind == "limit":  # the case is seldom the cause, and each try costs the machine
        return worst
    tried = {exercise.text(worst.case)}
    deadline = time.monotonic() + _SHRINK_SECONDS - timeout * (worst.kind == "hang")
    candidates = chain(exercise.narrowed(worst.answer), exercise.simpler(worst.case))
    while (case := next(candidates, None)) is not None:
        if len(tried) > _SHRINK_RUNS or time.monotonic() > deadline:
            break
        if exercise.text(case) in tried:
            continue
        tried.add(exercise.text(case))
        with progress.stage(_("shrinking the failed case"), len(tried), None):
            trial = attempt(case)
        is_alike = trial.kind == worst.kind and (not symptom or symptom.fits(trial.answer))
        if is_alike and trial.case is case:  # a script may fail on a later generation
            worst, candidates = trial, chain(exercise.simpler(case))
    return worst
