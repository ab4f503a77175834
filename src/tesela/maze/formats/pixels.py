"""A place in a picture."""

from typing import NamedTuple


class Pixel(NamedTuple):
    """Across and down from the top-left corner, from 0, as picture editors count."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"x={self.x},y={self.y}"


def pixels_among(places: object) -> list[Pixel]:
    """The pixels of an argument that gives one place or several."""
    if isinstance(places, Pixel):
        return [places]
    several = places if isinstance(places, list | tuple) else ()
    return [place for place in several if isinstance(place, Pixel)]
