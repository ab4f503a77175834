"""Octave files and notebooks: their outline, and the harness that runs them."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tesela import files
from tesela.lab.exercises.conventions import Arguments
from tesela.lab.running.areas import WorkArea
from tesela.lab.running.harness import INSIDE, TYPED_TO_A_SCRIPT, Harness, Reply
from tesela.lab.running.inside.reading import notebook_cells
from tesela.lab.running.outlines import Function, Loop, SourceOutline
from tesela.lab.running.processes import Run
from tesela.lab.running.programs import Feed, Program, naming

OCTAVE = ("octave-cli", "--quiet", "--norc", "--no-history", "--no-line-editing")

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


class OctaveHarness:
    first_index = 1

    def __init__(self, area: WorkArea) -> None:
        self.area = area
        script = area.given / "harness.m"
        script.write_bytes((INSIDE / script.name).read_bytes())
        self.harness = Harness(area, lambda token: [*OCTAVE, str(script), token])
        self._written: dict[tuple[str, str], Path] = {}

    def call(
        self, source: SourceOutline, name: str, calls: list[Arguments], style: str, timeout: float
    ) -> Reply:
        functions, _script = split(source.code)
        listed = ", ".join("{" + ", ".join(map(_literal, call)) + "}" for call in calls)
        request = f"__call__({_literal(name)}, {{{listed}}}, {self._handed('keyboard', '')})"
        reply = self.harness.ask(request, timeout, self._loading(source, functions))
        results = zip(reply.values.get("calls", []), calls, strict=False)
        return Reply(reply.run, {"calls": [_as_python_gives(*result) for result in results]})

    def watch(
        self, source: SourceOutline, loop: Loop, plan: dict[str, Any], timeout: float
    ) -> Reply:
        hooked = f"{source.code[: loop.place]} __turn__(); {source.code[loop.place :]}"
        functions, script = split(hooked)
        path = self._file(source, script or _call_to_main(source))
        fields = ", ".join(f"'{name}', {_literal(value)}" for name, value in plan.items())
        keyboard = self._handed("keyboard", TYPED_TO_A_SCRIPT)
        request = f"__watch__({_literal(path)}, struct({fields}), {keyboard})"
        return self.harness.ask(request, timeout, self._loading(source, functions))

    def program(self, source: SourceOutline, program: Program, feed: Feed) -> Run:
        """Its functions are defined first, wherever MATLAB lets them stand."""
        functions, script = split(source.code)
        folder, case_file = self.area.places(source.path.parent, feed)
        arguments = [
            _literal(self._file(source, script or _call_to_main(source))),
            self._handed("keyboard", program.typed(feed, case_file)),
            "{" + ", ".join(map(_literal, naming(program.words, case_file))) + "}",
            _literal(folder),
            _literal(case_file),
            self._handed("case", feed.file_text),
        ]
        request = f"__program__({', '.join(arguments)})"
        return self.harness.ask(request, program.timeout, self._loading(source, functions)).run

    def _handed(self, name: str, text: str) -> str:
        (self.area.given / name).write_text(text, "utf-8")
        return _literal(self.area.given / name)

    def _loading(self, source: SourceOutline, functions: str) -> str:
        definitions = self._file(source, f"1; {functions}")
        places = ", ".join(map(_literal, (source.path.parent, definitions)))
        names = ", ".join(_literal(function.name) for function in source.functions)
        return f"__load__({places}, {{{names}}})"

    def _file(self, source: SourceOutline, code: str) -> Path:
        key = source.path.stem, code
        if key not in self._written:
            path = self.area.given / str(len(self._written)) / f"{source.path.stem}.m"
            path.parent.mkdir()
            path.write_text(code + "\n", "utf-8")
            self._written[key] = path
        return self._written[key]


def _call_to_main(source: SourceOutline) -> str:
    """A file that holds only functions is run by calling its first."""
    return "".join(f"{function.name}();" for function in source.functions[:1])


def _as_python_gives(result: dict[str, Any], arguments: Arguments) -> dict[str, Any]:
    """Every value in Octave is a table, and no function changes its arguments."""
    tables = [output and _table(**output) for output in result["outputs"]]
    returned = tables[0] if len(tables) == 1 else tables or None
    return {"returned": returned, "arguments": arguments}


def _table(rows: int, cells: list[float]) -> list[list[float]]:
    cols = len(cells) // max(rows, 1)
    return [cells[row * cols : (row + 1) * cols] for row in range(rows)]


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


def _literal(value: Any) -> str:
    if isinstance(value, str | Path):
        return "'" + re.sub(r"[\r\n]", " ", str(value)).replace("'", "''") + "'"
    if isinstance(value, list):
        return json.dumps(value).replace("], [", "; ")
    return "[]" if value is None else str(value).lower()
