"""The harness that runs Python, and starts any other program."""

import json
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tesela.lab.exercises.conventions import Arguments
from tesela.lab.running.areas import WorkArea
from tesela.lab.running.embedded import EmbeddedHarness
from tesela.lab.running.harness import INSIDE, PATIENCE, TYPED_TO_A_SCRIPT, Harness, Reply
from tesela.lab.running.outlines import Loop, SourceOutline
from tesela.lab.running.processes import Run
from tesela.lab.running.programs import Feed, Program, naming

_PACKAGE = "_tesela_harness"
_START = f"import sys; sys.path[:1] = sys.argv[1:2]; import {_PACKAGE}.serving as s; s.serve()"


class PythonHarness:
    first_index = 0

    def __init__(
        self, area: WorkArea, tools: Sequence[str] = (), embedded: EmbeddedHarness | None = None
    ) -> None:
        self.area = area
        self.harness = embedded or _in_a_process(area, tools)

    def command(self, words: Sequence[str], folder: Path) -> Reply:
        """Run a tool, such as a compiler."""
        request = {"do": "command", "words": words, "folder": str(folder)}
        return self.harness.ask(json.dumps(request), 2 * PATIENCE)

    def program(self, source: SourceOutline, program: Program, feed: Feed) -> Run:
        named = replace(program, command=[source.path, *program.words], folder=source.path.parent)
        return self.feed(named, feed, "program")

    def feed(self, program: Program, feed: Feed, job: str = "command") -> Run:
        folder, case_file = self.area.places(program.folder or self.area.folder, feed)
        request = {
            "do": job,
            "words": naming(program.words, case_file),
            "folder": str(folder),
            "keyboard": program.typed(feed, case_file),
            "files": {str(case_file): feed.file_text},
        }
        return self.harness.ask(json.dumps(request), program.timeout).run

    def call(
        self, source: SourceOutline, name: str, calls: list[Arguments], style: str, timeout: float
    ) -> Reply:
        request = _request("call", source, name=name, calls=calls, style=style)
        return self.harness.ask(request, timeout, _request("load", source))

    def watch(
        self, source: SourceOutline, loop: Loop, plan: dict[str, Any], timeout: float
    ) -> Reply:
        keyboard = TYPED_TO_A_SCRIPT
        request = _request("watch", source, line=loop.place, keyboard=keyboard, plan=plan)
        return self.harness.ask(request, timeout)


def _in_a_process(area: WorkArea, tools: Sequence[str]) -> Harness:
    shutil.copytree(INSIDE, area.given / _PACKAGE)  # the sandbox hides Tesela
    start = [sys.executable, "-B", "-c", _START, str(area.given)]
    hidden = ["tesela"] if area.is_copy else []
    return Harness(area, lambda token: [*start, token, *hidden], tools)


def _request(job: str, source: SourceOutline, **details: Any) -> str:
    place = {"source": str(source.path), "folder": str(source.path.parent)}
    return json.dumps({"do": job, **place, **details})
