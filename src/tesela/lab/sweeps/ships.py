"""Which rules have spaceships: a short census under each rule of a family."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple

from tesela import files, life
from tesela.errors import FileError, InputError, TeselaError, quoted
from tesela.i18n import N_, _
from tesela.lab import limits
from tesela.lab.sweeps.ledger import read_columns
from tesela.lab.sweeps.study import Row
from tesela.life.analysis.codes import is_code, kind_and_period
from tesela.life.analysis.counting import TRIAL_SOUPS, SoupSearch
from tesela.life.analysis.lattice import fits_tiles
from tesela.life.analysis.tally import Tally
from tesela.life.pattern import Pattern
from tesela.life.rules import Rule, RuleLike, as_rule
from tesela.life.rules.notation import respelled
from tesela.numbers import checked_count

FATES = SETTLES, LINGERS, EXPLODES = N_("settles"), N_("lingers"), N_("explodes")
_SECOND_TRIAL = 200  # soups


@dataclass(frozen=True)
class ShipStudy:
    """The family is every B/S rule from `min_rule` to `max_rule`, by default all on these cells.

    The bits of a job's number say which of the counts that only `max_rule` has are in its rule.
    """

    cells: str | None = None
    soups: int = 200
    steps: int = 2000
    symmetry: str = "C1"
    min_rule: RuleLike | None = None
    max_rule: RuleLike | None = None

    columns: ClassVar[tuple[str, ...]] = (
        "rule",
        "fate",
        "soups",
        "unsettled",
        "ships",
        "kinds",
        "smallest",
        "population",
        "period",
        "speed",
        "direction",
    )
    version: ClassVar[int] = 1
    batch: ClassVar[int] = 16

    def __post_init__(self) -> None:
        limits.SHIP_SOUPS.check(checked_count(self.soups, "soups"))
        self._search(self._family[0], seed=0)  # which checks the rest

    @cached_property
    def _family(self) -> tuple[Rule, Rule]:
        given = self.max_rule if self.min_rule is None else self.min_rule
        like = as_rule(given, self.cells)
        every = frozenset(range(like.top_score + 1))
        least, most = (
            replace(like, birth=counts, survival=counts)
            if rule is None
            else as_rule(rule, like.cells)
            for rule, counts in ((self.min_rule, frozenset[int]()), (self.max_rule, every))
        )
        for rule in (least, most):
            if not (
                fits_tiles(rule) and rule.totalistic and rule.offsets.size == like.offsets.size
            ):
                message = _("found {0}; a family is of B/S rules that count the same neighbours.")
                raise InputError(message.format(quoted(rule)))
        if not (least.birth <= most.birth and least.survival <= most.survival):
            message = _("the least rule, {0}, has a count that the greatest, {1}, lacks.")
            raise InputError(message.format(least, most))
        return respelled(least), respelled(most)

    @property
    def settings(self) -> object:
        least, most = self._family
        return replace(self._search(least, seed=0), prefix=""), most, int(self.soups)

    @cached_property
    def _free(self) -> list[tuple[str, int]]:
        least, most = self._family
        survivals = [("S", count) for count in sorted(most.survival - least.survival)]
        return survivals + [("B", count) for count in sorted(most.birth - least.birth)]

    def __len__(self) -> int:
        return 1 << len(self._free)

    def _rule(self, job: int) -> Rule:
        least = self._family[0]
        added = [free for bit, free in enumerate(self._free) if job >> bit & 1]
        birth, survival = ({count for half, count in added if half == its} for its in "BS")
        return respelled(
            replace(least, birth=least.birth | birth, survival=least.survival | survival)
        )

    def _search(self, rule: Rule, seed: int) -> SoupSearch:
        search = SoupSearch.checked(rule, None, f"tesela_{seed}_", self.symmetry, self.steps)
        return replace(search, ships_only=True)

    def rows(self, jobs: Sequence[int], seed: int) -> Iterator[Row]:
        for rule in map(self._rule, jobs):
            fate, tally = _short_census(self._search(rule, seed), self.soups)
            counts = tally.soups, tally.unsettled, tally.counts.total(), len(tally.counts)
            yield rule.name, fate, *counts, *_smallest(rule, tally)


def _short_census(search: SoupSearch, soups: int) -> tuple[str, Tally]:
    """Soups that do not settle take longest, so a rule with too many of them is left early."""
    expect = TRIAL_SOUPS  # so that all rules share one circuit
    tally = search.tally(range(min(soups, TRIAL_SOUPS)), expect)
    if tally.unsettled < tally.soups < soups:
        tally.include(search.tally(range(tally.soups, min(soups, _SECOND_TRIAL)), expect))
    if 2 * tally.unsettled <= tally.soups < soups:
        tally.include(search.tally(range(tally.soups, soups), expect))
    if 2 * tally.unsettled <= tally.soups:
        return SETTLES, tally
    return EXPLODES if 2 * tally.exploded > tally.unsettled else LINGERS, tally


def _smallest(rule: Rule, tally: Tally) -> Row:
    """By the population of its thinnest phase."""
    if not tally.counts:
        return [None] * 5
    population, code = min((_thinnest(code, rule).region.population, code) for code in tally.counts)
    found = life.identify(life.parse(code, rule=rule))
    return code, population, found.period, found.speed, found.direction


def _thinnest(code: str, rule: Rule) -> Pattern:
    ship = life.parse(code, rule=rule)
    simulation, phases = life.Simulation(ship, engine="plain"), []
    for _generation in range(kind_and_period(code)[1]):
        phases.append(simulation.pattern())
        simulation.advance()
    alike = [phase for phase in phases if phase.background == ship.background]
    return replace(min(alike, key=lambda phase: phase.region.population), generation=0)


class ShipFind(NamedTuple):
    rule: str
    apgcode: str
    population: int
    period: int
    speed: str
    direction: str
    ships: int  # of all kinds, in the rule's soups

    def pattern(self) -> Pattern:
        return _thinnest(self.apgcode, life.parse_rule(self.rule))


def ships_found(path: files.PathLike) -> list[ShipFind]:
    """The smallest ship of each rule in a sweep that has one. Rules with the most come first."""
    columns = ["rule", "smallest", "population", "period", "speed", "direction", "ships"]
    finds = [_find(path, *row) for row in read_columns(path, columns) if row[1]]
    return sorted(finds, key=lambda find: (-find.ships, find.rule))


def _find(path: files.PathLike, rule: str, code: str, *rest: str) -> ShipFind:
    population, period, speed, direction, ships = rest
    with suppress(TeselaError, ValueError):
        if is_code(code):
            name = life.parse_rule(rule).name
            return ShipFind(name, code, int(population), int(period), speed, direction, int(ships))
    message = _("the row of {0} is damaged; delete it, and run the sweep again.")
    raise FileError(message.format(quoted(rule)), files.name_of(path))
