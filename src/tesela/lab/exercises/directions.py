"""The four directions as students name them, in English and Spanish."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tesela.i18n import N_
from tesela.lab.exercises.conventions import (
    Arguments,
    Case,
    Convention,
    Naming,
    Signature,
    has_word,
    words_in,
)
from tesela.lab.exercises.exercise import Matrix

DIRECTIONS = (N_("left"), N_("up"), N_("right"), N_("down"))

_WORDS = {
    "left": {"left", "izquierda", "izq", "izqda", "izda", "izqd", "iz", "west", "oeste"},
    "up": {"up", "arriba", "arr", "subir", "sube", "north", "norte"},
    "right": {"right", "derecha", "der", "dcha", "drcha", "east", "este"},
    "down": {"down", "abajo", "aba", "abj", "ab", "bajar", "baja", "south", "sur"},
}
_VERBS = ("mover", "move", "mueve", "slide", "deslizar")  # may be joined on, as in moveleft
# Words and keys that go together, in the order of DIRECTIONS.
_SETS = (DIRECTIONS, ("izquierda", "arriba", "derecha", "abajo"))
_KEYS = ("awds", "lurd", "iadb", "wnes", "ones", "hklj", "jilk", "←↑→↓", "4862")
_CASES = (str.lower, str.upper, str.title)
_TURNING = ("rot", "gir", "turn", "flip", "volte", "inver", "refle", "espej", "mirror")
_ASKING = ("pued", "posib", "possib", "valid", "test", "prueb", "prob", "check", "compr", "verif")
_SHORT_ASKING = {"can", "hay", "is", "es", "has", "any"}


def named_by(name: str) -> set[str]:
    """The directions that a function's name says it moves in.

    >>> named_by("moveLeft"), named_by("moverabajo"), named_by("girar_derecha"), named_by("mov_R")
    ({'left'}, {'down'}, set(), {'right'})
    """
    if not could_be_a_move(name):
        return set()
    words = words_in(name)
    stems = {word.removeprefix(verb) for word in words for verb in ("", *_VERBS)}
    initials = {"l": "left", "i": "left", "r": "right", "u": "up"}  # d is down and derecha
    named = {direction for direction, known in _WORDS.items() if known & stems}
    return named or {initials[word] for word in words[1:] if word in initials}


def could_be_a_move(name: str) -> bool:
    return not has_word(name, _TURNING + _ASKING) and not _SHORT_ASKING & set(words_in(name))


def spellings(direction: str, strings: frozenset[str]) -> list[str]:
    """Those of a program's strings that stand for a direction: words, or else one of four keys."""
    found = [text for text in sorted(strings) if text.lower() in _WORDS[direction]]
    # The last direction may be an `else`, and never be written.
    for groups, least in ((_SETS, 2), (_KEYS, 3)):
        spelled = [[spell(name) for name in group] for group in groups for spell in _CASES]
        best = max(spelled, key=lambda names: len(strings.intersection(names)))
        if len(strings.intersection(best)) >= least:
            found.append(best[DIRECTIONS.index(direction)])
    return list(dict.fromkeys(found))


def told(
    function: Signature, direction: str, board_of: Callable[[Case], Matrix]
) -> Iterator[Convention]:
    """Calls such as mover(tablero, "izquierda"), with the student's own word or constant."""
    if not could_be_a_move(function.name) or named_by(function.name) - {direction}:
        return

    def calls(value: Any, order: int, case: Case) -> list[Arguments]:
        return [[board_of(case).tolist(), value][::order]]

    constants = [
        value for name, value in function.constants.items() if named_by(name) == {direction}
    ]
    for value in [*spellings(direction, function.strings), *constants]:
        for order in (1, -1):
            yield Convention(partial(calls, value, order), naming=Naming.NAMED)
