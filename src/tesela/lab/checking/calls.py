"""Trying a function: what it returns, changes or prints is read as its answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from tesela.lab.checking.trials import Trial, failed, judged
from tesela.lab.exercises.answers import Numbers, Rows
from tesela.lab.exercises.conventions import Arguments, Case, CaseFile, Convention, Scope
from tesela.lab.exercises.exercise import TableExercise, as_rows
from tesela.lab.running.octave import OctaveHarness
from tesela.lab.running.outlines import SourceOutline
from tesela.lab.running.python import PythonHarness


@dataclass
class Caller:
    exercise: TableExercise
    harness: PythonHarness | OctaveHarness
    source: SourceOutline
    name: str
    convention: Convention
    style: str  # a board goes as "lists", "arrays", one "flat" list, or "held" by their variable
    timeout: float
    is_mute: bool = True  # so far it has given nothing that we could read

    def attempt(self, case: Case) -> Trial:
        calls = [list(map(self._passed, call)) for call in self.convention.calls(case)]
        run, values = self.harness.call(self.source, self.name, calls, self.style, self.timeout)
        if failure := failed(case, run):
            return failure
        results = values.get("calls", [])
        if self.convention.scope == Scope.ROW:
            table = _from_rows(calls, results)
        else:
            table = self._from_one_call(case, calls[0], results[0]) if results else None
        if table is None:
            table = self.exercise.verdict(case, run.output).actual or None
        self.is_mute &= table is None
        if table is None:
            table = _unchanged(self.convention.calls(case), self.convention.scope)
        return judged(case, run, self.exercise.judge(case, table))

    def _from_one_call(self, case: Case, sent: Arguments, result: dict[str, Any]) -> Rows | None:
        read = (_as_number, _as_list, _as_table)[self.exercise.dimensions]
        tables = [table for table in map(read, _offered(sent, result)) if table is not None]
        shape = list(map(len, self.exercise.expected(case)))
        if self.style == "flat":
            lists = (
                one for one in _offered(sent, result) if _is_flat(one) and len(one) == sum(shape)
            )
            tables = [as_rows(np.reshape(cells, (len(shape), -1))) for cells in lists]
        return min(tables, key=lambda table: list(map(len, table)) != shape, default=None)

    def _passed(self, argument: Any) -> Any:
        if self.style == "flat" and _as_table(argument):
            return [cell for row in argument for cell in row]
        if not isinstance(argument, CaseFile):
            return argument
        path = self.harness.area.given / self.exercise.file_name
        path.write_text(argument.text, "utf-8")
        return str(path if argument.is_named_in_full else path.with_suffix(""))


def _from_rows(calls: list[Arguments], results: list[dict[str, Any]]) -> Rows | None:
    """A call that changes nothing and returns nothing has left its row as it was."""
    rows: Rows = []
    has_answered = False
    for index, (sent, result) in enumerate(zip(calls, results, strict=False)):
        offered = (_row_in(value, index) for value in _offered(sent, result))
        rows_offered = (row for row in offered if row is not None)
        row = min(rows_offered, key=lambda row: len(row) != len(calls), default=None)
        has_answered |= row is not None
        rows.append(row if row is not None else _row_in(sent[0], index) or ())
    return rows if has_answered else None


def _offered(sent: Arguments, result: dict[str, Any]) -> Iterator[Any]:
    """What was returned, its parts as in `return board, score`, and any argument that changed."""
    returned = result["returned"]
    yield returned
    yield from returned if isinstance(returned, list) else ()
    pairs = zip(sent, result["arguments"], strict=False)
    yield from (after for before, after in pairs if isinstance(before, list) and after != before)


def _unchanged(calls: list[Arguments], scope: Scope) -> Rows:
    if scope == Scope.ROW:
        return [_row_in(call[0], index) or () for index, call in enumerate(calls)]
    return next(filter(None, map(_as_table, calls[0])), [])


def _row_in(value: Any, index: int) -> Numbers | None:
    """A list, or this row of a whole board."""
    if (as_list := _as_list(value)) is not None:
        return as_list[0] if as_list else ()
    table = _as_table(value)
    return table[index] if table and index < len(table) else None


def _as_table(value: Any) -> Rows | None:
    if isinstance(value, list) and all(map(_is_flat, value)):
        return [tuple(row) for row in value]
    return None


def _as_list(value: Any) -> Rows | None:
    table = [tuple(value)] if _is_flat(value) else _as_table(value)
    if table is None or (len(table) > 1 and any(len(row) != 1 for row in table)):
        return None
    flat = tuple(cell for row in table for cell in row)
    return [flat] if flat else []


def _as_number(value: Any) -> Rows | None:
    table = _as_list([value] if _is_flat([value]) else value)
    return table if table and len(table[0]) == 1 else None


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and all(type(item) in (int, float) for item in value)
