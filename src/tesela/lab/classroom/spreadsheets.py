"""The marks as a table: CSV for scripts, and a workbook in the teacher's language."""

import io
from typing import Any

from tesela.cleaning import printable
from tesela.errors import import_extra
from tesela.i18n import _
from tesela.lab.classroom.marks import COLUMNS, STATUS_WORDS, Marked
from tesela.lab.exercises.rubrics import UNGRADED, Rubric
from tesela.tables import csv_text

_WIDTHS = (28, 8, 20, 36, 9, 8, 70, 32, 40, 12)


def as_csv(marks: list[Marked], rubric: Rubric) -> str:
    """More columns follow where there are points, and where the names do not say the students."""
    extra: dict[str, list[Any]] = {}
    if rubric.points:
        extra["grade"] = [rubric.grade(one.facts, rubric.points) for one in marks]
    if any(one.student not in printable(one.name) for one in marks):
        extra["student"] = [one.student for one in marks]
    rows = zip(marks, *extra.values(), strict=True)
    return csv_text([(*COLUMNS, *extra), *([*one.row(), *more] for one, *more in rows)])


def as_xlsx(marks: list[Marked], rubric: Rubric) -> bytes:
    xlsxwriter = import_extra("xlsxwriter", "class")
    file = io.BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with xlsxwriter.Workbook(file, as_text) as workbook:
        sheet = workbook.add_worksheet(_("Marks"))
        sheet.write_row(0, 0, _heading(rubric), workbook.add_format({"bold": True}))
        to_look_at = workbook.add_format({"bg_color": "#FFF2CC"})
        for row, one in enumerate(marks, 1):
            style = to_look_at if one.status in UNGRADED else None
            for col, value in enumerate(_cells(one, rubric)):
                write = sheet.write_string if isinstance(value, str) else sheet.write
                write(row, col, value, style)
        for col, width in enumerate(_WIDTHS):
            sheet.set_column(col, col, width)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(marks), len(_WIDTHS) - 1)
    return file.getvalue()


def _heading(rubric: Rubric) -> list[str]:
    grade = _("grade /{0:g}").format(rubric.out_of)
    result = [_("status"), _("mistake"), _("correct"), _("cases"), _("message"), _("tested")]
    return [_("student"), grade, *result, _("submission"), _("seed")]


def _cells(one: Marked, rubric: Rubric) -> list[Any]:
    facts = one.facts
    result = [_(STATUS_WORDS[one.status]), one.mistake_in_words, facts["correct"], facts["cases"]]
    details = [one.message, facts.get("tested"), one.row()[0]]
    # A spreadsheet keeps fifteen digits of a number, and a seed may have more.
    return [one.student, rubric.grade(facts, rubric.out_of), *result, *details, str(facts["seed"])]
