"""The options that choose an exercise, shared by `check` and `worksheet`."""

import click

from tesela.cli.options import SIZE, Callback, choice
from tesela.errors import InputError
from tesela.geometry import SURFACES, TILINGS
from tesela.i18n import _
from tesela.lab.checking.exercise import Exercise

_OPTIONS = {"slide": (), "life": ("rule", "cells", "surface", "size"), "maze": ("size", "shortest")}


def exercise_options(callback: Callback) -> Callback:
    options = [
        click.argument("exercise", type=choice(_OPTIONS)),
        click.option("--rule", metavar="RULE", help=_("life: the rule. Default: B3/S23.")),
        click.option("--cells", type=choice(TILINGS), help=_("life: the cells. Default: square.")),
        click.option("--surface", type=choice(SURFACES), help=_("life: how the edges are glued.")),
        click.option("--size", type=SIZE, help=_("life, maze: one size for every board.")),
    ]
    for option in reversed(options):
        callback = option(callback)
    return callback


def build_exercise(exercise: str, **options: object) -> Exercise:
    from tesela import lab

    given = {name: value for name, value in options.items() if value not in (None, False)}
    for name in given:
        if name not in _OPTIONS[exercise]:
            raise InputError(_("--{0} does not apply to {1}; leave it out.").format(name, exercise))
    return getattr(lab, f"{exercise.title()}Exercise")(**given)
