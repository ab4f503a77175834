"""What a program says, in Spanish or English, about how many paths it has found.

Words are too free to cost a mark. A claim that is false only asks the teacher for a look.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tesela.lab.exercises import answers


def _any_of(*words: str) -> re.Pattern[str]:
    """Each is a pattern for the start of a word."""
    return re.compile(rf"\b(?:{'|'.join(words)})", re.IGNORECASE)


_PATH = "salida|camino|ruta|soluci|exit|path|route|solution|way"
_PATHS = _any_of(rf"(?:{_PATH})(?:ones|s|\(s\))")
_SOLVING = _any_of(_PATH, "resol", "resuel", "salir", "solv")
_NEGATION = _any_of(r"not?\b", r"\w+n't", "cannot", "ning", "imposible", "impossible")
_DEAD_ENDS = "sin salida|callej|dead|fall|fail|err|wrong|fals|inacces|inalcanz|unreach|bloq|block"
_ONE_BRANCH = r"aqu|here|rama|branch|m\S{1,2}s\b|more|otr|other"
_EFFORT = "longitud|length|paso|step|casilla|cell|nod|explor|recorrid|probad|tried"
_SOMETHING_ELSE = _any_of(_DEAD_ENDS, _ONE_BRANCH, _EFFORT)

_CLAUSE_END = re.compile(r"[.,;!](?!\d)| and | y ")
_LAST_LINES = 3  # a summary comes at the end, perhaps before "press a key"


class Claim(NamedTuple):
    paths: int
    words: str


def last_claim(output: str) -> Claim | None:
    """The program's summary, if it ends with one.

    >>> last_claim("(2,2) (2,3)\\nCaminos encontrados: 2. Pulsa una tecla")
    Claim(paths=2, words='Caminos encontrados: 2')
    """
    text = next(answers.texts(output))
    for clause in _last_clauses(text):
        if _SOMETHING_ELSE.search(clause):
            continue
        numbers = re.findall(r"\d{1,9}", clause)
        if len(numbers) == 1 and _PATHS.search(clause):
            return Claim(int(numbers[0]), clause)
        is_denial = not numbers and _NEGATION.search(clause) and _SOLVING.search(clause)
        if is_denial and text.count(clause) == 1:  # or it is said at each dead end
            return Claim(0, clause)
    return None


def _last_clauses(text: str) -> Iterator[str]:
    """The very last comes first."""
    lines = [line for line in text.splitlines() if line.strip()]
    for line in reversed(lines[-_LAST_LINES:]):
        yield from map(str.strip, reversed(_CLAUSE_END.split(line)))
