"""Following a rule's decision diagram in machine code: the twin of `Diagram.next_states`.

The cells are bytes in one flat array, so each one that the diagram reads lies at a fixed distance
from the centre. The diagram and those distances are only data: a new rule compiles nothing.
"""

from tesela.kernels import U
from tesela.kernels.jit import helper, kernel
from tesela.life.storage.tiles import Array


@helper
def walk(branches: Array, distances: Array, cells: Array, centre: int) -> int:
    """The next state of a cell."""
    node = U(0)
    for layer in range(len(distances)):
        node = U(branches[node + U(cells[U(centre + distances[layer])])])
    return node


@helper
def walk_four(
    branches: Array, distances: Array, cells: Array, corner: int, width: int
) -> tuple[int, int, int, int]:
    """The same for 2x2 cells. Each step waits for memory, so four paths cost little more."""
    nw = ne = sw = se = U(0)
    for layer in range(len(distances)):
        read = U(corner + distances[layer])
        nw = U(branches[nw + U(cells[read])])
        ne = U(branches[ne + U(cells[read + U(1)])])
        sw = U(branches[sw + U(cells[read + U(width)])])
        se = U(branches[se + U(cells[read + U(width + 1)])])
    return nw, ne, sw, se


@kernel(_nrt=False)
def step_rows(
    branches: Array, distances: Array, starts: Array, stops: Array, before: Array, after: Array
) -> None:
    """One generation of a board in its frame. `distances` repeat every two rows and columns."""
    for row in range(len(starts)):
        for parity in range(2):
            column = starts[row] + parity
            around = distances[row & 1, column & 1]
            row_start = (row + 1) * after.shape[1]  # below a row of ghosts
            for col in range(column, stops[row], 2):
                after[row + 1, U(col)] = walk(branches, around, before, row_start + col)
