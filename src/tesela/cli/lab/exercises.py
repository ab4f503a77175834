"""The options that set an exercise up, shared by `check` and `worksheet`."""

import click

from tesela.cli.options import SIZE, Callback, choice
from tesela.geometry import SURFACES, TILINGS
from tesela.i18n import _
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.registry import as_exercise


def exercise_options(callback: Callback) -> Callback:
    options = [
        click.option("--rule", metavar="RULE", help=_("life: the rule. Default: B3/S23.")),
        click.option("--cells", type=choice(TILINGS), help=_("life: the cells. Default: square.")),
        click.option("--surface", type=choice(SURFACES), help=_("life: how the edges are glued.")),
        click.option("--size", type=SIZE, help=_("life, maze, tree: one size for every board.")),
    ]
    for option in reversed(options):
        callback = option(callback)
    return callback


def build_exercise(exercise: str, **options: object) -> Exercise:
    given = {name: value for name, value in options.items() if value not in (None, False)}
    return as_exercise(exercise, **given)
