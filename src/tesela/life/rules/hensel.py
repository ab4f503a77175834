"""Hensel's letters, which name the shapes that 1 to 7 live neighbours of a square can make."""

import re
from functools import cache

from tesela.errors import InputError
from tesela.i18n import _

_COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]  # the order of a square's neighbours
# One member of each class. Five to seven neighbours are the opposites of three to one.
_MEMBERS = {
    1: "c NE, e N",
    2: "c NE SE, e N E, k N SE, a N NE, i N S, n NE SW",
    3: "c NE SE SW, e N E S, k N E SW, a N NE E, i NE E SE, n N NE SE, y N SE SW, q N NE SW,"
    "j N E SE, r N NE S",
    4: "c NE SE SW NW, e N E S W, k N E SE SW, a N NE E SE, i N NE SE S, n NE E SE SW,"
    "y N NE SE SW, q N NE E SW, j N E S SW, r N NE E S, t N SE S SW, w NE E S SW, z N NE S SW",
}


@cache
def classes(count: int) -> dict[str, frozenset[int]]:
    """The scores that each letter stands for: a shape, turned and mirrored in every way."""
    if count in (0, 8):
        return {"": frozenset([255 if count else 0])}
    if count > 4:
        opposites = classes(8 - count).items()
        return {letter: frozenset(255 - score for score in scores) for letter, scores in opposites}
    found = {}
    for letter, *names in map(str.split, _MEMBERS[count].split(",")):
        places = [_COMPASS.index(name) for name in names]
        found[letter] = frozenset(
            sum(1 << (turn + way * place) % 8 for place in places)
            for turn in (0, 2, 4, 6)
            for way in (1, -1)
        )
    return dict(sorted(found.items()))


def read(text: str) -> frozenset[int]:
    """The scores that one half of a rule lists.

    >>> len(read("2-a3")), read("2i") == {0b10001, 0b1000100}
    (76, True)
    """
    scores: set[int] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", text):
        known = classes(int(digit))
        if set(letters) - set(known) or (minus and not letters):
            message = _("found {found}; the letters that may follow {digit} are: {letters}.")
            choices = " ".join(known) or _("none")
            raise InputError(
                message.format(found=digit + minus + letters, digit=digit, letters=choices)
            )
        chosen = set(known) - set(letters) if minus or not letters else set(letters)
        scores.update(*(known[letter] for letter in chosen))
    return frozenset(scores)


def spell(scores: frozenset[int]) -> str:
    """The shortest way to list these scores."""
    text = ""
    for count in range(9):
        present = [letter for letter, members in classes(count).items() if members <= scores]
        absent = [letter for letter in classes(count) if letter not in present]
        if present:
            ways = ("".join(present), "-" + "".join(absent)) if absent else ("",)
            text += str(count) + min(ways, key=len)
    return text
