"""A result in words, as JSON and as a row of a spreadsheet."""

import re
from itertools import zip_longest
from typing import Any

from tesela import files
from tesela.i18n import _
from tesela.lab.checking.marking import CheckResult
from tesela.lab.checking.trials import Trial
from tesela.lab.exercises.exercise import Exercise, Panel
from tesela.lab.exercises.registry import as_exercise
from tesela.lab.exercises.tree_evidence import RECORD

_SHOWN_LINES, _SHOWN_WIDTH, _SHOWN_ROWS = 8, 160, 130
_SCREEN_WIDTH = 80
_LARGEST_WHOLE, _REACH = 24, 3  # of a larger board, only the cells this near the fault are shown
_WITHOUT_A_CASE = ("needs-a-look", "imports-tesela")
_OCTAVE_FAREWELL = re.compile(r"^error: ignoring const execution_exception.*\n?", re.MULTILINE)
_ERROR_LINE = re.compile(r"(?im)^(?!error: called from).*(?:error|exception).*")


def problem(trial: Trial) -> str:
    """What went wrong, in a sentence."""
    if trial.kind == "hang":
        return _("the program did not finish in time: it loops, or waits for more input.")
    if trial.kind == "flood":
        return _("the program printed without end.")
    if trial.kind == "limit":
        return _("the program took more memory, processes or disk than a submission may.")
    if trial.kind == "needs-a-look":
        return _("needs a look: {0}").format(
            " ".join([trial.verdict.problem or "", *_error(trial)])
        )
    if trial.kind == "crash":
        crashed = _("the program crashed, with exit status {0}.").format(trial.run.status)
        return " ".join([crashed, *_error(trial)])
    return trial.verdict.problem or ""


def _error(trial: Trial) -> list[str]:
    said = last_lines(f"{trial.run.output}\n{trial.run.errors}", "") if trial.run.status else ""
    return _ERROR_LINE.findall(said)[-1:]


def feedback(exercise: Exercise | files.PathLike, result: CheckResult) -> str:
    score = _("{correct} of {cases} cases passed.").format(**result._asdict())
    trial = result.failure
    if trial is None:
        return score
    if trial.kind in _WITHOUT_A_CASE:
        parts = [problem(trial)[0].upper() + problem(trial)[1:]]
    else:
        parts = [score, _("The simplest failure: {0}").format(problem(trial))]
        parts.append(_comparison(as_exercise(exercise), trial))
    if trial.kind != "wrong" or not trial.verdict.actual:
        streams = (_("It printed:"), trial.run.output), (_("Its errors:"), trial.run.errors)
        parts += [f"{title}\n{last_lines(text)}" for title, text in streams if last_lines(text)]
    if result.mistake:
        parts.append(_("This is a classic mistake: {0}").format(_(result.mistake.advice)))
    return "\n\n".join(parts)


def as_json(exercise: Exercise, result: CheckResult) -> dict[str, Any]:
    trial = result.failure
    failure = trial and {
        "kind": trial.kind,
        "message": problem(trial),
        "mistake": result.mistake and result.mistake.name,
        "advice": result.mistake and _(result.mistake.advice),
        "input": exercise.text(trial.case),
        "expected": exercise.expected(trial.case),
        "actual": trial.verdict.actual[:10_000] if trial.kind == "wrong" else None,
        "output": last_lines(trial.run.output, ""),
        "errors": last_lines(trial.run.errors, ""),
    }
    counts = {"cases": result.cases, "correct": result.correct}
    return {"passed": result.passed, **counts, "failure": failure, "seed": result.seed}


def last_lines(text: str, indent: str = "    ") -> str:
    text = RECORD.sub("", _OCTAVE_FAREWELL.sub("", text))
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    return "\n".join(indent + line[:_SHOWN_WIDTH] for line in lines[-_SHOWN_LINES:])


def _comparison(exercise: Exercise, trial: Trial) -> str:
    """Input, expected and actual side by side, with what is wrong in brackets."""
    panels = exercise.panels(trial.case, trial.verdict)[: 3 if trial.kind == "wrong" else 2]
    fault = min(trial.verdict.marks, default=(_REACH, _REACH))
    windows = [_window(panel, fault) for panel in panels]
    columns = [[*panel.title.splitlines(), *_grid(panel)] for panel in windows]
    widths = [max(map(len, column)) + 4 for column in columns]
    if sum(widths) - 2 > _SCREEN_WIDTH:
        return "\n\n".join(map("\n".join, columns))
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join(("  " + "".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def _window(panel: Panel, fault: tuple[int, int]) -> Panel:
    """The cells round the fault. They go on across the edges, where the cause may lie."""
    size = len(panel.rows), min(map(len, panel.rows), default=0)
    if min(size) <= _LARGEST_WHOLE:
        return panel
    rows, cols = (
        [line % length for line in range(middle - _REACH, middle + _REACH + 1)]
        for middle, length in zip(fault, size, strict=True)
    )
    ends = (lines[end] + 1 for lines in (rows, cols) for end in (0, -1))
    title = "\n".join([panel.title, _("rows {0} to {1},\ncolumns {2} to {3}").format(*ends)])
    cells = [tuple(panel.rows[row][col] for col in cols) for row in rows]
    inside = [(row, col) for row, col in panel.marks if row in rows and col in cols]
    return Panel(title, cells, frozenset((rows.index(r), cols.index(c)) for r, c in inside))


def _grid(panel: Panel) -> list[str]:
    _title, rows, marks = panel
    texts = [[str(value) for value in row[:_SHOWN_ROWS]] for row in rows[:_SHOWN_ROWS]]
    width = max((len(text) for row in texts for text in row), default=0) + 2
    return [
        "".join(
            (f"[{text}]" if (row, col) in marks else f"{text} ").rjust(width)
            for col, text in enumerate(line)
        )
        for row, line in enumerate(texts)
    ] or [_("(nothing)")]
