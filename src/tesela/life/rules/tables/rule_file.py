"""The text of a `.rule` file as a rule."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tesela.errors import FileError
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules.rule import Rule
from tesela.life.rules.tables import legend, transitions, trees
from tesela.life.rules.tables.sections import Section, sections_of
from tesela.life.rules.tables.table_rule import rule_of

_READERS = {"TABLE": transitions.read, "TREE": trees.read}


class RuleText(NamedTuple):
    text: str
    file: str | None = None
    first_line: int = 1  # a rule may follow a pattern in its file

    def sections(self) -> dict[str, Section]:
        limits.RULE_FILE_BYTES.check(len(self.text), self.file)
        sections = sections_of(self.text, self.file, self.first_line)
        for heading in sections.keys() - {"RULE"}:
            limits.TABLE_LINES.check(sections[heading].whole.count("\n") - 4, self.file)
        return sections

    def has_transitions(self) -> bool:
        return not _READERS.keys().isdisjoint(self.sections())


def read(name: str, texts: Iterable[RuleText], *, is_portable: bool = False) -> Rule:
    """Each section comes from the first text that has it, so one file may restyle another.

    A rule that `is_portable` can be found again by its name alone.
    """
    return _read(name, tuple(texts), is_portable)


@lru_cache(maxsize=8)
def _read(name: str, texts: tuple[RuleText, ...], is_portable: bool) -> Rule:
    sections: dict[str, Section] = {}
    for text in texts:
        for heading, section in text.sections().items():
            sections.setdefault(heading, section)
    kind = next((heading for heading in sections if heading in _READERS), None)
    if kind is None:
        message = _("found no @TABLE or @TREE; the rule {name} needs one of them.")
        raise FileError(message.format(name=name), texts[0].file)
    around, diagram = _READERS[kind](sections[kind])
    return replace(
        rule_of(name, around, diagram),
        colours=legend.read_colours(sections.get("COLORS"), diagram.states),
        state_names=legend.read_names(sections.get("NAMES"), diagram.states),
        is_from_table=True,
        source="" if is_portable else _source(name, kind, sections),
    )


def _source(name: str, kind: str, sections: dict[str, Section]) -> str:
    """One text that gives the whole rule, with its author's words but without its icons."""
    prose = sections["RULE"].whole.partition("\n")[2] if "RULE" in sections else ""
    used = [sections[heading].whole for heading in (kind, "COLORS", "NAMES") if heading in sections]
    return "\n\n".join(part.strip() for part in (f"@RULE {name}\n{prose}", *used)) + "\n"
