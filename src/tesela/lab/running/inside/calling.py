"""Calling one of the student's functions, and making plain data of what comes back."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from numbers import Real
from operator import attrgetter
from types import ModuleType
from typing import Any

from .shadows import Inert

_MOST_ITEMS = 20_000


class NoPlaceForTheBoard(Exception):
    pass


def call(module: ModuleType, name: str, arguments: list[Any], style: str) -> dict[str, Any]:
    """With "held" in the style, the first argument goes into a global or an attribute."""
    values = [_as_argument(module, value, "arrays" in style) for value in arguments]
    class_name, _dot, method = name.rpartition(".")
    owner = _instance(getattr(module, class_name), values) if class_name else module
    function = getattr(owner, method)
    if "held" not in style:
        returned = function(*values)
        return {"returned": plain(returned), "arguments": plain(values)}
    board, *others = values
    holder = _holder(owner, function)
    before = getattr(owner, holder, None)
    setattr(owner, holder, _as_argument(module, board, hasattr(before, "shape")))
    returned = function(*others)
    return {"returned": plain(returned), "arguments": [plain(getattr(owner, holder))]}


def _as_argument(module: ModuleType, value: Any, as_array: bool) -> Any:
    if isinstance(value, dict):
        return attrgetter(value["their"])(module)
    if value is None:
        return Inert()
    if as_array and isinstance(value, list) and "numpy" in sys.modules:
        return sys.modules["numpy"].array(value)
    return value


def _instance(kind: type, values: list[Any]) -> Any:
    board = values[0] if values else None
    rows, cols = (len(board), len(board[0])) if is_table(board) else (4, 4)  # type: ignore[arg-type, index]
    for arguments in ((rows, cols), (rows,), (board,), ()):
        with suppress(Exception):
            instance = kind(*arguments)
            if any(map(is_table, vars(instance).values())):
                return instance
    return kind()


def _holder(owner: Any, function: Callable[..., Any]) -> str:
    """The name of the table that the function works on, itself or through those that it calls."""
    names = list(_names_reached(owner, function, set()))
    tables = [name for name in names if is_table(getattr(owner, name, None))]
    tables = [name for name in tables if min(shape(getattr(owner, name))) >= 4]
    unset = [name for name in names if vars(owner).get(name, 0) in (None, [])] if not tables else []
    if not tables and not unset:
        raise NoPlaceForTheBoard
    return (tables or unset)[0]


def _names_reached(owner: Any, function: Any, seen: set[str]) -> Iterator[str]:
    codes = [function.__code__] if hasattr(function, "__code__") else []
    for code in codes:
        codes += [inner for inner in code.co_consts if hasattr(inner, "co_names")]
        for name in code.co_names:
            if name not in seen:
                seen.add(name)
                yield name
                yield from _names_reached(owner, getattr(owner, name, None), seen)


def is_table(value: Any) -> bool:
    if isinstance(value, Inert):
        return False
    if not isinstance(value, list):
        return getattr(value, "ndim", None) == 2
    return bool(value) and all(isinstance(row, list) and len(row) == len(value[0]) for row in value)


def shape(table: Any) -> tuple[int, int]:
    return len(table), len(table[0]) if len(table) else 0


def plain(value: Any, depth: int = 4) -> Any:
    """Numbers, and lists of them. A dict or a record gives its values, and anything else None."""
    if isinstance(value, Inert):
        return None
    if hasattr(value, "tolist"):
        value = value.tolist()
    if is_dataclass(value) and not isinstance(value, type):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, Real):
        number = float(value) if abs(value) < 1e15 else None  # type: ignore[operator]
        return int(number) if number is not None and number.is_integer() else number
    if isinstance(value, list | tuple | map | zip | filter | reversed) and depth:
        items = zip(value, range(_MOST_ITEMS), strict=False)
        return [plain(item, depth - 1) for item, _number in items]
    return None
