"""One student's mark, as every kind of result shows it."""

import re
from typing import Any, NamedTuple

from tesela.cleaning import printable
from tesela.i18n import N_
from tesela.lab.checking import report
from tesela.lab.checking.marking import Checked
from tesela.lab.checking.trials import Cases

COLUMNS = ("submission", "passed", "correct", "cases", "status", "mistake", "message", "seed")
STATUS_WORDS = {
    "needs-a-look": N_("needs a look"),
    "not-run": N_("not run"),
    "wrong": N_("wrong answer"),
    "crash": N_("crashes"),
    "hang": N_("does not end"),
    "flood": N_("prints without end"),
    "limit": N_("over a limit"),
    "does-not-compile": N_("does not compile"),
    "imports-tesela": N_("imports Tesela"),
    "passed": N_("passed"),
}


class Marked(NamedTuple):
    name: str
    facts: dict[str, Any]  # as `report.as_json` gives them; in a class, who and what was tested too
    feedback: str  # for the student

    @property
    def student(self) -> str:
        return printable(self.facts.get("student", self.name))

    @property
    def status(self) -> str:
        return self._of_failure("kind") or "passed"

    @property
    def message(self) -> str | None:
        message = self._of_failure("message")
        return message and printable(" ".join(message.split()))

    @property
    def advice(self) -> str | None:
        return self._of_failure("advice")

    @property
    def mistake_in_words(self) -> str | None:
        """Advice opens by naming the mistake."""
        return self.advice and re.split(r"[.:,](?: |$)", self.advice)[0]

    def _of_failure(self, key: str) -> str | None:
        return (self.facts["failure"] or {}).get(key)

    def row(self) -> list[Any]:
        """The values of `COLUMNS`."""
        counts = [str(self.facts["passed"]).lower(), self.facts["correct"], self.facts["cases"]]
        found = [self.status, self._of_failure("mistake"), self.message, self.facts["seed"]]
        return [printable(self.name), *counts, *found]


def marked(name: str, outcome: Checked) -> Marked:
    exercise, result = outcome.exercise, outcome.result
    feedback = report.feedback(exercise, result)
    if tested := outcome.what_was_tested(name):
        feedback += "\n\n" + tested
    return Marked(name, report.as_json(exercise, result), feedback)


def untried(name: str, kind: str, error: Exception, cases: Cases) -> Marked:
    failure = {"kind": kind, "message": str(error), "mistake": None}
    counts = {"cases": cases.count, "correct": 0}
    facts = {"passed": False, **counts, "failure": failure, "seed": cases.seed}
    return Marked(name, facts, f"{name}: {error}")
