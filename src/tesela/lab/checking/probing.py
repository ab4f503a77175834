"""Trying each candidate on a few cases, to see whether it is an attempt at the exercise."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from tesela.lab.checking.candidates import Candidate, Code
from tesela.lab.checking.marking import in_turn
from tesela.lab.checking.trials import ENDLESS, Cases, Trial, settled
from tesela.lab.exercises.conventions import Case, Naming
from tesela.lab.exercises.exercise import Exercise, Symptom
from tesela.lab.running.outlines import short_name

_PROBES = 3
_NEAR = 0.6  # in `Exercise.likeness`; doing nothing to a board scores about 0.3


class Probed:
    """A candidate, and how it did on the first few cases."""

    def __init__(self, candidate: Candidate, cases: Cases) -> None:
        self.candidate, self.cases = candidate, cases
        self.exercise = exercise = candidate.exercise
        trials: list[Trial] = []
        for case in _probes(exercise, cases):
            trials.append(candidate.attempt(case))
            if trials[-1].kind in ENDLESS or sum(not one.was_judged for one in trials) > 1:
                break
        self.trials = settled(exercise, trials)
        self.answers = [one.answer for one in self.trials if one.was_judged and one.verdict.actual]
        if candidate.caller and candidate.caller.is_mute:
            self.answers = []
        self.is_right = all(trial.kind == "right" for trial in self.trials)

    @cached_property
    def symptoms(self) -> list[Symptom]:
        return self.exercise.fitting([one.answer for one in self.trials if one.was_judged])

    @cached_property
    def likeness(self) -> float:
        return sum(map(self.exercise.likeness, self.answers)) / max(len(self.answers), 1)

    @property
    def is_program(self) -> bool:
        return self.candidate.function is None

    @property
    def ignores_the_case(self) -> bool:
        said = {(one.run.output, one.run.errors, str(one.verdict.actual)) for one in self.trials}
        return len(said) == 1 < len(self.trials) and self.trials[0].was_judged

    @cached_property
    def does_more(self) -> bool:
        wrong = [answer for answer in self.answers if answer.verdict.problem]
        return bool(wrong) and all(map(self.exercise.does_more, wrong))

    @property
    def does_another_job(self) -> bool:
        return any(symptom.kind == "another job" for symptom in self.symptoms)

    @property
    def may_be_a_helper(self) -> bool:
        return self.does_another_job or any(one.kind == "part of the job" for one in self.symptoms)

    @cached_property
    def is_evident(self) -> bool:
        """Whether its answers alone show that it is an attempt at the exercise."""
        if self.is_right:
            return True
        if self.candidate.naming == Naming.GUESSED:
            return False
        if self.does_more or self.ignores_the_case:
            return False
        if self.candidate.script and self.candidate.script.draws_something_else:
            return False
        if self.may_be_a_helper:  # a game loop may only have shown the board, or printed it
            is_loop = self.candidate.script or self.trials[0].wanted_more_input
            return self.is_program and not is_loop
        return bool(self.symptoms) or self.likeness >= _NEAR

    @property
    def is_serious(self) -> bool:
        naming = self.candidate.naming
        if self.is_evident or self.does_more or naming < Naming.HINTED:
            return self.is_evident
        if self.trials[-1].kind == "hang":
            return True
        return bool(self.answers) and (naming == Naming.NAMED or not self.may_be_a_helper)

    @property
    def merit(self) -> tuple[object, ...]:
        evident_scope = self.is_evident * self.candidate.scope
        finished = sum(trial.was_judged for trial in self.trials)
        has_symptom = self.is_evident and bool(self.symptoms)
        return (
            evident_scope,
            self.is_right,
            self.is_serious,
            has_symptom,
            self.likeness * len(self.answers),
            finished,
        )

    @cached_property
    def passes(self) -> bool:
        """Whether it gets every case right, and not only the probes."""
        if not self.is_right:
            return False
        cases = filter(self.exercise.covers, self.cases.first(self.exercise))
        trials = settled(self.exercise, in_turn(self.candidate.attempt, list(cases)))
        return all(trial.kind == "right" for trial in trials)

    def calls(self, other: "Probed") -> bool:
        name = other.candidate.function
        is_itself = self.candidate.piece == other.candidate.piece
        return name is not None and not is_itself and short_name(name) in self.candidate.uses


def _probes(exercise: Exercise, cases: Cases) -> list[Case]:
    """An empty answer is too easy to give by chance, so those come last."""
    early = filter(exercise.covers, cases.first(exercise, (_PROBES + 1) * len(exercise.parts())))
    return sorted(early, key=lambda case: not any(map(any, exercise.expected(case))))[:_PROBES]


def probe(exercise: Exercise, code: Code, cases: Cases) -> list[Probed]:
    """The best way to run each piece of the code."""
    found = list(best_ways(_ways_as_set(exercise, code), cases))
    is_clear = any(one.is_evident and len(one.answers) == _PROBES for one in found)
    if not is_clear:
        found += best_ways(_ways_at_own_sizes(exercise, code), cases)
    best: dict[object, Probed] = {}
    for one in sorted(found, key=lambda one: one.merit, reverse=True):
        best.setdefault(one.candidate.piece, one)
    return list(best.values())


def _ways_as_set(exercise: Exercise, code: Code) -> Iterator[Iterable[Candidate]]:
    for source in code.mains:
        if code.reads(source):
            yield code.programs(exercise, source)
        if code.shared.ask_file or code.shared.words:
            continue
        yield code.scripts(exercise, source)
        for function in source.functions:
            yield code.functions(exercise, source, function)


def _ways_at_own_sizes(exercise: Exercise, code: Code) -> Iterator[Iterable[Candidate]]:
    for source in code.mains:
        sizes = list(code.resized(exercise, source))
        if code.reads(source):
            yield (one for sized in sizes for one in islice(code.programs(sized, source), 1))
        for function in source.functions:
            yield (one for sized in sizes for one in code.functions(sized, source, function))


def best_ways(pieces: Iterable[Iterable[Candidate]], cases: Cases) -> Iterator[Probed]:
    for ways in pieces:
        tried: list[Probed] = []
        for candidate in ways:
            tried.append(Probed(candidate, cases))
            if tried[-1].is_right or tried[-1].trials[-1].kind in ("hang", "limit"):
                break
        if tried:
            yield max(tried, key=lambda one: one.merit)
