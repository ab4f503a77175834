"""The harness that runs Octave. inside/harness.m is its other half."""

import json
import re
from pathlib import Path
from typing import Any

from tesela.lab.exercises.conventions import Arguments
from tesela.lab.running.areas import WorkArea
from tesela.lab.running.harness import INSIDE, TYPED_TO_A_SCRIPT, Harness, Reply
from tesela.lab.running.octave_source import split
from tesela.lab.running.outlines import Loop, SourceOutline
from tesela.lab.running.processes import Run
from tesela.lab.running.programs import Feed, Program, naming

OCTAVE = ("octave-cli", "--quiet", "--norc", "--no-history", "--no-line-editing")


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


def _literal(value: Any) -> str:
    if isinstance(value, str | Path):
        return "'" + re.sub(r"[\r\n]", " ", str(value)).replace("'", "''") + "'"
    if isinstance(value, list):
        return json.dumps(value).replace("], [", "; ")
    return "[]" if value is None else str(value).lower()
