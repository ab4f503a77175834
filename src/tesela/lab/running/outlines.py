"""What a source file defines and uses, as far as can be told without running it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

# Calls that make a loop an animation.
_DRAWING = {"imagesc", "image", "imshow", "matshow", "spy", "pcolor", "pcolormesh", "set_data"}
SHOWING = _DRAWING | {"set_array", "drawnow", "pause", "sleep", "tick"}
PRINTING = {"print", "disp", "printf", "fprintf", "puts", "display"}


class Function(NamedTuple):
    name: str  # a method is Class.name
    parameters: tuple[str, ...]
    required: int
    mentions: frozenset[str]


class Loop(NamedTuple):
    """An outermost loop."""

    place: int  # its line in Python, and the offset of its body in Octave
    function: str | None  # that it is in
    mentions: frozenset[str]


class SourceOutline(NamedTuple):
    path: Path
    language: str  # "python", "octave", or the extension of another
    functions: tuple[Function, ...] = ()
    loops: tuple[Loop, ...] = ()
    mentions: frozenset[str] = frozenset()  # by the code outside functions
    strings: frozenset[str] = frozenset()
    numbers: frozenset[int] = frozenset()
    constants: Mapping[str, Any] = {}
    imports: frozenset[str] = frozenset()
    is_program: bool = True  # running the file does something
    code: str = ""  # as it was before any of it ran
    error: str | None = None  # why it cannot be read as code


def reached(mentions: frozenset[str], outlines: list[SourceOutline]) -> frozenset[str]:
    """These names, and those that the functions among them mention, and so on."""
    functions = [function for outline in outlines for function in outline.functions]
    while True:
        called = [one for one in functions if short_name(one.name) in mentions]
        grown = mentions.union(*(one.mentions for one in called))
        if grown == mentions:
            return mentions
        mentions = grown


def short_name(name: str) -> str:
    """What a caller writes: a method's own name, or the class's for its constructor."""
    return name.removesuffix(".__init__").rpartition(".")[2]
