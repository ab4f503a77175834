"""A teacher's own exercise: one file with a reference solution and a way to make cases."""

import copy
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import isfinite
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from tesela import files, rng, usercode
from tesela.errors import FileError, InputError, blaming, quoted
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.exercises.answers import Rows
from tesela.lab.exercises.conventions import Convention, Naming, Signature, as_lines, words_in
from tesela.lab.exercises.exercise import (
    Exercise,
    Matrix,
    Mistake,
    Panel,
    Symptom,
    TableExercise,
    as_if,
    as_rows,
)
from tesela.lab.exercises.rubrics import POINTS, STATUSES, Rubric

Arguments = tuple[Any, ...]  # of the solution: each a number, a list, a table or a text

_SETTINGS = ("EXERCISE", "OPTIONS", "POINTS", "RUBRIC", "EXAMPLES", "MISTAKES", "NAME")


def load_exercise(path: files.PathLike, built_in: Callable[..., Exercise]) -> Exercise:
    """Run the teacher's file. One that names an EXERCISE of ours only sets options and points."""
    source = usercode.SourceFile(files.name_of(path), files.read_text(path))
    settings = _settings(source)
    with blaming(source.path):
        if "EXERCISE" in settings:
            exercise = built_in(settings["EXERCISE"], **_typed(settings, "OPTIONS", dict))
        else:
            exercise = TeachersExercise(source, settings)
        exercise.rubric = _rubric(settings, exercise)
    return exercise


class TeachersExercise(TableExercise):
    """A program gets each argument in turn: a number or a list on a line, a table by rows."""

    file_name = "case.txt"

    def __init__(self, source: usercode.SourceFile, settings: Mapping[str, Any]) -> None:
        self.name = Path(source.path).stem
        self.solution, self.make_case = source.function("solution"), source.function("case")
        self.function_name = _typed(settings, "NAME", str) or self.name
        self.examples = _typed(settings, "EXAMPLES", list)
        self.models = _typed(settings, "MISTAKES", list)
        if not all(map(callable, self.models)):
            raise InputError(_("MISTAKES is a list of functions, each a wrong solution."))
        first = next(self.cases(rng.stream(0)))
        self.arity = len(first)
        self.dimensions = _answer(self.solution, first).ndim

    def cases(self, random: rng.Stream) -> Iterator[Arguments]:
        yield from map(self._as_arguments, self.examples)
        while True:
            seed = int(rng.word(random))
            with usercode.seeded_random(seed):
                case = self.make_case(Random(seed))
            yield self._as_arguments(case)

    def _as_arguments(self, case: Any) -> Arguments:
        arguments = case if isinstance(case, tuple) else (case,)
        return tuple(
            one if isinstance(one, str) else _numbers(one, self.make_case, kept=True).tolist()
            for one in arguments
        )

    def solve(self, case: Arguments) -> Matrix:
        return _as_table(_answer(self.solution, case))

    def tolerance(self, right: Matrix) -> float:
        """Programs round what they print, often to two decimals."""
        largest = float(np.abs(right).max(initial=0))
        return max(largest / 10**4, min(0.00501, largest / 50)) if right.dtype.kind == "f" else 0

    def text(self, case: Arguments) -> str:
        return as_lines(line for argument in case for line in np.atleast_2d(argument).tolist())

    def given(self, case: Arguments) -> Panel:
        rows: Rows = [row for argument in case for row in as_rows(np.atleast_2d(argument))]
        return Panel(_("Input"), rows)

    def simpler(self, case: Arguments) -> Iterator[Arguments]:
        """Only the teacher knows which cases are valid, so none is made up."""
        return iter(())

    def symptoms(self) -> Iterator[Symptom]:
        for model in map(usercode.adopt, self.models):
            name = "-".join(words_in(model.name))
            advice = " ".join((model.function.__doc__ or f"{name}.").split())
            yield as_if(Mistake(name, advice), partial(_modelled, model))

    def conventions(self, function: Signature) -> Iterator[Convention]:
        if function.takes(self.arity):
            is_named = words_in(function.name) == words_in(self.function_name)
            yield Convention(
                lambda case: [list(case)], naming=Naming.NAMED if is_named else Naming.SILENT
            )


def _modelled(model: usercode.UserFunction, case: Arguments) -> Matrix:
    return _as_table(_answer(model, case))


def _answer(function: usercode.UserFunction, case: Arguments) -> Matrix:
    return _numbers(function(*copy.deepcopy(case)), function)


def _as_table(answer: Matrix) -> Matrix:
    return np.atleast_2d(answer) if answer.size else np.zeros((0, 0), np.int64)


def _numbers(value: Any, maker: usercode.UserFunction, kept: bool = False) -> Matrix:
    """A number, a list or a table. True and False become 1 and 0, unless they are to be `kept`."""
    try:
        array = np.array(value)
    except ValueError:  # its rows differ in length
        array = np.array(None)
    if array.dtype.kind not in "biuf" or array.ndim > 2 or not np.isfinite(array).all():
        message = _("{name} gave {found}; give a number, a list of numbers, or a table of them.")
        raise maker.error(message.format(name=maker.name, found=quoted(repr(value))))
    limits.CASE_CELLS.check(array.size)
    return array if kept else array * 1


def _settings(source: usercode.SourceFile) -> dict[str, Any]:
    from difflib import get_close_matches

    names = source.names()
    for name in filter(str.isupper, names):
        meant = get_close_matches(name, _SETTINGS, 1, 0.85)
        if meant and meant != [name]:
            message = _("found {found}, which sets nothing; did you mean {meant}?")
            raise FileError(message.format(found=name, meant=meant[0]), source.path)
    return {name: names[name] for name in _SETTINGS if name in names}


def _typed(settings: Mapping[str, Any], name: str, kind: type) -> Any:
    value = settings.get(name, kind())
    if not isinstance(value, kind):
        message = _("found {found} for {name}; give a {kind}.")
        raise InputError(message.format(found=quoted(value), name=name, kind=kind.__name__))
    return value


def _rubric(settings: Mapping[str, Any], exercise: Exercise) -> Rubric:
    credits = _typed(settings, "RUBRIC", dict)
    points = settings.get("POINTS", POINTS if credits else None)
    if points is None:
        return Rubric()
    if not _is_between(points, 0, float("inf")) or not points:
        raise InputError(_("found {0} for POINTS; give a number above 0.").format(quoted(points)))
    reasons = [*dict.fromkeys(one.mistake.name for one in exercise.symptoms()), *STATUSES]
    for reason, credit in credits.items():
        if reason not in reasons:
            message = _("found {found} for {what}; choose from {choices}.")
            choices = ", ".join(reasons)
            raise InputError(message.format(found=quoted(reason), what="RUBRIC", choices=choices))
        if not _is_between(credit, 0, points):
            message = _("found {0} points for {1} in RUBRIC; give from 0 to {2}.")
            raise InputError(message.format(quoted(credit), reason, points))
    return Rubric(points, {reason: credit / points for reason, credit in credits.items()})


def _is_between(value: Any, least: float, most: float) -> bool:
    return isinstance(value, int | float) and isfinite(value) and least <= value <= most
