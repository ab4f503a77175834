"""The page's geometry against the library's, flat and wrapped."""

import numpy as np
import pytest

from tesela import Board
from tesela.geometry import TILINGS, Map
from tesela.render import layout, wire
from tesela.web.wrapping import wrapping
from tests.support import fitting

WRAPPED = [
    fitting(cells, surface, rows, cols)
    for cells in TILINGS
    for surface in ("cylinder", "moebius", "torus", "klein")
    for rows, cols in [(6, 10), (9, 6)]
] + [
    Board(6, 8, cells="hex", shape="rhombus", surface="torus"),
    Board(6, 8, surface="torus", maps=[Map(dx=8), Map(dx=2, dy=6)]),  # Golly's shift
    Board(6, 8, surface="klein", maps=[Map(dx=8, dy=5, yy=-1), Map(dy=6)]),  # and its other twist
]

UNPACK = """
const data = (await import("/wire.js")).unpack(new Uint8Array(packet).buffer);
const geometry = (await import("/geometry.js")).geometryOf(data.board);
"""

# Points of the chart's edges that the surface puts in one place, and the cells on either side.
MEETINGS = """
const { point } = (await import("/surfaces.js")).SURFACES[data.chart.surface];
const { pointOnBoard } = await import("/wrapped.js");
const cellAt = ([u, v]) => pointOnBoard(data.chart, geometry, u, v, [0, 0]);
const rim = [];
for (let n = 0.5; n < 61; n++) {
  const [t, inside] = [n / 61, 1e-5];
  rim.push([t - 0.5, inside], [t - 0.5, 1 - inside], [inside - 0.5, t], [0.5 - inside, t]);
}
const places = rim.map(([u, v]) => point(u, v, 3));
return rim.flatMap((one, i) => rim.flatMap((other, j) => {
  const apart = Math.hypot(...places[i].map((value, axis) => value - places[j][axis]));
  return i < j && apart < 1e-3 ? [[cellAt(one), cellAt(other)]] : [];
}));
"""


@pytest.fixture
def run(page, server):
    page.goto(server.url)

    def script(body, board, **data):
        packet = wire.pack({"board": wire.board_data(board), **data})
        return page.evaluate(f"async packet => {{{UNPACK}{body}}}", list(packet))

    return script


def test_a_point_just_inside_a_cells_corner_is_found_in_that_cell(run):
    shapes = [(cells, "rectangle") for cells in TILINGS] + [("hex", "hexagon"), ("hex", "rhombus")]
    for cells, shape in [*shapes, ("triangle", "triangle"), ("triangle", "hexagon")]:
        board = Board(4, cells=cells, shape=shape)
        numbers = np.arange(len(board))
        corners = board.tiling.polygons(*board.position(numbers))
        points = 0.97 * corners + 0.03 * layout.centres(board, numbers)[:, None]
        body = "return data.points.map((point) => geometry.cellUnder(...point));"
        found = run(body, board, points=points.reshape(-1, 2).tolist())
        assert found == np.repeat(numbers, board.tiling.side_count).tolist(), board


def test_cells_that_meet_on_the_surface_are_one_cell_or_neighbours_on_the_board(run):
    for board in WRAPPED:
        meetings = run(MEETINGS, board, chart=wrapping(board))
        assert len(meetings) >= 61 * len(board.maps), board
        for one, other in meetings:
            assert one == other or other in board.neighbours[one], board
            assert one >= 0 or len(board.maps) == 1, f"a hole in {board}"


@pytest.mark.parametrize("surface", ["plane", "projective", "sphere"])
def test_other_surfaces_are_not_offered_in_three_dimensions(surface):
    assert [wrapping(fitting(cells, surface, 6, 6)) for cells in TILINGS] == [None] * 3
