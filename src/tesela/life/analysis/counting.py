"""A census: soups are run until they settle, and the objects in their ash are counted."""

from dataclasses import dataclass
from functools import lru_cache

from tesela import progress
from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.kernels.choice import use_compiled
from tesela.life import limits
from tesela.life.analysis import soups as recipes
from tesela.life.analysis.identifying import ash_of
from tesela.life.analysis.lattice import fits_tiles
from tesela.life.analysis.objects import Separator
from tesela.life.analysis.settling import OUT_OF_TIME, SETTLED, Patience, settle
from tesela.life.analysis.tally import AshCensus, Tally
from tesela.life.formats import PatternLike, as_pattern, load
from tesela.life.pattern import Pattern
from tesela.life.rules import Rule, RuleLike, as_rule
from tesela.numbers import checked_count

USUAL_SOUPS, USUAL_STEPS, USUAL_PREFIX = 1000, 100_000, "tesela_"
TRIAL_SOUPS = 16  # if most of the first so many explode, the rule does

_EXPLOSION = 20  # times the cells of a soup; in Life one soup in millions gets so far
_PLAIN_SECONDS = 0.1  # for a soup
_WORTH_COMPILING = 2000  # soups that repay machine code for their own rule


@dataclass(frozen=True)
class SoupSearch:
    """All that decides what a soup leaves, but for its number."""

    rule: Rule
    prefix: str
    symmetry: str = "C1"
    steps: int = USUAL_STEPS
    ships_only: bool = False

    @staticmethod
    def checked(
        rule: RuleLike | None, cells: str | None, prefix: str, symmetry: str, steps: int | None
    ) -> "SoupSearch":
        if isinstance(rule, str) and ":" in rule:
            message = _(
                "found {0}; soups run on the unbounded plane, so end the rule at its colon."
            )
            raise InputError(message.format(quoted(rule)))
        law = as_rule(rule, cells)
        if law.states != 2 or type(law) is not Rule:
            message = _("found {rule}; soups are run under a rule of two states, such as B36/S23.")
            raise InputError(message.format(rule=quoted(law)))
        steps = USUAL_STEPS if steps is None else checked_count(steps, "steps")
        limits.SOUP_STEPS.check(steps)
        return SoupSearch(law, str(prefix), recipes.checked_symmetry(symmetry, law.cells), steps)

    @property
    def patience(self) -> Patience:
        cells = recipes.soup_layout(self.rule.cells, self.symmetry).shape[1]
        return Patience(self.steps, _EXPLOSION * cells)

    def tally(self, numbers: range, expect: int) -> Tally:
        """The objects of these soups. `expect` is how many there will be in all."""
        if not (fits_tiles(self.rule) and use_compiled(expect * _PLAIN_SECONDS)):
            return self._plain_tally(numbers)
        from tesela.life.analysis.compiled.soup_runner import SoupRunner

        runner = SoupRunner(self.rule, self.symmetry, self.patience, expect >= _WORTH_COMPILING)
        return runner.tally(self.prefix, numbers, self.ships_only)

    def _plain_tally(self, numbers: range) -> Tally:
        tally = Tally(len(numbers))
        for done, number in enumerate(numbers):
            soup = recipes.numbered_soup(self.rule, self.symmetry, self.prefix, number)
            with progress.stage(_("soups"), done, len(numbers)):
                ending, clusters = settle(soup, self.patience)
            if ending != SETTLED:
                tally.gave_up(number, ending)
            for cluster in clusters:
                if any(cluster.shift) or not self.ships_only:
                    tally.found(_separator(self.rule).codes(cluster.points), 1, number)
        return tally

    def explosion(self, expect: int) -> Tally | None:
        """What the first few soups left, if most of them explode."""
        trial = self.tally(range(min(expect, TRIAL_SOUPS)), min(expect, _WORTH_COMPILING - 1))
        return trial if 2 * trial.exploded > trial.soups else None

    def report(self, tally: Tally, explodes: bool = False) -> AshCensus:
        objects = tally.commonest_first()
        samples = {code: tally.samples[code] for code in objects}
        given_up = tally.unsettled, tuple(tally.unsettled_samples)
        settings = self.prefix, self.symmetry
        return AshCensus(self.rule, tally.soups, objects, samples, *given_up, explodes, *settings)


_separator = lru_cache(maxsize=1)(Separator)


def census(
    pattern: PatternLike | None = None,
    *,
    soups: int | None = None,
    rule: RuleLike | None = None,
    cells: str | None = None,
    prefix: str | None = None,
    symmetry: str | None = None,
    steps: int | None = None,
) -> AshCensus:
    """Count the objects that a pattern leaves or, without one, those of 1,000 soups or of `soups`.

    A soup is given up after `steps` generations. `lab.take_census` uses more than one core.

    >>> census("pulsar").objects
    {'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401': 1}
    """
    if pattern is not None:
        if (soups, prefix, symmetry) != (None, None, None):
            raise InputError(_("a pattern has no soups, prefix or symmetry; give it or them."))
        pattern = as_pattern(pattern) if rule is cells is None else _under(pattern, rule, cells)
        return _of_pattern(pattern, steps)
    count = checked_soups(soups)
    prefix = USUAL_PREFIX if prefix is None else prefix
    search = SoupSearch.checked(rule, cells, prefix, symmetry or "C1", steps)
    if trial := search.explosion(count):
        return search.report(trial, explodes=True)
    return search.report(search.tally(range(count), count))


def checked_soups(soups: int | None) -> int:
    count = USUAL_SOUPS if soups is None else checked_count(soups, "soups")
    limits.SOUPS.check(count)
    return count


def _under(pattern: PatternLike, rule: RuleLike | None, cells: str | None) -> Pattern:
    if isinstance(pattern, Pattern):
        return pattern.with_rule(as_rule(rule or pattern.rule, cells))
    return load(pattern, rule=rule, cells=cells)


def has_census(pattern: Pattern) -> bool:
    return pattern.bounds is None and type(pattern.rule) is Rule


def _of_pattern(pattern: Pattern, steps: int | None) -> AshCensus:
    if pattern.bounds is not None:
        message = _(
            "found the board {0}; a census needs the unbounded plane, where ships can leave."
        )
        raise InputError(message.format(quoted(pattern.full_rule)))
    if not has_census(pattern):
        message = _("found {rule}; only B/S, Generations and range rules give their objects codes.")
        raise InputError(message.format(rule=quoted(pattern.rule)))
    codes, tally = ash_of(pattern, steps), Tally()
    if codes is None:
        tally.gave_up(0, OUT_OF_TIME)
    tally.found(codes or [], 1, 0)
    return AshCensus(pattern.rule, 1, tally.commonest_first(), {}, tally.unsettled)
