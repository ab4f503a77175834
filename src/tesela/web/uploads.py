"""A file opened in Life's editor: a pattern, a zip of them, or a rule to draw under."""

from dataclasses import replace

from tesela import files
from tesela.life import Pattern, Rule
from tesela.life.formats import sources
from tesela.life.formats.archives import SeveralPatternsError
from tesela.life.formats.assembling import assemble
from tesela.life.formats.contents import RULE_HEADING
from tesela.life.formats.opening import opened
from tesela.life.rules.tables.rule_file import RuleText
from tesela.life.rules.tables.search import EXTENSION, named_after_file
from tesela.web import limits
from tesela.web.recognising import UnchosenEntryError
from tesela.web.request import Request


def pattern_in(contents: bytes, name: str, request: Request, current: Rule | None) -> Pattern:
    """A browser cannot look beside a file, so the pattern may use the rule that is open now."""
    try:
        source = sources.from_bytes(contents, name, entry=request.text("entry") or None)
    except SeveralPatternsError as error:
        raise UnchosenEntryError(error.entries, name) from None
    if current is not None and current.source:
        carried = {current.name: lambda: RuleText(current.source), **source.search.carried}
        source = source._replace(search=replace(source.search, carried=carried))
    pattern = assemble(*opened(source, None, None, request.flag("marks")), None, None)
    if pattern.board is not None:
        limits.LIFE_CELLS.check(len(pattern.board), name)
    return pattern


def rule_in(contents: bytes, name: str) -> Rule | None:
    """The rule, if this is a rule file. Pasted text has no file name, so its heading names it."""
    if not sources.is_rule_file(files.decode(contents[:1000])):
        return None
    text = files.decode(contents)
    heading = RULE_HEADING.search(text)
    if heading and not name.lower().endswith(EXTENSION):
        name = heading[1] + EXTENSION
    return named_after_file(RuleText(text, name))
