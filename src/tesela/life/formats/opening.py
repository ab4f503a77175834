"""From a file, and the rule that the user asks for, to its cells, their rule and their board."""

from dataclasses import replace
from typing import NamedTuple

from tesela import progress
from tesela.errors import blaming, quoted
from tesela.i18n import _
from tesela.life.bounds import Bounds, parse_bounds
from tesela.life.formats.contents import Contents
from tesela.life.formats.marked import unmarked
from tesela.life.formats.sources import Source, read_text
from tesela.life.rules import Rule, RuleLike, as_rule, marks
from tesela.life.rules.notation import has_no_file
from tesela.life.rules.refusals import MissingRuleError
from tesela.life.rules.tables.search import RuleSearch


class Opened(NamedTuple):
    contents: Contents
    file: str | None
    rule: Rule
    bounds: Bounds


def split_rule(
    rule: RuleLike | None, cells: str | None, search: RuleSearch | None = None
) -> tuple[Rule, str | None]:
    """A rule, and the text after its colon if it has one."""
    if not isinstance(rule, str):
        return as_rule(rule, cells), None
    name, colon, suffix = rule.partition(":")
    return as_rule(name, cells, search), suffix if colon else None


def opened(source: Source, rule: RuleLike | None, cells: str | None, keeps_marks: bool) -> Opened:
    """A rule that the user gives without a board leaves the file's board as it is."""
    file = source.file
    law, suffix = _asked_for(rule, cells, source.search)
    with blaming(file):
        contents = read_text(source.text, file, law.states if law else 2)
    search = replace(source.search, carried={**source.search.carried, **contents.carried})
    if rule is not None and law is None:
        law, suffix = split_rule(rule, cells, search)
    name, _colon, own_suffix = contents.rule.partition(":")
    if contents.carried and rule is None and name.strip() not in contents.carried:
        message = _("the file carries the rule {0}, but its header asks for {1}.")
        progress.note(message.format(quoted(next(iter(contents.carried))), quoted(name.strip())))
    with blaming(file, contents.rule_line):
        if _drops_marks(name, law, cells, keeps_marks):
            contents, law = unmarked(contents, cells, law)
        law = law or as_rule(name.strip() or None, cells, search)
        if suffix is None:
            return Opened(contents, file, law, parse_bounds(own_suffix, law.cells))
    return Opened(contents, file, law, parse_bounds(suffix, law.cells))


def _asked_for(
    rule: RuleLike | None, cells: str | None, search: RuleSearch
) -> tuple[Rule | None, str | None]:
    """The user's rule, unless it may be one that the file has yet to give."""
    try:
        return (None, None) if rule is None else split_rule(rule, cells, search)
    except MissingRuleError:
        return None, None


def _drops_marks(name: str, replacement: Rule | None, cells: str | None, keeps_marks: bool) -> bool:
    base, suffix = marks.split_suffix(name)
    if not suffix:
        return False
    if replacement is None:  # or else it is a rule table whose name ends that way
        return not keeps_marks and (not base or has_no_file(base, cells))
    is_its_table = replacement.is_from_table and replacement.name == name.strip()
    if marks.shows_marks(replacement) or is_its_table:
        return False
    return replacement.states == 2 or not keeps_marks
