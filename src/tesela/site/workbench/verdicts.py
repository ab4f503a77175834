"""What `tesela check` says of a student's file, with its simplest failure drawn."""

from collections.abc import Iterator
from dataclasses import replace

from tesela.geometry import Board
from tesela.i18n import _
from tesela.lab.checking import report
from tesela.lab.checking.marking import Checked
from tesela.lab.checking.trials import Trial
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.maze import MazeExercise
from tesela.lab.exercises.tree import TreeExercise
from tesela.render import wire
from tesela.scene import Ink, Scene
from tesela.site.workbench import pictures


def verdict(outcome: Checked, game: str, like: Board) -> wire.Data:
    """`report` is what `tesela check --json` prints, and the rest is for showing it."""
    exercise, result = outcome.exercise, outcome.result
    told = {
        "report": report.as_json(exercise, result),
        "score": _("{correct} of {cases} cases passed.").format(**result._asdict()),
    }
    trial = result.failure
    if trial is None:
        return {**told, "panels": []}
    problem = report.problem(trial)
    if trial.kind == "needs-a-look":
        return {**told, "problem": problem[0].upper() + problem[1:], "panels": []}
    mistake = result.mistake and _("This is a classic mistake: {0}").format(
        _(result.mistake.advice)
    )
    panels = [
        {"scene": wire.scene_data(scene), "marks": marks}
        for scene, marks in _drawn(exercise, trial, game, like)
    ]
    problem = _("The simplest failure: {0}").format(problem)
    return {**told, "problem": problem, "mistake": mistake, "panels": panels}


def _drawn(
    exercise: Exercise, trial: Trial, game: str, like: Board
) -> Iterator[tuple[Scene, list[int]]]:
    given, *answers = exercise.panels(trial.case, trial.verdict)
    start = pictures.table_scene(game, given.rows, like)
    yield replace(start, title=given.title), []
    for panel in answers[: 2 if trial.kind == "wrong" else 1]:
        if isinstance(exercise, MazeExercise):  # its answers are lists of places
            scene = pictures.with_route(start, pictures.cells_at(start.board, panel.rows, first=1))
            marks = given.marks if panel.marks else frozenset()
        elif isinstance(exercise, TreeExercise):  # its answers are the marks
            scene = pictures.inked(start, pictures.cells_at(start.board, panel.marks), Ink.PATH)
            marks = frozenset()
        else:
            scene, marks = pictures.table_scene(game, panel.rows, like), panel.marks
        yield replace(scene, title=panel.title), pictures.cells_at(scene.board, marks)
