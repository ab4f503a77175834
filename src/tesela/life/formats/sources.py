"""Where a pattern's text comes from. Its content, never its name, tells which format it is in."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from tesela import files, lists
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.life.formats import apgcode, life10x, macrocell, mcell, pictures, rle
from tesela.life.formats.archives import PatternZip, is_zip
from tesela.life.formats.contents import RULE_HEADING, RULE_LINE, Contents
from tesela.life.formats.lines import line_at
from tesela.life.named import NAMED_PATTERNS, named_text
from tesela.life.rules.tables.rule_file import RuleText
from tesela.life.rules.tables.search import RuleSearch, given_folders

_BY_FIRST_LINE = {"[m2]": macrocell.read, "#life": life10x.read, "#mcell": mcell.read}
_FIRST_LINE = re.compile(r"^[ \t]*(\[m2\]|#life(?= *1\.0)|#mcell)", re.IGNORECASE | re.MULTILINE)
_QUOTATION = re.compile(r"^[ \t]*(?:> ?)+", re.MULTILINE)
_CODE_TAG = re.compile(r"^(?:[ \t]*```+\w*|[^#!\n]*\[code\])|(?:\[/code\]|```)[ \t]*$", re.I | re.M)
_TABLE_ROW = re.compile(r'^[ \t",;]*(?:[0-9]|true\b|false\b)', re.IGNORECASE | re.MULTILINE)
_BARE_RUNS = re.compile(r"^[ \t]*[0-9bo.A-Xp-y$]*(\$[0-9bo.A-Xp-y$!]*|[0-9bo]!) *$", re.MULTILINE)
_COMMENTED_RULE = re.compile(r"^#\| @RULE .*\n(?:#\|.*\n?)*+", re.MULTILINE)
_RULE_FILE = re.compile(r"\s*@(?:RULE|TABLE|TREE)\b")


class Source(NamedTuple):
    text: str
    file: str | None  # for messages
    search: RuleSearch  # for its rule


def from_path(
    path: files.PathLike, rules: files.PathLike | None, entry: str | int | None
) -> Source:
    """A file, or else a built-in name or an apgcode."""
    name, folders = files.name_of(path), given_folders(rules)
    text = named_text(name) or (name if apgcode.CODE.fullmatch(name) else None)
    if text is not None and not os.path.isfile(name):  # noqa: PTH113 (Path raises on a long apgcode)
        return from_bytes(text.encode(), name, (Path(), *folders), entry)
    if re.fullmatch(r"\w[\w-]{0,99}", str(path)) and not Path(path).exists():
        message = _("no such file or built-in pattern; those are: {names}.")
        raise FileError(message.format(names=", ".join(NAMED_PATTERNS)), name)
    beside = () if path == "-" else (Path(path).parent,)
    return from_bytes(files.read_bytes(path), name, (*beside, *folders), entry)


def from_bytes(
    data: bytes, file: str | None, folders: tuple[Path, ...] = (), entry: str | int | None = None
) -> Source:
    if is_zip(data):
        archive = PatternZip(data, file)
        name = archive.chosen(entry)
        search = RuleSearch(archive.rules(name), folders)
        return Source(archive.text(name), archive.label(name), search)
    if entry is not None:
        raise FileError(_("this is no zip, so it has no entry to choose."), file)
    return Source(files.decode(data), file, RuleSearch(folders=folders))


def read_text(text: str, file: str | None, states: int) -> Contents:
    """A table of numbers may hold as many `states` as the user's rule."""
    if not text or text.isspace():
        raise FileError(_("the file is empty; expected a pattern, such as RLE or rows of 0 and 1."))
    if is_rule_file(text):
        raise FileError(_("this is a rule, not a pattern; give it with --rule."))
    text, carried = _without_its_rule(_unquoted(text))
    contents = _read(rle.with_header_on_its_line(text), file, states)
    if carried:
        contents.carry(carried.text, file, carried.first_line)
    return contents


def is_rule_file(text: str) -> bool:
    return bool(_RULE_FILE.match(text))


def _without_its_rule(text: str) -> tuple[str, RuleText | None]:
    """A rule file may follow a pattern, as Golly writes it, or be in comments of ours."""
    if "@RULE" not in text:
        return text, None
    if commented := _COMMENTED_RULE.search(text):
        rule = re.sub(rf"(?m)^{re.escape(RULE_LINE)} ?", "", commented[0])
        blanks = "\n" * rule.count("\n") if text[commented.end() :].strip() else ""
        rest = text[: commented.start()] + blanks + text[commented.end() :]
        return rest, RuleText(rule, None, line_at(text, commented.start()))
    if heading := RULE_HEADING.search(text):
        start = heading.start()
        return text[:start], RuleText(text[start:], None, line_at(text, start))
    return text, None


def _read(text: str, file: str | None, states: int) -> Contents:
    if first := _FIRST_LINE.search(text, 0, 4000):
        return _BY_FIRST_LINE[first[1].lower()](text, file)
    if apgcode.CODE.fullmatch(text.strip()):
        return apgcode.read(text, file, states)
    if rle.HEADER.search(text) or _BARE_RUNS.search(text):
        return rle.read(text, file)
    if text.lstrip().startswith("!") or pictures.ROW.search(text):
        return pictures.read_plaintext(text, file)
    if "\0" not in text and (_TABLE_ROW.search(text) or lists.rows_of(text)):
        return pictures.read_table(text, file, states)
    message = _(
        "found {found}, which is no pattern; expected RLE, plaintext, Life 1.05 or 1.06, "
        "macrocell, MCell, an apgcode or rows of 0 and 1."
    )
    raise FileError(message.format(found=quoted(text.strip().partition("\n")[0])))


def _unquoted(text: str) -> str:
    """Without what mail and forums put round a pattern."""
    opening = text[:4000]
    if _QUOTATION.search(opening):
        text = _QUOTATION.sub("", text)
    return _CODE_TAG.sub("", text) if _CODE_TAG.search(_QUOTATION.sub("", opening)) else text
