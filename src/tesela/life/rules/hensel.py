"""Hensel's letters, which name the shapes that live neighbours make; and o, m and p for hexes."""

import re
from functools import cache

from tesela.errors import InputError
from tesela.i18n import _

# By the number of neighbours: their order round the cell.
_COMPASS = {8: ["N", "NE", "E", "SE", "S", "SW", "W", "NW"], 6: ["NE", "E", "SE", "SW", "W", "NW"]}
# One member of each class. With over half the neighbours, a letter is the opposite of its shape.
_HEX_MEMBERS = {2: "o NE E, m NE SE, p NE SW", 3: "o NE E SE, m NE E SW, p NE SE W"}
_MEMBERS = {
    1: "c NE, e N",
    2: "c NE SE, e N E, k N SE, a N NE, i N S, n NE SW",
    3: "c NE SE SW, e N E S, k N E SW, a N NE E, i NE E SE, n N NE SE, y N SE SW, q N NE SW,"
    "j N E SE, r N NE S",
    4: "c NE SE SW NW, e N E S W, k N E SE SW, a N NE E SE, i N NE SE S, n NE E SE SW,"
    "y N NE SE SW, q N NE E SW, j N E S SW, r N NE E S, t N SE S SW, w NE E S SW, z N NE S SW",
}


@cache
def classes(count: int, size: int = 8) -> dict[str, frozenset[int]]:
    """The scores that each letter stands for: a shape, turned and mirrored in every way."""
    members = _MEMBERS if size == 8 else _HEX_MEMBERS
    if count > size // 2:
        opposites, full = classes(size - count, size).items(), 2**size - 1
        return {letter: frozenset(full - one for one in scores) for letter, scores in opposites}
    if count not in members:  # there is only one shape
        return {"": frozenset(score for score in range(2**size) if score.bit_count() == count)}
    found = {}
    for letter, *names in map(str.split, members[count].split(",")):
        places = [_COMPASS[size].index(name) for name in names]
        found[letter] = frozenset(
            sum(1 << (turn + way * place) % size for place in places)
            for turn in range(0, size, 2 if size == 8 else 1)
            for way in (1, -1)
        )
    return dict(sorted(found.items())) if size == 8 else found


def read(text: str, size: int = 8) -> frozenset[int]:
    """The scores that one half of a rule lists.

    >>> len(read("2-a3")), read("2i") == {0b10001, 0b1000100}
    (76, True)
    """
    scores: set[int] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", text):
        known = classes(int(digit), size)
        if set(letters) - set(known) or (minus and not letters):
            message = _("found {found}; the letters that may follow {digit} are: {letters}.")
            choices = " ".join(known) or _("none")
            raise InputError(
                message.format(found=digit + minus + letters, digit=digit, letters=choices)
            )
        chosen = set(known) - set(letters) if minus or not letters else set(letters)
        scores.update(*(known[letter] for letter in chosen))
    return frozenset(scores)


def spell(scores: frozenset[int], size: int = 8) -> str:
    """The shortest way to list these scores."""
    text = ""
    for count in range(size + 1):
        known = classes(count, size)
        present = [letter for letter, members in known.items() if members <= scores]
        absent = [letter for letter in known if letter not in present]
        if present:
            ways = ("".join(present), "-" + "".join(absent)) if absent else ("",)
            text += str(count) + min(ways, key=len)
    return text
