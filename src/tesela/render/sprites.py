"""What one cell looks like in characters.

In a template a digit is a character of that side, `+` a post, `@` the middle of the cell, a space
the rest of its inside, and `~` no part of it.
"""

from typing import NamedTuple

from tesela.scene import Scene


class Sprite(NamedTuple):
    step: tuple[int, int]  # columns per step in x, and rows per step in y
    templates: tuple[tuple[str, ...], ...]  # for each kind of cell
    side_glyphs: tuple[str, ...] = ()  # for each kind; empty if sides are not drawn

    def places(self, kind: int, marks: str) -> list[tuple[int, int]]:
        """The row and column of each of these marks."""
        rows = enumerate(self.templates[kind])
        return [(r, c) for r, row in rows for c, mark in enumerate(row) if mark in marks]


def sprite_for(scene: Scene, roomy: bool) -> Sprite:
    """The smallest sprite that shows the scene. With `roomy`, tiles are several rows tall."""
    cells, pitch = scene.board.cells, scene.board.tiling.pitch
    letters = max(map(len, scene.labels.values()), default=1)
    sided = scene.walls is not None or scene.style == "outline"
    if cells == "triangle" and (sided or scene.style == "tiles" or letters > 1):
        return _triangles(max(4 if scene.style == "tiles" else 3, (letters + 5) // 2))
    if cells == "triangle":
        return Sprite((2, 1), (("@ ",), ("@ ",)))
    if sided and cells == "hex":
        return Sprite((2, 2), (("~5~0~", "4 @ 1", "~3~2~"),), ("\\|/\\|/",))
    if sided:
        return Sprite((4, 2), (("+000+", "3 @ 1", "+222+"),), ("-|-|",))
    if scene.style == "tiles":
        width = max(6, letters + letters % 2 + 2 * roomy)
        middle = "@".center(width)
        if roomy:
            return Sprite(((width + 2) // pitch, 4), ((" " * width, middle, " " * width),))
        return Sprite((width // pitch, 1), ((middle,),))
    width = max(2, letters + letters % 2)
    return Sprite((width // pitch, 1), (("@".center(width),),))


def _triangles(height: int) -> Sprite:
    def row(number: int, inside: str, right: str) -> str:
        return ("2" + inside.center(2 * number, inside.replace("@", " ") or " ") + right).center(
            2 * height, "~"
        )

    insides = ["", *" " * (height - 3), "@"]
    up = [row(number, inside, "0") for number, inside in enumerate([*insides, "1"])]
    down = [row(number, inside, "1") for number, inside in enumerate([*insides, " "])]
    lid = ("0" * (2 * height - 2)).center(2 * height, "~")  # it is the base of the cell above
    return Sprite((height, height), (("", *up), (lid, *down[::-1])), ("\\_/", "_/\\"))
