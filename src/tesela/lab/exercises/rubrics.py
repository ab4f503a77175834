"""From a result to a grade."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

POINTS = 10  # where the teacher gives none
STATUSES = ("wrong", "crash", "hang", "flood", "limit", "does-not-compile", "imports-tesela")
UNGRADED = ("needs-a-look", "not-run")  # a person decides these


@dataclass(frozen=True)
class Rubric:
    """A failure earns the share of its cases that passed, unless `shares` has one for it."""

    points: float | None = None
    shares: Mapping[str, float] = field(default_factory=dict)  # by mistake or status, 0 to 1

    @property
    def out_of(self) -> float:
        return self.points or POINTS

    def share(self, facts: Mapping[str, Any]) -> float | None:
        failure = facts["failure"]
        if failure is None:
            return 1
        if failure["kind"] in UNGRADED:
            return None
        for reason in (failure["mistake"], failure["kind"]):
            if reason in self.shares:
                return self.shares[reason]
        return facts["correct"] / facts["cases"]

    def grade(self, facts: Mapping[str, Any], out_of: float) -> float | None:
        share = self.share(facts)
        return None if share is None else round(share * out_of, 2)
