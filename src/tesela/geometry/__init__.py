"""A board is an infinite tiling, folded by some of its own symmetries.

`tilings` has the three infinite tilings, `outlines` cuts a board's cells out of one, `surfaces`
lists the maps that fold the rest onto them, and `board` puts the three together.
"""

from tesela.geometry.board import Board
from tesela.geometry.maps import Map
from tesela.geometry.outlines import REGULAR_SHAPES, SHAPES
from tesela.geometry.surfaces import SURFACES
from tesela.geometry.tilings import TILINGS, Tiling

__all__ = ["REGULAR_SHAPES", "SHAPES", "SURFACES", "TILINGS", "Board", "Map", "Tiling"]
