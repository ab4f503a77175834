"""A frame's variables, as text for the student to read."""

import reprlib
from collections.abc import Iterator, Sized
from types import FrameType, ModuleType
from typing import Any

_MOST_VARIABLES, _MOST_LETTERS = 24, 900
_MOST_ITEMS = 60  # of a collection that is spelled out whole

_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = _short.maxset = _short.maxdeque = 24
_short.maxdict, _short.maxlevel, _short.maxstring, _short.maxother = 8, 3, 200, _MOST_LETTERS


def own_variables(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """Data, and not the functions and modules that the file defines or imports."""
    for name, value in frame.f_locals.items():
        is_code = callable(value) or isinstance(value, ModuleType)
        if not is_code and not str(name).startswith(("__", ".")):
            yield str(name), value


def shown(frame: FrameType) -> list[tuple[str, str]]:
    """Collections go last, or a board would push its row and column out of sight."""
    variables = sorted(own_variables(frame), key=lambda named: _is_collection(named[1]))
    return [(name, spelled(value)) for name, value in variables[:_MOST_VARIABLES]]


def _is_collection(value: Any) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str | tuple)


def spelled(value: Any) -> str:
    """
    >>> print(spelled([[0, 1], [1, 0]]))
    [[0, 1],
     [1, 0]]
    """
    try:
        text = _as_text(value)
    except Exception:  # their own `__repr__` may fail, on an object that is half made
        text = f"<{type(value).__name__}>"
    return text if len(text) <= _MOST_LETTERS else text[:_MOST_LETTERS] + "..."


def _as_text(value: Any) -> str:
    kind: Any = type(value)
    if kind.__repr__ is object.__repr__:
        is_theirs = kind.__module__.startswith(("__main__", "submission", "tesela_user"))
        fields = vars(value).items() if is_theirs else ()
        listed = ", ".join(f"{name}={_short.repr(held)}" for name, held in fields)
        return f"{kind.__name__}({listed or '...'})"
    is_large = isinstance(value, Sized) and len(value) > _MOST_ITEMS
    text = _short.repr(value) if is_large else repr(value)
    return text.replace("], [", "],\n [") if text.startswith("[[") else text
