"""Seeded questions on each exercise, with their answers."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, cycle, islice
from typing import Any

import numpy as np

from tesela import game2048, progress, rng
from tesela.errors import InputError, one_of
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.life import LifeExercise
from tesela.lab.exercises.maze import MazeExercise, random_maze
from tesela.lab.exercises.registry import as_exercise
from tesela.lab.exercises.slide import random_tiles
from tesela.lab.worksheets.by_hand import StopByHand, TreeByHand, stop_set, tree_set
from tesela.lab.worksheets.sheets import BLANK, Question, QuestionSet, Sheet
from tesela.life.rules import Rule, as_rule
from tesela.maze.solvers.solving import solve
from tesela.numbers import checked_count
from tesela.scene import Ink, Scene

QUESTIONS = 6
_BY_HAND: dict[str, type[Exercise]] = {kind.name: kind for kind in (TreeByHand, StopByHand)}


def worksheet(
    exercise: Exercise | str,
    *,
    questions: int = QUESTIONS,
    versions: int = 1,
    seed: int | None = None,
) -> list[Sheet]:
    """Versions of one worksheet, each with questions of its own.

    The exercise may be named: "slide", "life", "maze", "tree" or "stop".
    """
    if not isinstance(exercise, Exercise):
        exercise = named_exercise(exercise)
    question_set = QUESTION_SETS[one_of(exercise.name, QUESTION_SETS, "exercise")]
    total = checked_count(questions, "questions") * checked_count(versions, "versions")
    limits.QUESTIONS.check(total)
    seed, sheets = rng.seed_or_new(seed), []
    for version in range(1, versions + 1):
        title, instructions, endless = question_set(exercise, rng.stream(rng.derive(seed, version)))
        with progress.stage(_("setting questions"), version - 1, versions):
            chosen = list(islice(endless, questions))
        sheets.append(Sheet(title, instructions, chosen, seed, version))
    return sheets


def named_exercise(name: str, **options: Any) -> Exercise:
    """The exercise behind the worksheet of this name. Options that are None are left out."""
    name = one_of(name, QUESTION_SETS, "exercise")
    given = {option: value for option, value in options.items() if value not in (None, False)}
    if name not in _BY_HAND:
        return as_exercise(name, **given)
    kind = _BY_HAND[name]
    if unknown := [option for option in given if option not in inspect.signature(kind).parameters]:
        raise InputError(_("--{0} does not apply to {1}; leave it out.").format(unknown[0], name))
    return kind(**given)


def _life_set(exercise: LifeExercise, random: rng.Stream) -> QuestionSet:
    return _("The Game of Life"), _life_instructions(exercise), _life(exercise, random)


def _maze_set(exercise: MazeExercise, random: rng.Stream) -> QuestionSet:
    instructions = _(
        "Draw a shortest path from A to B, and count its steps. "
        "A step goes up, down, left or right, never into a wall."
    )
    return _("Mazes"), instructions, _mazes(exercise, random)


def _slide_set(exercise: Exercise, random: rng.Stream) -> QuestionSet:
    instructions = _(
        "Slide all the tiles as far as they go. Two equal tiles that meet merge into their sum, "
        "the pair nearest the wall first, and no tile merges twice. Each merge scores its sum. "
        "Add no new tile."
    )
    return _("Sliding tiles in 2048"), instructions, _slides(random)


# By the exercise's name.
QUESTION_SETS: dict[str, Callable[[Any, rng.Stream], QuestionSet]] = {
    "slide": _slide_set,
    "life": _life_set,
    "maze": _maze_set,
    "tree": tree_set,
    "stop": stop_set,
}


def _slides(random: rng.Stream) -> Iterator[Question]:
    prompts = {
        "left": _("Slide left. Points: {0}"),
        "up": _("Slide up. Points: {0}"),
        "right": _("Slide right. Points: {0}"),
        "down": _("Slide down. Points: {0}"),
    }
    blank = game2048.Position(np.zeros((4, 4), int)).scene()
    for direction in cycle(("left", "left", "up", "right", "down", "up")):
        positions = (game2048.Position(random_tiles(random)) for _try in count())
        position = next(one for one in positions if one.move(direction).gained)
        move, prompt = position.move(direction), prompts[direction]
        scenes = position.scene(), move.position.scene(), blank
        yield Question(prompt.format(BLANK), prompt.format(move.gained), *scenes)


def _life_instructions(life: LifeExercise) -> str:
    if (
        not life.rule.totalistic
        or life.rule.neighbourhood != as_rule(None, life.cells).neighbourhood
    ):
        text = _("Shade the next generation under the rule {0}.").format(life.rule)
    else:
        text = _rule_in_words(life.rule)
    seams = _("Edges with the same arrows are glued, with the arrows pointing the same way.")
    return f"{text} {seams}" if life.board_for(0).maps else text


def _rule_in_words(rule: Rule) -> str:
    birth, survival = (
        ", ".join(map(str, sorted(counts))) or "-" for counts in (rule.birth, rule.survival)
    )
    return _(
        "Shade the next generation. A cell's neighbours are all the cells that touch it, even at a "
        "corner. Live neighbours for a dead cell to be born: {0}. For a live cell to survive: {1}."
    ).format(birth, survival)


def _life(life: LifeExercise, random: rng.Stream) -> Iterator[Question]:
    board, prompt = life.board_for(3), _("Live cells after: {0}")
    while True:
        for _try in range(20):  # under some rules every board dies
            case = np.array([rng.uniform(random) < 0.3 for _cell in range(len(board))], np.int64)
            after = life.solve(case.reshape(board.size)).ravel()
            if case.any() and after.any() and (after != case).any():
                break
        given, solved, blank = (
            Scene(board, np.where(cells, Ink.LIVE, Ink.EMPTY).astype(np.uint8), "outline")
            for cells in (case, after, 0 * case)
        )
        yield Question(prompt.format(BLANK), prompt.format(after.sum()), given, solved, blank)


def _mazes(maze: MazeExercise, random: rng.Stream) -> Iterator[Question]:
    prompt = _("Steps: {0}")
    for number in count():
        size = maze.size or ((11, 15), (13, 19), (17, 25))[min(number // 2, 2)]
        solution = solve(random_maze(size, random, holes=0.12))
        ends = {solution.maze.entrance: "A", solution.maze.exits[0]: "B"}  # colours may not print
        given, solved = (
            replace(one.scene(), style="grid", labels=ends) for one in (solution.maze, solution)
        )
        yield Question(prompt.format(BLANK), prompt.format(solution.steps), given, solved, None)
