"""Moodle's offline grading: its worksheet filled in, and a zip of feedback files."""

import csv
import io
import re
import zipfile
from html import escape
from typing import NamedTuple

from tesela import files, progress
from tesela.cleaning import printable
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.lab.classroom.marks import Marked
from tesela.lab.exercises.conventions import words_in
from tesela.lab.exercises.rubrics import Rubric
from tesela.tables import inert

# Moodle heads the columns in its user's language.
_HEADINGS = {
    "identifier": ("identifier", "identificador"),
    "grade": ("grade", "calificacion"),
    "maximum": ("maximum grade", "calificacion maxima"),
    "comments": ("feedback comments", "comentarios de retroalimentacion"),
}
_SEPARATORS = ",;\t"


class GradingWorksheet(NamedTuple):
    name: str
    rows: list[list[str]]  # the heading first
    columns: dict[str, int]


def read_worksheet(path: files.PathLike) -> GradingWorksheet:
    """It is read before any marking, so that a wrong file costs no wait."""
    name, text = files.name_of(path), files.read_text(path)
    if "\ufffd" in text:  # the names would go back to Moodle damaged
        raise FileError(_("it is not CSV in UTF-8; download it again, or save it as that."), name)
    for separator in _SEPARATORS:
        rows = _rows(text, separator, name)
        for first, row in enumerate(rows):
            columns = _columns(row)
            if "identifier" in columns and "grade" in columns:
                return _checked(GradingWorksheet(name, rows[first:], columns))
    message = _(
        "found no columns Identifier and Grade; give the file that Moodle's "
        '"Download grading worksheet" gives, in English or Spanish.'
    )
    raise FileError(message, name)


def _rows(text: str, separator: str, name: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    except csv.Error as error:
        raise FileError(_("cannot be read: {why}.").format(why=error), name) from None
    return [row for row in rows if any(map(str.strip, row))]


def _columns(heading: list[str]) -> dict[str, int]:
    titles = [" ".join(words_in(title.lower())) for title in heading]
    return {
        column: titles.index(title)
        for column, known in _HEADINGS.items()
        for title in known
        if title in titles
    }


def _checked(sheet: GradingWorksheet) -> GradingWorksheet:
    if "maximum" not in sheet.columns:
        message = _(
            "found no column Maximum Grade; grade the assignment by points, not by a scale."
        )
        raise FileError(message, sheet.name)
    heading, *rows = sheet.rows
    for row in rows:
        if len(row) <= max(sheet.columns["identifier"], sheet.columns["maximum"]):
            message = _("the row of {0} is cut short; download the worksheet again.")
            raise FileError(message.format(quoted(row[0])), sheet.name)
        row += [""] * (len(heading) - len(row))
        _maximum(sheet, row)
    return sheet


def _maximum(sheet: GradingWorksheet, row: list[str]) -> float:
    text = row[sheet.columns["maximum"]].strip()
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]+)?", text):
        message = _("found {0} as the maximum grade of {1}; it should be a number.")
        raise FileError(message.format(quoted(text), quoted(row[0])), sheet.name)
    return float(text.replace(",", "."))


def filled(sheet: GradingWorksheet, marks: list[Marked], rubric: Rubric) -> str:
    """Moodle leaves a grade as it is when its cell is empty."""
    heading, *rows = (row.copy() for row in sheet.rows)
    unplaced = {one.facts.get("participant") or f"/{one.name}": one for one in marks}
    for row in rows:
        participant = re.sub(r"\D", "", row[sheet.columns["identifier"]])
        if one := unplaced.pop(participant, None):
            _fill(sheet, row, one, rubric)
    if len(unplaced) == len(marks):
        message = _("it has none of these students; download the worksheet of the same assignment.")
        raise FileError(message, sheet.name)
    if unplaced:
        message = _("{file} has no row for: {students}.")
        students = ", ".join(one.student for one in unplaced.values())
        progress.note(message.format(file=sheet.name, students=students))
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([heading, *rows])
    return "\ufeff" + out.getvalue()  # as Moodle writes it, so that Excel shows the accents


def _fill(sheet: GradingWorksheet, row: list[str], one: Marked, rubric: Rubric) -> None:
    grade = rubric.grade(one.facts, _maximum(sheet, row))
    if grade is None:
        return
    text = f"{grade:.2f}"
    if "," in row[sheet.columns["maximum"]]:
        text = text.replace(".", ",")
    before = row[sheet.columns["grade"]].strip()
    if before not in ("", text):
        message = _("{0} had the grade {1} in the worksheet, and now has {2}.")
        progress.note(message.format(one.student, before, text))
    row[sheet.columns["grade"]] = text
    if "comments" in sheet.columns and not row[sheet.columns["comments"]].strip():
        score = _("{correct} of {cases} cases passed.").format(**one.facts)
        why = one.advice and _("This is a classic mistake: {0}").format(one.advice)
        problem = one.message and _("The simplest failure: {0}").format(one.message)
        comment = " ".join(filter(None, [score, why or problem]))
        row[sheet.columns["comments"]] = str(inert(escape(comment, quote=False)))  # it is HTML


def feedback_zip(marks: list[Marked]) -> bytes:
    """Moodle knows each file's student by the number in its folder's name."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for one in marks:
            folder = one.name
            if participant := one.facts.get("participant"):
                student = one.student.replace("_", " ")
                folder = f"{student}_{participant}_assignsubmission_file_"
            text = printable(one.feedback) + "\n"
            path = "/".join([printable(folder), _("feedback.txt")])
            archive.writestr(path, text.encode("utf-8-sig"))  # the mark tells Notepad its encoding
    return file.getvalue()
