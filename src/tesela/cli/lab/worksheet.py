"""`tesela worksheet`: questions to print, with their answer key."""

from pathlib import Path
from typing import Any

import click

from tesela.cli.commands import Command
from tesela.cli.console import reported_seed, say
from tesela.cli.lab.exercises import exercise_options
from tesela.cli.options import FILE, choice, seed_option
from tesela.cli.output import Output, format_for, output_options
from tesela.errors import InputError
from tesela.i18n import _
from tesela.lab.worksheets.pages import FORMATS, save_worksheet, text_side
from tesela.lab.worksheets.questions import QUESTION_SETS, QUESTIONS, named_exercise, worksheet
from tesela.lab.worksheets.sheets import sides

_EXTENSIONS = {name: name for name in FORMATS} | {"htm": "html"}


@click.command(
    "worksheet",
    cls=Command,
    help=_("Make a worksheet to print, with its answer key on a page of its own."),
    examples=[
        "tesela worksheet slide --seed 7 --out slide.html",
        "tesela worksheet life --surface torus --versions 3 --out life.html --key key.html",
        "tesela worksheet tree --paper letter --out tree.pdf --key key.pdf",
    ],
)
@click.argument("exercise", type=choice(QUESTION_SETS))
@exercise_options
@click.option(
    "--questions", type=int, default=QUESTIONS, metavar="N", help=_("How many. Default: 6.")
)
@click.option("--versions", type=int, default=1, metavar="N", help=_("Different sheets to make."))
@click.option(
    "--key", type=FILE, metavar="FILE", help=_("Put the answer key in this file instead.")
)
@seed_option
@output_options(_EXTENSIONS)
def command(
    exercise: str,
    questions: int,
    versions: int,
    key: str | None,
    seed: int | None,
    output: Output,
    **options: Any,
) -> None:
    chosen = named_exercise(exercise, **options)
    key_format = key and format_for(key, None, _EXTENSIONS)
    if key and Path(key).resolve() in (Path(path).resolve() for path, _format in output.targets):
        raise InputError(_("--key and --out name the same file; give each its own."))
    seed = reported_seed(seed)
    sheets = worksheet(chosen, questions=questions, versions=versions, seed=seed)

    def summary() -> None:
        if not output.targets:
            for side in sides(sheets, questions=True, key=not key):
                say(text_side(side))
        else:
            saved = [path for path, _format in output.targets]
            say(_("Wrote {file}.").format(file=", ".join([*saved, key] if key else saved)))

    def write(path: str, format: str) -> None:
        save_worksheet(sheets, path, format, key=not key, paper=output.paper)

    if key:
        save_worksheet(sheets, key, key_format, questions=False, paper=output.paper)
    result = {"questions": questions, "versions": versions, "seed": seed}
    output.deliver(result, summary, write=write)
