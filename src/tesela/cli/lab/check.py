"""`tesela check`: try a student's program, or a whole class."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from tesela.cli.commands import Command
from tesela.cli.console import reported_seed
from tesela.cli.lab.exercises import build_exercise, exercise_options
from tesela.cli.lab.results import FORMATS, Destinations
from tesela.cli.options import FOLDER, jobs_option, seed_option
from tesela.cli.output import Output, output_options
from tesela.errors import InputError
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.checking import marking
from tesela.lab.checking.marking import Checked
from tesela.lab.checking.trials import Cases
from tesela.lab.classroom import classes, marks, roster
from tesela.lab.classroom.checker import Checker
from tesela.lab.classroom.marks import Marked
from tesela.lab.classroom.unpacking import is_zip
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.registry import EXERCISES, is_teachers_file
from tesela.lab.running import sandbox as sandboxes
from tesela.lab.running import sources
from tesela.lab.running.programs import CASE_FILE, Program

PATH = click.Path(path_type=Path)


class ExerciseOrFile(click.Choice[str]):
    def __init__(self) -> None:
        super().__init__(list(EXERCISES), case_sensitive=False)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return "{" + "|".join([*self.choices, "FILE.py"]) + "}"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value if is_teachers_file(value) else super().convert(value, param, ctx)


@click.command(
    "check",
    cls=Command,
    help=_(
        "Try a student's work on generated cases, and explain its first mistake. After -- comes a "
        "source file, a folder, a zip or a command. A command gets each case on standard input, "
        'and as a file where it has "{}". FILE.py is an exercise of your own.'
    ),
    examples=[
        "tesela check slide -- slide.py",
        "tesela check life --surface torus -- octave-cli life.m",
        "tesela check tree --watch -- laberi.pas",
        "tesela check tree --each moodle.zip --out marks.xlsx --out class.html",
        "tesela check moves --each moodle.zip --moodle grades.csv",
    ],
)
@click.argument("exercise", type=ExerciseOrFile())
@exercise_options
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="-- COMMAND...")
@click.option("--rectangles", is_flag=True, help=_("life: boards that are not square, too."))
@click.option("--shortest", is_flag=True, help=_("maze: only a shortest path passes."))
@click.option("--ask-file", is_flag=True, help=_("Type the name of the case's file when asked."))
@click.option("--each", type=PATH, metavar="FOLDER_OR_ZIP", help=_("Check every submission in it."))
@click.option("--reports", type=FOLDER, metavar="FOLDER", help=_("Write each one's feedback here."))
@click.option(
    "--moodle",
    type=PATH,
    metavar="FILE",
    help=_(
        "Moodle's grading worksheet. A filled copy and a zip of feedback are written beside it."
    ),
)
@click.option(
    "--points",
    type=click.FloatRange(0, 10**6, min_open=True),
    metavar="N",
    help=_("Give grades out of this many points."),
)
@click.option(
    "--sandbox/--no-sandbox",
    default=None,
    help=_("Keep programs from your files and the network. Default: for folders and zips."),
)
@click.option(
    "--cases",
    type=click.IntRange(1, limits.CASES.most),
    default=marking.CASES,
    metavar="N",
    help=_("How many cases. Default: 30."),
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=Program.timeout,
    metavar="SECONDS",
    help=_("The time allowed for each case. Default: 5."),
)
@seed_option
@jobs_option
@output_options(FORMATS, watch=True)
def command(
    words: tuple[str, ...],
    ask_file: bool,
    each: Path | None,
    reports: str | None,
    moodle: Path | None,
    points: float | None,
    sandbox: bool | None,
    cases: int,
    timeout: float,
    seed: int | None,
    jobs: int | None,
    output: Output,
    **chosen: Any,
) -> int:
    exercise, program = build_exercise(**chosen), Program(words, None, ask_file, timeout)
    if not words and not each:
        raise InputError(_("give the program after two dashes, as in: -- python slide.py"))
    if points:
        exercise.rubric = replace(exercise.rubric, points=points)
    results = Destinations(exercise, output, reports, moodle, is_class=bool(each))
    seed = reported_seed(seed)
    with _ending_like_ctrl_c():
        if each:
            ours = [*results.paths, chosen["exercise"]]
            options: dict[str, Any] = {"cases": cases, "seed": seed, "jobs": jobs}
            marked = classes.check_each(
                exercise, each, program, skip=ours, sandbox=sandbox, **options
            )
            outcome = None
        else:
            one, outcome = _check_one(
                exercise, marking.planned(cases, seed), program, sandbox, jobs
            )
            marked = [one]
    results.deliver(marked, outcome)
    return 0 if all(one.facts["passed"] for one in marked) else 1


def _check_one(
    exercise: Exercise, cases: Cases, program: Program, sandbox: bool | None, jobs: int | None
) -> tuple[Marked, Checked | None]:
    first, *rest = program.words
    path, is_alone = Path(first), rest in ([], [CASE_FILE])
    own = partial(Checker, exercise, cases, replace(program, command=rest))
    try:
        if is_alone and (path.is_dir() or (is_zip(path) and path.is_file())):
            if roster.is_a_class(path):
                message = _("it holds the work of several students; give it with --each.")
                raise InputError(message, str(path))
            outcome = own(sandboxes.is_used(sandbox)).submission(roster.alone(path))
        elif is_alone and sources.is_source(path):
            outcome = own(sandboxes.is_used(bool(sandbox))).source(path)
        else:
            path = next(filter(sources.is_file, map(Path, reversed(program.words))), path)
            checker = Checker(exercise, cases, program, sandboxes.is_used(bool(sandbox)))
            outcome = checker.command(jobs)
    except sources.CompileError as error:
        return marks.untried(path.name, "does-not-compile", error, cases), None
    return marks.marked(path.name, outcome), outcome


@contextmanager
def _ending_like_ctrl_c() -> Iterator[None]:
    """Programs run in sessions of their own, so a kill or a closed terminal would miss them."""
    in_main = threading.current_thread() is threading.main_thread()
    names = [name for name in ("SIGTERM", "SIGHUP") if in_main and hasattr(signal, name)]
    numbers = [getattr(signal, name) for name in names]
    usual = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in usual:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in usual:
            signal.signal(number, signal.SIG_DFL)
