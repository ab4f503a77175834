"""The outline of an Octave file or notebook, and its functions set apart from its script."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tesela import files
from tesela.lab.running.inside.reading import notebook_cells
from tesela.lab.running.outlines import Function, Loop, SourceOutline

_TOKEN = re.compile(
    r"""(?P<comment>^[ \t]*[%\#]\{[ \t]*\n(?s:.*?)^[ \t]*[%\#]\}|[%\#].*|\.\.\..*\n)
    |(?P<transpose>(?<=[\w)\]}.'])')
    |(?P<string>'(?:[^'\n]|'')*+'|"(?:[^"\\\n]|\\.|"")*+")
    |(?P<number>\d[\d.]*+)
    |(?P<name>(?<!\.)[^\W\d]\w*+)
    |(?P<sign>[()\[\]{},;\n])""",
    re.MULTILINE | re.VERBOSE,
)
_HEADER = re.compile(r"function\s*(?:(?:\[[^\]]*\]|\w+)\s*=)?\s*(\w+)[ \t]*(?:\(([^)]*)\))?")
_CONSTANT = re.compile(r"\b([A-Za-z]\w*) *= *(\d{1,9}) *[;,\n]")
_LOOPS = ("for", "parfor", "while", "do")
_OPENERS = (*_LOOPS, "function", "if", "switch", "try", "unwind_protect")
_CLOSERS = ("end", "until", "end_try_catch", "end_unwind_protect", *(f"end{w}" for w in _OPENERS))


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    is_bare: bool  # outside all brackets, where `end` closes a block


class Block(NamedTuple):
    keyword: str
    start: int
    end: int
    body: int  # where its first statement can go


def outline(path: Path) -> SourceOutline:
    is_notebook = files.extension(path) == "ipynb"
    code = "\n".join(notebook_cells(path)) if is_notebook else files.read_text(path)
    tokens, blocks = _tokens(code), _blocks(code)

    def mentions(start: int, end: int) -> frozenset[str]:
        return frozenset(t.text for t in tokens if t.kind == "name" and start <= t.start < end)

    functions, owners = [], {}
    for block in blocks:
        if header := block.keyword == "function" and _HEADER.match(code, block.start):
            parameters = tuple(re.findall(r"(?:^|,)\s*([\w~]+)", header[2] or ""))
            used = mentions(header.end(), block.end)
            required = min(1, len(parameters)) if used & {"nargin", "exist"} else len(parameters)
            required -= (header[2] or "").count("=") + ("varargin" in parameters)
            functions.append(Function(header[1], parameters, max(0, required), used))
            owners[block] = header[1]
    loops = [
        Loop(block.body, _owner(block, owners), mentions(block.start, block.end))
        for block in blocks
        if block.keyword in _LOOPS
    ]
    script = [token for token in _tokens(split(code)[1]) if token.kind == "name"]
    is_main = not script and bool(functions) and not functions[0].parameters
    return SourceOutline(
        path,
        "octave",
        tuple(functions),
        tuple(loops),
        frozenset([functions[0].name] if is_main else (token.text for token in script)),
        frozenset(token.text[1:-1] for token in tokens if token.kind == "string"),
        frozenset(int(t.text) for t in tokens if t.text.isdecimal() and len(t.text) < 9),
        {name: int(value) for name, value in _CONSTANT.findall(code)},
        is_program=is_main or bool(script),
        code=code,
    )


def _owner(loop: Block, functions: dict[Block, str]) -> str | None:
    return next((name for one, name in functions.items() if one.start < loop.start < one.end), None)


@lru_cache(maxsize=256)
def split(code: str) -> tuple[str, str]:
    """The functions, and the script around them. Each keeps its lines' numbers."""
    functions = script = ""
    done = 0
    for block in (one for one in _blocks(code) if one.keyword == "function"):
        between, definition = code[done : block.start], code[block.start : block.end]
        is_open = block.end == block.body
        functions += _blanked(between) + definition + "\nend\n" * is_open
        script += between + _blanked(definition)
        done = block.end
    script += code[done:]
    has_code = any(token.kind == "name" for token in _tokens(script))
    return functions, script if has_code else ""


def _blanked(code: str) -> str:
    return "\n" * code.count("\n")


@lru_cache(maxsize=256)
def _tokens(code: str) -> list[Token]:
    tokens, depth = [], 0
    for found in _TOKEN.finditer(code):
        depth += (found[0] in "([{") - (found[0] in ")]}" and depth > 0)
        if found.lastgroup not in ("comment", "transpose"):
            tokens.append(Token(found.lastgroup or "", found[0], *found.span(), is_bare=not depth))
    return tokens


def _blocks(code: str) -> list[Block]:
    """The functions and the outermost loops. A function with no `end` has its body at its end."""
    tokens = [token for token in _tokens(code) if token.is_bare]
    opened = sum(token.text in _OPENERS for token in tokens)
    closed = sum(token.text in _CLOSERS for token in tokens)
    starts = [token.start for token in tokens if token.text == "function"]
    if opened == closed or not starts:
        return list(_closed_blocks(tokens))
    ends = [*starts[1:], len(code)]
    functions = [
        Block("function", start, end, end) for start, end in zip(starts, ends, strict=True)
    ]
    return functions + list(_closed_blocks([t for t in tokens if t.text != "function"]))


def _closed_blocks(tokens: list[Token]) -> Iterator[Block]:
    stack: list[int] = []
    for index, token in enumerate(tokens):
        if token.text in _OPENERS:
            stack.append(index)
        elif token.text in _CLOSERS and stack:
            first = stack.pop()
            keyword, around = tokens[first].text, {tokens[outer].text for outer in stack}
            is_function = keyword == "function" and keyword not in around
            if is_function or (keyword in _LOOPS and around.isdisjoint(_LOOPS)):
                breaks = (one for one in tokens[first:index] if one.text in ("do", *",;\n"))
                yield Block(
                    keyword, tokens[first].start, token.end, next(breaks, tokens[first]).end
                )
