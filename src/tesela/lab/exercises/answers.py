"""Finding the answer among the prompts, brackets and headings that a program prints.

`tesela.tables` reads files, and refuses what it cannot be sure of. Here anything goes, since the
answer is then compared with the right one.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from tesela.maze.arrays import WALL

Numbers = tuple[float, ...]
Rows = list[Numbers]

_NOISE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]"  # colours and cursor moves
    r"|\bnp\.\w+(?=\()|\barray(?=\()|\bdtype=\w+"  # NumPy's wrappings
)
_CRT_MOVE = re.compile(r"\x1b\[(?:6n|[0-9;]*m)")  # these take no room on a line
_AXIS = re.compile(r"(?i)\b(?:row|col|column|fil|fila|columna|[rfcxyij]) *+[=:]? *+(?=\d++(?! *:))")
_TOKEN = re.compile(r"(?P<number>-?\d+(?:\.\d*)?(?:e[+-]?\d+)?(?![\w]))|\w+|[:=?]", re.IGNORECASE)
_ROW_END = re.compile(r"[\])}]\s*+,?\s*+(?=[\[({])|[-=]>|→|;(?= *+\d++[ ,]++\d)|\n")
_OCTAVE_HEADING = re.compile(r"^ *Columns? (\d+)(?: (?:through|and) \d+)?:? *$", re.MULTILINE)
_DRAWN_ROW = re.compile(r"^[ |]*+(?:[.·□#*XOo█■] *+)++\|?$", re.MULTILINE)
_CRT_WRAP = re.compile(r"^(.{80})\n", re.MULTILINE)  # it breaks lines there, even in a number
_BEFORE_AN_ARROW = re.compile(r"^[^>→\n]*(?:[-=]>|→)(?![^\n]*[>→])", re.MULTILINE)
_BRACKETED_CELLS = re.compile(r"(?:\[ *+[\d.]*+ *+\] *+){2,}")
_EMPTY_CELL = re.compile(r"(?<![^\s|\[,])[.·_](?![^\s|\],])|(?<=[|│\[]) ++(?=[|│\]])")
_DASH = re.compile(r"(?<![^\s|])-(?![^\s|])")
_JOINED_PAIRS = re.compile(r"(?<![\d,])\d++,\d++(?: ++\d++,\d++)++")


class NumberLine(NamedTuple):
    label: str  # the words before the numbers, such as a prompt
    numbers: Numbers


def texts(output: str) -> Iterator[str]:
    """The output without its colours, and then what else it may have been meant to be."""
    text = _NOISE.sub(" ", _CRT_MOVE.sub("", output))
    yield text
    if _CRT_WRAP.search(text):
        yield _CRT_WRAP.sub(r"\1", text)
    if _DASH.search(text):  # an empty cell, or else a separator
        yield _DASH.sub("0", text)


def numbered_lines(text: str) -> list[NumberLine]:
    """Each line that ends in numbers. A nested list counts as a line for each inner list.

    >>> list(map(tuple, numbered_lines("Board (4x4)? [[2, 0], [4.0, 8]]\\nBye")))
    [('Board 4x4 ?', (2, 0)), ('', (4, 8))]
    """
    lines = []
    for part in _ROW_END.split(text):
        words: list[str] = []
        numbers: list[float] = []
        for token in _TOKEN.finditer(part):
            if token["number"] and len(token[0]) < 200:
                numbers.append(_value(token[0]))
            else:
                words.append(token[0])
                numbers.clear()
        if numbers:
            lines.append(NumberLine(" ".join(words), tuple(numbers)))
    return lines


def _value(text: str) -> float:
    value = max(-1e15, min(float(text), 1e15))
    return int(value) if value.is_integer() else value


def table(output: str, rows: int, cols: int, binary: bool = False) -> Rows:
    """The last table of this size or, if there is none, the last block of numbers.

    >>> table("ans =\\n\\n   2   0\\n   4   8\\n\\nScore: 12\\n", 2, 2)
    [(2, 0), (4, 8)]
    """
    text = _BEFORE_AN_ARROW.sub("", _NOISE.sub(" ", output))
    text = _EMPTY_CELL.sub("0", _spelled_out(text) if binary else text)
    text = _BRACKETED_CELLS.sub(lambda cells: re.sub(r"[\[\]]", " ", cells[0]), text)
    lines = _rejoined(text)
    bare = [line.numbers for line in lines if not line.label]
    for candidates in (bare, [line.numbers for line in lines]):
        fitting = [numbers for numbers in candidates if len(numbers) == cols]
        if fitting and len(fitting) % rows == 0:
            return fitting[-rows:]
    if trimmed := _right_hand_side([line.numbers for line in lines], rows, cols):
        return trimmed
    blocks = [list(block) for _size, block in groupby((line.numbers for line in lines), len)]
    block = max(reversed(blocks), key=lambda block: len(block) * len(block[0]), default=[])
    flat = [number for numbers in block for number in numbers]
    if len(flat) == rows * cols and 1 in (len(block), len(block[0])):
        return [tuple(flat[start : start + cols]) for start in range(0, len(flat), cols)]
    return block


def _right_hand_side(lines: Rows, rows: int, cols: int) -> Rows:
    """As in the 2048 handout, a row may follow its own number, or the row that it was before."""
    wide = [numbers for numbers in lines if len(numbers) >= cols > 1]
    if not wide or len(wide) % rows:
        return []
    for number, numbers in enumerate(wide[-rows:], 1):
        is_numbered = len(numbers) % cols == 1 and numbers[0] == number
        if len(numbers) - is_numbered not in (cols, 2 * cols):
            return []
    return [numbers[-cols:] for numbers in wide[-rows:]]


def _spelled_out(text: str) -> str:
    """Cells written as `True`, `0110` or `.##.` become 0 and 1 with spaces between."""
    text = re.sub(r"(?i)\bfalse\b", "0", re.sub(r"(?i)\btrue\b", "1", text))
    text = _DRAWN_ROW.sub(lambda row: re.sub(r"[^\s|0]", "1", re.sub("[.·□]", "0", row[0])), text)
    return re.sub(r"(?<![\w.+-])[01]{3,}(?![\w.])", lambda digits: " ".join(digits[0]), text)


def _rejoined(text: str) -> list[NumberLine]:
    """Octave prints a wide table in slices, each under a heading; put them side by side."""
    before, *slices = _OCTAVE_HEADING.split(text)
    lines, height = numbered_lines(before), 0
    for first_column, part in zip(slices[::2], slices[1::2], strict=True):
        found = numbered_lines(part)
        if first_column == "1":
            height = len(found)
        elif 0 < height <= len(found):
            pairs = zip(lines[-height:], found, strict=False)
            lines[-height:] = [
                NumberLine("", left.numbers + right.numbers) for left, right in pairs
            ]
            found = found[height:]
        lines += found
    return lines


def drawn(maze: Sequence[Sequence[int]], output: str) -> Iterator[frozenset[tuple[int, int]]]:
    """In each picture of this maze, the places, from 1, that are marked with one character."""
    lines = [line.strip() for line in next(texts(output)).splitlines()]
    places = list(product(range(1, len(maze) + 1), range(1, len(maze[0]) + 1)))
    walls = {(row, col) for row, col in places if maze[row - 1][col - 1] == WALL}
    for top in range(len(lines) - len(maze) + 1):
        block = lines[top : top + len(maze)]
        if block[0] != block[-1] or len(block[0]) < len(maze[0]):  # both are solid wall
            continue
        width = -(-len(block[0]) // len(maze[0]))
        by_character: dict[str, set[tuple[int, int]]] = {}
        for row, col in places:
            character = block[row - 1][(col - 1) * width : col * width].strip()
            by_character.setdefault(character, set()).add((row, col))
        if walls in by_character.values():
            groups = (group for mark, group in by_character.items() if mark not in ("", "0"))
            yield from (frozenset(group) for group in groups if group != walls)


def paths(output: str) -> Iterator[Rows]:
    """The pairs that make up the path, read in each way that is plausible, likeliest first.

    A pair after some words may be the first of the path behind a prompt, or a remark.

    >>> list(paths("File name: (2, 2)\\n(2, 3)\\nSteps: 1"))
    [[(2, 2), (2, 3)], [(2, 3)]]
    """
    text = _AXIS.sub(" ", _NOISE.sub(" ", output))
    text = _JOINED_PAIRS.sub(lambda pairs: "\n".join(["", *pairs[0].split(), ""]), text)
    lines = numbered_lines(text)
    pairs = [line for line in lines if len(line.numbers) == 2 and min(line.numbers) >= 0]
    labels = Counter(line.label for line in pairs)
    usual = max(labels, key=lambda label: (labels[label], not label), default="")
    if usual and labels[usual] < 2:
        yield []  # only remarks, as in "Entrance: 2 2"
        yield [line.numbers for line in pairs[-2:]]
        return
    own = [line.label == usual for line in pairs]
    opens = [mine or next_is for mine, next_is in zip(own, [*own[1:], False], strict=False)]
    for chosen in (opens, own):
        yield [line.numbers for line, wanted in zip(pairs, chosen, strict=True) if wanted]
