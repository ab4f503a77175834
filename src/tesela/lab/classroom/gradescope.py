"""The results.json that a Gradescope autograder leaves for one submission."""

import json
from typing import Any

from tesela.cleaning import printable
from tesela.lab.classroom.marks import Marked
from tesela.lab.exercises.exercise import Exercise


def as_results(exercise: Exercise, marks: list[Marked]) -> str:
    """Gradescope has no file for a whole class, so several submissions are keyed by name."""
    results = {one.name: _results(exercise, one) for one in marks}
    return json.dumps(results if len(marks) > 1 else results[marks[0].name], indent=2) + "\n"


def _results(exercise: Exercise, one: Marked) -> dict[str, Any]:
    """What needs a look gets no score, since Gradescope would publish a zero."""
    rubric = exercise.rubric
    score = rubric.grade(one.facts, rubric.out_of)
    scored = {} if score is None else {"score": score}
    test = {
        "name": exercise.name,
        **scored,
        "max_score": rubric.out_of,
        "status": "passed" if one.facts["passed"] else "failed",
        "output": printable(one.feedback),
        "output_format": "text",
    }
    return {**scored, "visibility": "visible", "tests": [test]}
