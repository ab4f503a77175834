"""RLE, with Golly's extensions: position, generation and many states."""

import re

from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.life.bounds import first_cell
from tesela.life.formats import runs
from tesela.life.formats.contents import Contents, one_line, remarks, whole
from tesela.life.formats.lines import Lines, line_at
from tesela.life.pattern import Pattern
from tesela.life.storage import regions

HEADER = re.compile(r"^[ \t\xa0]*x[ \t\xa0]*=", re.IGNORECASE | re.MULTILINE)
_FULL_HEADER = re.compile(
    r"x\s*=\s*(\d+)[\s,;]*y\s*=\s*(\d+)[\s,;]*(?:rule\s*=\s*(.*))?", re.IGNORECASE
)
_SIZE = r"x *= *\d+[ ,;]*y *= *\d+[ ,;]*"
# A chat or a web page may join the lines: the comments, the header and the runs.
_HEADER_AFTER_WORDS = re.compile(rf"(?<=\s)(?={_SIZE})", re.IGNORECASE)
_HEADER_BEFORE_RUNS = re.compile(
    rf"{_SIZE}(?:rule *= *\S+ |(?<![\d]) ?|(?=[bo.$]))(?=[0-9bo.A-Xp-y ]*[$!])", re.IGNORECASE
)
_SYMBOLS = "0123456789bo.$ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy"
_BLANKS = " \t\n\f\v\xa0"
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)


def with_header_on_its_line(text: str) -> str:
    """The text of a pattern that has lost its line ends; any other is left as it is."""
    if "\n" in text.strip() or "!" not in text or HEADER.match(text):
        return text
    return _HEADER_AFTER_WORDS.sub("\n", text, 1)


def read(text: str, file: str | None) -> Contents:
    contents, size, start = Contents(), (0, 0), len(text)
    header = HEADER.search(text)
    with Lines(text, file) as lines:
        for line in lines:
            if line.startswith("#"):
                _read_comment(line, contents)
            elif header is None:
                start = lines.start
                break
            elif lines.start < header.start():
                contents.remark(line)  # a title
            else:
                joined = _HEADER_BEFORE_RUNS.match(line)
                size = _read_header(joined[0] if joined else line, contents)
                start = text.index(line, lines.start) + joined.end() if joined else lines.end
                contents.rule_line = lines.number
                break
    end = _end_of_runs(text, start, file)
    data = _runs(text, start, end, file)
    contents.region = runs.decode(data)
    contents.frame = regions.enclosing((0, 0, *size), contents.region.box)
    for line in text[end + 1 :].strip().splitlines():
        contents.remark(line.removeprefix("#C").removeprefix(" "))
    return contents


def _read_comment(line: str, contents: Contents) -> None:
    tag, rest = line[1:2], line[2:].removeprefix(" ")
    if line.upper().startswith("#CXRLE"):
        if match := re.search(r"Pos\s*=\s*([^,]*),\s*(\S*)", line, re.IGNORECASE):
            contents.position = whole(match[2], signed=True), whole(match[1], signed=True)
        if match := re.search(r"Gen\s*=\s*(\S*)", line, re.IGNORECASE):
            contents.generation = whole(match[1])
    elif tag == "r" or (tag == "R" and "/" in rest):
        contents.rule = rest.strip()
    elif line[2:3].strip() or tag.upper() not in "NOCD":
        contents.remark(line[1:].removeprefix(" "))
    elif tag.upper() == "N" and not contents.name:
        contents.name = rest.strip()
    else:
        contents.remark(f"Author: {rest}" if tag.upper() == "O" else rest)


def _read_header(line: str, contents: Contents) -> tuple[int, int]:
    if not (match := _FULL_HEADER.fullmatch(line)):
        message = _("found {found}; an RLE header reads x = 3, y = 3, rule = B3/S23.")
        raise FileError(message.format(found=quoted(line)))
    if re.search("[$!]", line):
        raise FileError(_("the rule runs into the cells; put a space or a new line between them."))
    contents.rule = (match[3] or contents.rule).strip(" \t,;")
    return whole(match[2]), whole(match[1])


def _end_of_runs(text: str, start: int, file: str | None) -> int:
    """Where the `!` is. One inside a comment does not count."""
    while (end := text.find("!", start)) >= 0:
        line_start = max(text.rfind("\n", start, end), start)
        if not text[line_start:end].lstrip().startswith("#"):
            return end
        start = text.find("\n", end) % (len(text) + 1)
    message = _("there is no final !, so the file looks cut short; if it is whole, add one.")
    raise FileError(message, file, line_at(text, len(text.rstrip())))


def _runs(text: str, start: int, end: int, file: str | None) -> bytes:
    body = text[start:end]
    if "#" in body:
        body = _COMMENT.sub(lambda comment: " " * len(comment[0]), body)
    data = body.encode("latin-1", "replace").translate(None, _BLANKS.encode("latin-1"))
    if data.translate(None, _SYMBOLS.encode()) or data[-1:].isdigit():
        wrong = re.search(f"[^{_SYMBOLS}{_BLANKS}]", body)
        place = start + wrong.start() if wrong else end
        message = _("found {found}; a run is a count, then b (dead), o (live) or $ (next row).")
        raise FileError(message.format(found=quoted(text[place])), file, line_at(text, place))
    if b"O" in data and not data.translate(None, b"0123456789$BObo"):
        data = data.lower()  # typed in capitals; with many states, a dead cell would be a dot
    return data


def write(pattern: Pattern) -> str:
    top, left, rows, cols = regions.enclosing(pattern.box)
    first = first_cell(pattern.board)
    extended = f"#CXRLE Pos={left + first[1]},{top + first[0]}"
    lines = [extended + f" Gen={pattern.generation}" * bool(pattern.generation)]
    lines += [f"#N {one_line(pattern.name)}"] * bool(pattern.name)
    for remark in remarks(pattern):
        author = remark.removeprefix("Author: ")
        lines.append(f"#C {remark}".rstrip() if author == remark else f"#O {author}")
    lines.append(f"x = {cols}, y = {rows}, rule = {pattern.full_rule}")
    body = b"\n".join(runs.encode(pattern.region, pattern.rule.states > 2))
    return "\n".join([*lines, body.decode() + "!\n"]) + pattern.rule.source
