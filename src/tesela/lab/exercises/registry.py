"""The one list of exercises, which the checker, the worksheets and the command line all read."""

import inspect
import os
from typing import Any

from tesela import files
from tesela.errors import InputError, one_of
from tesela.i18n import _
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.figure import FigureExercise
from tesela.lab.exercises.life import LifeExercise
from tesela.lab.exercises.maze import MazeExercise
from tesela.lab.exercises.moves import MovesExercise
from tesela.lab.exercises.slide import SlideExercise
from tesela.lab.exercises.teachers import load_exercise
from tesela.lab.exercises.tree import TreeExercise

_KINDS = SlideExercise, LifeExercise, MazeExercise, MovesExercise, FigureExercise, TreeExercise
EXERCISES: dict[str, type[Exercise]] = {kind.name: kind for kind in _KINDS}


def as_exercise(exercise: Exercise | files.PathLike, **options: Any) -> Exercise:
    """The exercise of this name or in this teacher's file. An exercise is given back as it is."""
    if isinstance(exercise, Exercise):
        return exercise
    if not is_teachers_file(exercise):
        return _built_in(os.fspath(exercise), **options)
    loaded = load_exercise(exercise, lambda name, /, **own: _built_in(name, **own | options))
    if not isinstance(loaded, _KINDS):
        _refuse_others(options, (), loaded.name)
    return loaded


def is_teachers_file(name: files.PathLike) -> bool:
    return files.extension(name) == "py"


def _built_in(name: str, /, **options: Any) -> Exercise:
    kind = EXERCISES[one_of(name, EXERCISES, "exercise")]
    _refuse_others(options, tuple(inspect.signature(kind).parameters), kind.name)
    return kind(**options)


def _refuse_others(options: dict[str, Any], known: tuple[str, ...], exercise: str) -> None:
    for option in options:
        if option not in known:
            message = _("--{0} does not apply to {1}; leave it out.")
            raise InputError(message.format(option, exercise))
