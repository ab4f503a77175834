"""A harness that answers its requests in this very process, for where there can be no other.

It isolates nothing. The site runs it inside the browser's sandbox.
"""

import builtins
import io
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tesela.lab.running.areas import WorkArea
from tesela.lab.running.harness import PATIENCE, Reply
from tesela.lab.running.inside import serving, shadows
from tesela.lab.running.programs import without_folders
from tesela.lab.running.supervising import Supervisor


class EmbeddedHarness:
    """Takes the requests of a `Harness`. When its area closes, the process is as it was."""

    def __init__(self, area: WorkArea, supervisor: Supervisor) -> None:
        self.area, self.supervisor = area, supervisor
        self._prepared = ""
        self._borrowed = area.cleanup.enter_context(ExitStack())
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Where a harness with a process of its own would start another."""
        self._borrowed.close()
        self._borrowed.enter_context(_borrowed_process(self.area.folder))
        self._prepared = ""
        serving.set_up(hidden=[])
        vars(builtins).update(open=_open)
        vars(os).update(_exit=self.supervisor.exit, write=self.supervisor.write)
        shadows.hooks.time_limit = self.supervisor.limiting_a_statement

    def ask(self, request: str, timeout: float, preparation: str = "") -> Reply:
        if preparation not in ("", self._prepared):
            reply = self._exchange(preparation, max(timeout, PATIENCE / 4))
            if reply.run.ending != "exit" or reply.run.status:
                return reply
        self._prepared = preparation
        return self._exchange(request, timeout)

    def _exchange(self, text: str, timeout: float) -> Reply:
        request = json.loads(text)
        values: serving.Values = {"status": 0}

        def job() -> int:
            serving.answer(request, values, complain=partial(print, end="", file=sys.stderr))
            return values["status"]

        with typing(request.get("keyboard", "")):
            run = self.supervisor.run(job, timeout)
        if self.supervisor.is_halted:
            values = {}
            self._start_afresh()
        tidied = without_folders(run, self.area.folder, self.area.scratch, self.area.given)
        return Reply(tidied, json.loads(json.dumps(values)))


@contextmanager
def typing(keyboard: str) -> Iterator[None]:
    """Standard input holds this text inside the block."""
    outer, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(keyboard.encode()), "utf-8")
    try:
        yield
    finally:
        sys.stdin = outer


def _open(file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
    """Code that opens descriptor 0 means standard input, and must not close this process's."""
    if file == 0:
        return sys.stdin.buffer if "b" in mode else sys.stdin
    return io.open(file, mode, *others, **options)  # noqa: UP020 (the built-in is replaced)


@contextmanager
def _borrowed_process(folder: Path) -> Iterator[None]:
    """Put back what the harness changes, and what a student's code usually does."""
    names = {owner: dict(vars(owner)) for owner in (builtins, os, time, shadows.hooks)}
    settings = sys.argv, sys.path[:], sys.meta_path[:]
    main, depth = sys.modules["__main__"], sys.getrecursionlimit()
    try:
        with chdir(folder):
            yield
    finally:
        sys.argv, sys.path[:], sys.meta_path[:] = settings
        sys.modules["__main__"] = main
        sys.setrecursionlimit(depth)
        _forget_modules(folder)
        for owner, before in names.items():
            vars(owner).update(before)
            for name in vars(owner).keys() - before.keys():
                delattr(owner, name)


def _forget_modules(folder: Path) -> None:
    """The student's, and the stand-ins for libraries."""
    for name, module in list(sys.modules.items()):
        is_theirs = str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(folder))
        if is_theirs or isinstance(module, shadows.InertModule):
            del sys.modules[name]
