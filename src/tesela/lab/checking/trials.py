"""One case, and what the student's code made of it."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from tesela import progress, rng
from tesela.i18n import _
from tesela.lab.exercises import answers
from tesela.lab.exercises.answers import Rows
from tesela.lab.exercises.conventions import Case
from tesela.lab.exercises.exercise import Answer, Exercise, Matrix, TableExercise, Verdict
from tesela.lab.running.processes import Run
from tesela.lab.running.programs import Feed

Kind = Literal[
    "right", "wrong", "crash", "hang", "flood", "limit", "needs-a-look", "imports-tesela"
]
ENDLESS = ("hang", "flood", "limit")  # after one of these, no more cases are tried
NO_RUN = Run("exit", 0, "", "")

_END_OF_INPUT = re.compile(r"EOFError|reading user-input failed|NoSuchElementException")


class Trial(NamedTuple):
    kind: Kind
    case: Case
    run: Run
    verdict: Verdict

    @property
    def answer(self) -> Answer:
        return Answer(self.case, self.verdict, self.run.output, self.run.errors)

    @property
    def was_judged(self) -> bool:
        return self.kind in ("right", "wrong")

    @property
    def wanted_more_input(self) -> bool:
        return bool(self.run.status and _END_OF_INPUT.search(self.run.errors))


Attempt = Callable[[Case], Trial]


class Undecided(Exception):
    """The checker cannot tell. The message says why."""

    def __init__(self, why: str, trial: Trial | None = None) -> None:
        super().__init__(why)
        self.trial = trial


def judged(case: Case, run: Run, verdict: Verdict) -> Trial:
    return Trial("wrong" if verdict.problem else "right", case, run, verdict)


def failed(case: Case, run: Run) -> Trial | None:
    """The trial of a run that did not end well, or else None."""
    if run.ending != "exit":
        return Trial(run.ending, case, run, Verdict([]))
    return Trial("crash", case, run, Verdict([])) if run.status else None


def feed_of(exercise: Exercise, case: Case, layout: Callable[[Case], str] | None = None) -> Feed:
    keyboard = (layout or exercise.keyboard)(case)
    names_the_file = exercise.asks_for_file or exercise.file_name in keyboard.splitlines()
    return Feed(keyboard, exercise.file_name, exercise.text(case), names_the_file)


def of_a_program(exercise: Exercise, case: Case, run: Run) -> Trial:
    failure = failed(case, run)
    if failure and failure.kind != "crash":
        return failure
    # A quiet status of 1 is a usual way to say that there is no path.
    says_no = run.status == 1 and not run.errors.strip() and not exercise.expected(case)
    if failure and not says_no and not failure.wanted_more_input:
        return failure
    verdict = exercise.verdict(case, run.output, run.errors)
    if failure and verdict.problem and not verdict.actual and not says_no:
        return failure  # so it was no last "press Enter"
    return judged(case, run, verdict)


def of_a_program_by_rows(exercise: TableExercise, case: Matrix, runs: Iterable[Run]) -> Trial:
    """Each run was given one row."""
    table: Rows = []
    for run in runs:
        row = answers.table(run.output, 1, case.shape[1])[-1:]
        failure = failed(case, run)
        if failure and not (row and failure.wanted_more_input):
            return failure
        table += row
    return judged(case, run, exercise.judge(case, table))


def settled(exercise: Exercise, trials: list[Trial]) -> list[Trial]:
    """The trials judged again, under the one reading of the handout that suits them best."""
    cases = exercise.settled([trial.answer for trial in trials])
    return [
        of_a_program(exercise, case, trial.run) if case is not trial.case else trial
        for case, trial in zip(cases, trials, strict=True)
    ]


class Cases:
    """The cases of one seed, made once however many submissions and threads ask."""

    def __init__(self, count: int, seed: int) -> None:
        self.count, self.seed = count, seed
        self._made: dict[object, tuple[list[Case], Iterator[Case]]] = {}
        self._lock = threading.Lock()

    def first(self, exercise: Exercise, count: int | None = None) -> list[Case]:
        count = count or self.count
        key = exercise.name, getattr(exercise, "size", None)
        with self._lock:
            if key not in self._made:
                self._made[key] = [], exercise.cases(rng.stream(self.seed))
            made, more = self._made[key]
            if len(made) < count:
                with progress.stage(_("making the cases"), len(made), count):
                    made += islice(more, count - len(made))
            return made[:count]
