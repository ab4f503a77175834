"""Running a script that never ends: the case replaces its board, and its frames are kept."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from .calling import is_table, plain, shape
from .reading import parse
from .shadows import Enough, hooks

_LEAST = 5  # rows and columns; a smaller table is a pattern or a kernel


class Watcher:
    """harness.m does the same for Octave."""

    def __init__(self, plan: dict[str, Any]) -> None:
        self.plan = plan
        self.sizes: list[tuple[int, int]] = []
        self.boards: list[Any] = []  # at the start of each turn of the loop
        self.frames: list[Any] = []  # the first that each turn drew
        self._name = ""  # of the variable that holds the board

    def run(self, source: Path, line: int) -> None:
        module = parse(source)
        for node in ast.walk(module):
            if isinstance(node, ast.For | ast.While) and node.lineno == line:
                hook = ast.Expr(ast.Call(ast.Name("__turn__", ast.Load()), [], []))
                node.body.insert(0, ast.copy_location(hook, node))
        hooks.reset(waits=1000)
        hooks.draw = self.draw
        names = {"__name__": "__main__", "__file__": str(source), "__turn__": self.turn}
        exec(compile(ast.fix_missing_locations(module), source, "exec"), names)

    def turn(self) -> None:
        tables = dict(_tables(sys._getframe(1)))
        if not self.boards:
            boards = {name: table for name, table in tables.items() if _is_board(table)}
            self.sizes = sorted(map(shape, boards.values()))
            self._name = self._replace(boards)
        self.boards.append(plain(tables.get(self._name)))
        if len(self.boards) >= self.plan["turns"]:
            raise Enough

    def _replace(self, boards: dict[str, Any]) -> str:
        """In place, since a function's variables cannot be assigned from outside."""
        replaced = []
        for case in filter(None, (self.plan["board"], self.plan["with_margin"])):
            for name, board in boards.items():
                if shape(board) == shape(case):
                    replaced.append(name)
                    for row, cells in zip(board, case, strict=True):
                        row[:] = cells
        if not replaced:
            raise Enough
        return replaced[0]

    def draw(self, picture: Any) -> None:
        table = plain(picture)
        is_due = len(self.frames) < len(self.boards)
        if is_due and _values(table) in (1, 2):
            self.frames.append(table)
        if len(self.frames) >= self.plan["frames"]:
            raise Enough


def _tables(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """Those in variables, and in the attributes of the student's objects."""
    variables = frame.f_globals | dict(frame.f_locals)
    for name, value in variables.items():
        if is_table(value):
            yield name, value
        elif type(value).__module__ == "__main__" and hasattr(value, "__dict__"):
            attributes = vars(value).items()
            yield from ((f"{name}.{key}", held) for key, held in attributes if is_table(held))


def _is_board(table: Any) -> bool:
    cells = plain(table)
    is_binary = _values(cells) == 2 and all(cell in (0, 1) for row in cells for cell in row)
    return is_binary and min(shape(table)) >= _LEAST


def _values(table: Any) -> int:
    """How many different numbers a plain table holds, or 0 if it is not one."""
    cells = [cell for row in table for cell in row] if is_table(table) else []
    return len(set(cells)) if all(isinstance(cell, int | float) for cell in cells) else 0
