"""What a census has found, and how the findings of its parts are added up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tesela.errors import InputError
from tesela.i18n import _
from tesela.life.analysis.settling import EXPLODED
from tesela.life.analysis.soups import numbered_soup
from tesela.life.formats import parse
from tesela.life.pattern import Pattern
from tesela.life.rules import Rule

_KEPT_UNSETTLED = 100


class AshCensus(NamedTuple):
    """The objects that some soups leave, or that a pattern does."""

    rule: Rule
    soups: int
    objects: dict[str, int]  # by apgcode, the commonest first
    samples: dict[str, int]  # the number of the first soup that left each
    unsettled: int = 0  # soups that were given up; nothing of theirs is counted
    unsettled_samples: tuple[int, ...] = ()  # the numbers of the first hundred
    explodes: bool = False  # then the census stopped after a few soups
    prefix: str | None = None
    symmetry: str | None = None

    @property
    def rare(self) -> list[str]:
        """The objects that soups left ten times at most, or less than once in a thousand soups."""
        most = max(10, self.soups // 1000)
        return [code for code in self.samples if self.objects[code] <= most]

    def soup(self, number: int) -> Pattern:
        if self.prefix is None or self.symmetry is None:
            raise InputError(_("this is the census of a pattern, so it has no soups."))
        return numbered_soup(self.rule, self.symmetry, self.prefix, number)

    def pattern(self, apgcode: str) -> Pattern:
        """The object with this code, under the census's rule."""
        return parse(apgcode, rule=self.rule)


@dataclass
class Tally:
    soups: int = 0
    exploded: int = 0
    unsettled: int = 0  # the exploded included
    unsettled_samples: list[int] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    samples: dict[str, int] = field(default_factory=dict)

    def found(self, codes: Iterable[str], times: int, soup: int) -> None:
        for code in codes:
            self.counts[code] += times
            self.samples[code] = min(soup, self.samples.get(code, soup))

    def gave_up(self, soup: int, ending: int) -> None:
        self.unsettled += 1
        self.exploded += ending == EXPLODED
        if len(self.unsettled_samples) < _KEPT_UNSETTLED:
            self.unsettled_samples.append(soup)

    def include(self, other: "Tally") -> None:
        self.soups += other.soups
        self.exploded += other.exploded
        self.unsettled += other.unsettled
        samples = sorted(self.unsettled_samples + other.unsettled_samples)
        self.unsettled_samples = samples[:_KEPT_UNSETTLED]
        for code, times in other.counts.items():
            self.found([code], times, other.samples[code])

    def commonest_first(self) -> dict[str, int]:
        return dict(sorted(self.counts.items(), key=lambda entry: (-entry[1], entry[0])))
