"""Where the marks of `tesela check` go."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

from tesela import files
from tesela.cleaning import printable
from tesela.cli.console import say, say_table, shortened, warn
from tesela.cli.output import Output
from tesela.errors import InputError, import_extra
from tesela.i18n import _
from tesela.lab.checking.marking import Checked
from tesela.lab.classroom import gradescope, moodle, page, spreadsheets
from tesela.lab.classroom.marks import STATUS_WORDS, Marked
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.rubrics import UNGRADED
from tesela.lab.exercises.tree import TreeExercise

FORMATS = {"csv": "csv", "xlsx": "xlsx", "html": "html", "json": "gradescope", "zip": "feedback"}
_NAME_WIDTH = 26  # so that the table fits 80 columns


class Destinations:
    """Whatever would keep them from being saved is found before the marking starts."""

    def __init__(
        self,
        exercise: Exercise,
        output: Output,
        reports: str | None,
        worksheet: Path | None,
        is_class: bool,
    ) -> None:
        self.exercise, self.output = exercise, output
        self.reports, self.is_class = reports, is_class
        self.has_replay = isinstance(exercise, TreeExercise) and not is_class
        if output.watch and not self.has_replay:
            raise InputError(_("--watch replays the marks of one program for tree; leave it out."))
        if worksheet and not is_class:
            raise InputError(_("--moodle needs the class; add --each with Moodle's zip."))
        if any(format == "xlsx" for _path, format in output.targets):
            import_extra("xlsxwriter", "class")
        self.worksheet = worksheet and moodle.read_worksheet(worksheet)
        self.for_moodle = _files_for_moodle(worksheet) if worksheet else []
        if reports:
            Path(reports).mkdir(parents=True, exist_ok=True)
        outputs = [path for path, _format in output.targets]
        others = [path for path in (reports, worksheet) if path]
        self.paths: list[files.PathLike] = [*outputs, *self.for_moodle, *others]

    def deliver(self, marked: list[Marked], outcome: Checked | None) -> None:
        if self.reports:
            for one in marked:
                files.write(Path(self.reports, f"{one.name}.txt"), printable(one.feedback) + "\n")
        replay = None
        if self.has_replay and outcome:
            from tesela.lab.checking import replay as replays

            replay = partial(replays.replay, outcome)
        self.output.deliver(
            _class_facts(marked) if self.is_class else marked[0].facts,
            lambda: self._say_class(marked) if self.is_class else say(marked[0].feedback),
            write=lambda path, format: files.write(path, self._contents(marked, format)),
            animation=replay,
        )
        if self.worksheet:  # last, so that the wrong worksheet loses no other result
            sheet, feedback = self.for_moodle
            files.write(sheet, moodle.filled(self.worksheet, marked, self.exercise.rubric))
            files.write(feedback, moodle.feedback_zip(marked))
            warn(_("upload {0} and {1} to Moodle.").format(sheet, feedback))

    def _contents(self, marked: list[Marked], format: str) -> str | bytes:
        if format == "xlsx":
            return spreadsheets.as_xlsx(marked, self.exercise.rubric)
        if format == "html":
            return page.as_page(self.exercise, marked)
        if format == "gradescope":
            return gradescope.as_results(self.exercise, marked)
        if format == "feedback":
            return moodle.feedback_zip(marked)
        return spreadsheets.as_csv(marked, self.exercise.rubric)

    def _say_class(self, marked: list[Marked]) -> None:
        rubric = self.exercise.rubric
        if not self.output.targets and not self.worksheet and not sys.stdout.isatty():
            say(spreadsheets.as_csv(marked, rubric).rstrip("\n"))
            return
        heading = _("submission"), _("grade") if rubric.points else _("correct"), _("status")
        say_table([heading, *map(self._row, marked)], texts=(0, 2))
        passed = sum(one.facts["passed"] for one in marked)
        say(_("{0} of {1} submissions passed.").format(passed, len(marked)))
        for one in marked:
            if one.status == "needs-a-look":
                say(f"{one.student}: {one.message}")

    def _row(self, one: Marked) -> tuple[str, str | None, str]:
        name = shortened(one.student, _NAME_WIDTH)
        score = "{correct}/{cases}".format(**one.facts)
        if one.facts["grade"] is not None:
            score = _("{0:g} of {1:g}").format(one.facts["grade"], self.exercise.rubric.points)
        status = one.mistake_in_words or _(STATUS_WORDS[one.status])
        return name, None if one.status in UNGRADED else score, status


def _files_for_moodle(worksheet: Path) -> list[Path]:
    """The filled copy of the worksheet, and the zip of feedback."""
    endings = _("-marked.csv"), _("-feedback.zip")
    return [worksheet.with_name(worksheet.stem + ending) for ending in endings]


def _class_facts(marked: list[Marked]) -> dict[str, Any]:
    """The first failure in the class, if any, and then everybody's own facts."""
    listed = [{"submission": one.name, **one.facts} for one in marked]
    first = next((facts for facts in listed if not facts["passed"]), listed[0])
    overall = {key: first[key] for key in ("passed", "cases", "failure", "seed")}
    return overall | {"submissions": listed}
