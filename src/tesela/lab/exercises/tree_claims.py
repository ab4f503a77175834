"""What a program says, in Spanish or English, about how many paths it has found.

Words are too free to cost a mark. A claim that is false only asks the teacher for a look.
"""

import re
from typing import NamedTuple

from tesela.lab.exercises import answers

_ONE = r"(?:salida|camino|ruta|soluci\S{1,3}n|exit|path|route|solution|way out)"
_MANY = r"(?:salida|camino|ruta|solucione|exit|path|route|solution)(?:s|\(s\))"
_SPANISH_DENIAL = r"no (?:hay|tiene|existen?|(?:se )?(?:han? |he )?enc[ou]\S+)(?: ning\S+| la| el)?"

_NONE = re.compile(rf"\b(?:{_SPANISH_DENIAL}|no) {_ONE}", re.IGNORECASE)
# As in "3 paths", "Caminos encontrados: 3" and "Total de salidas = 3", with no other number.
_COUNT = re.compile(rf"\D*?(?:(\d{{1,9}}) +{_MANY}|\b{_MANY}[^\d:=]*[:=] *(\d{{1,9}}))\D*", re.I)
# These speak of something else: dead ends, one branch, or the size of a path.
_ASIDE = re.compile(
    r"sin salida|callej|dead|aqu\S{1,2}\b|here|longitud|length|pasos|steps|casillas|cells"
    r"|explorad|recorrid|probad|explored|tried",
    re.IGNORECASE,
)
_LAST_LINES = 3  # a summary comes at the end, perhaps before "press a key"
_LONGEST_LINE = 200


class Claim(NamedTuple):
    paths: int
    words: str


def last_claim(output: str) -> Claim | None:
    """The program's summary, if it ends with one.

    >>> last_claim("(2,2) (2,3)\\nCaminos encontrados: 2\\nPulsa una tecla")
    Claim(paths=2, words='Caminos encontrados: 2')
    """
    text = next(answers.texts(output))
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    for line in reversed(lines[-_LAST_LINES:]):
        if len(line) > _LONGEST_LINE or _ASIDE.search(line):
            continue
        if count := _COUNT.fullmatch(line):
            return Claim(int(count[1] or count[2]), line)
        if _NONE.search(line) and not any(map(str.isdigit, line)):
            return Claim(0, line)
    return None
