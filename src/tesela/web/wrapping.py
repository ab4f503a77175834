"""How a flat board lies on its surface in three dimensions.

static/surfaces.js gives each surface a point for every u from -1/2 to 1/2 and v from 0 to 1.
Here is the place on the board that goes there: origin + u * across + v * along. Going once
`along` is one of the board's own maps, so cells meet on the surface exactly as the board glues
them. Where a hex or a triangle leaves a notch in an edge, one of `copies` finds what fills it.
"""

from functools import lru_cache

import numpy as np

from tesela.geometry import Board, Map
from tesela.geometry.maps import combinations
from tesela.render import layout, wire

_SURFACES = {  # by the number of maps, and how many of them mirror
    (1, 0): "cylinder",
    (1, 1): "moebius",
    (2, 0): "torus",
    (2, 1): "klein",
}


@lru_cache(maxsize=16)
def wrapping(board: Board) -> wire.Data | None:
    """None for a board with no surface to show: a plane, a sphere or a projective plane."""
    surface = _SURFACES.get((len(board.maps), sum(one.determinant < 0 for one in board.maps)))
    turns = any(one.xy or one.yx or one.xx == one.yy == -1 for one in board.maps)
    if surface is None or turns:
        return None
    # A mirror has to go along the surface. A torus looks best with its longer way along.
    drawn = [_drawn(board, one) for one in board.maps]
    *others, (turn, shift) = sorted(drawn, key=lambda one: (-np.prod(one[0]), np.hypot(*one[1])))
    along = (shift + turn * shift) / 2
    corners = layout.extent(board)
    across = others[0][1] if others else np.ptp(corners, axis=0) * (along == 0)
    if surface == "torus" and along[0] * across[1] < along[1] * across[0]:
        across = -across  # or the board would be seen from behind
    middle = np.where(turn < 0, shift / 2, corners.mean(axis=0))  # on the mirror's axis
    copies = [_drawn(board, one) for one in combinations(board.maps, 2)]
    return {
        "surface": surface,
        "origin": (middle - along / 2).tolist(),
        "across": across.tolist(),
        "along": along.tolist(),
        "copies": [np.concatenate(copy).tolist() for copy in copies],
    }


def _drawn(board: Board, one: Map) -> tuple[layout.Points, layout.Points]:
    """A map on drawn points, which it multiplies by the first pair and moves by the second."""
    return np.array([one.xx, one.yy], float), np.multiply((one.dx, one.dy), board.tiling.unit)
