"""What a reader finds in a file, and the remarks that every format carries in its own way."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from tesela import files
from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.pattern import Pattern
from tesela.life.rules.tables.rule_file import RuleText
from tesela.life.storage.grid import Box
from tesela.life.storage.regions import NOTHING, Region

VERSION = 1
RULE_HEADING = re.compile(r"^[ \t]*@RULE[ \t]+(\S+)", re.MULTILINE)
# A format with no place for a rule file has each of its lines in a comment that starts so.
RULE_LINE = "#|"
_OUR_REMARK = re.compile(r"Tesela (\d{1,9}): ((?:(?:rule|generation|position|background)=\S+ ?)+)")


@dataclass
class Contents:
    region: Region = NOTHING
    frame: Box | None = None  # the box that the file declares, with its dead margin
    placed: bool = False  # whether the file says where on its board the cells go
    table: bool = False  # entries of a board's array, whatever the board's shape
    is_object: bool = False  # an apgcode: holes, under a rule whose background stays live
    rule: str = ""
    rule_line: int | None = None
    generation: int = 0
    background: int | None = None
    name: str = ""
    comments: list[str] = field(default_factory=list)
    position: tuple[int, int] | None = None  # the row and column of the frame's corner
    carried: dict[str, Callable[[], RuleText]] = field(default_factory=dict)  # rules, by name

    def remark(self, text: str) -> None:
        """Take in a comment, which may be a name or the line that `remarks` writes."""
        text = text.rstrip()
        if match := _OUR_REMARK.fullmatch(text):
            self._our_remark(int(match[1]), dict(pair.split("=", 1) for pair in match[2].split()))
        elif text.lower().startswith("name:") and not self.name and not self.comments:
            self.name = text[5:].strip()
        else:
            self.comments.append(text)

    def _our_remark(self, version: int, values: dict[str, str]) -> None:
        files.check_version(version, VERSION)
        self.rule = values.get("rule", self.rule)
        if "generation" in values:
            self.generation = whole(values["generation"])
        if "background" in values:
            self.background = int(values["background"] == "1")
        if "position" in values:
            row, _comma, col = values["position"].partition(",")
            self.position = whole(row, signed=True), whole(col, signed=True)

    def carry(self, text: str, file: str | None, first_line: int) -> None:
        """Take in the rule files that follow one another in this text."""
        headings = list(RULE_HEADING.finditer(text))
        limits.ZIP_ENTRIES.check(len(headings))
        ends = [*(heading.start() for heading in headings[1:]), len(text)]
        for heading, end in zip(headings, ends, strict=False):
            whole_rule = text[heading.start() : end]
            with_spaces = whole_rule.partition("@RULE")[2].partition("\n")[0].strip()
            for name in (
                heading[1],
                with_spaces,
            ):  # Golly reads one word, and a file's name has more
                self.carried[name] = partial(RuleText, whole_rule, file, first_line)
            first_line += whole_rule.count("\n")


def whole(text: str, signed: bool = False) -> int:
    digits = text.strip().replace(",", "")  # Golly may group the digits of a generation
    if not re.fullmatch(r"[-+]?[0-9]{1,4000}" if signed else r"\+?[0-9]{1,4000}", digits):
        raise InputError(_("found {found}; expected a whole number.").format(found=quoted(text)))
    return int(digits)


def remarks(pattern: Pattern, **missing: object) -> list[str]:
    """The comments, then a line with what the format has no place for. Defaults are left out."""
    if pattern.board is None and (pattern.background or pattern.rule.next_background(0)):
        missing["background"] = pattern.background
    defaults = {"rule": "B3/S23", "generation": 0, "position": "0,0"}
    said = [f"{key}={value}" for key, value in missing.items() if value != defaults.get(key)]
    lines = [line for comment in pattern.comments for line in comment.splitlines() or [""]]
    # A comment that reads like that line would be obeyed when the file is opened.
    lines = [f'"{line}"' if _OUR_REMARK.fullmatch(line.strip()) else line for line in lines]
    return lines + [f"Tesela {VERSION}: {' '.join(said)}"] * bool(said)


def rule_lines(pattern: Pattern) -> list[str]:
    """The comments that carry a rule file which could not be found by its name."""
    return [f"{RULE_LINE} {line}".rstrip() for line in pattern.rule.source.split("\n")[:-1]]


def one_line(name: str) -> str:
    return " ".join(name.splitlines())
