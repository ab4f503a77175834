"""The compiled engine for finite boards: a bit to a cell, and hundreds of cells to an instruction.

`layout` says where each cell is kept, and `ghosts` how the board's edges are glued. A rule of range
1 becomes an `engines.circuit`, which `machine` compiles for vector registers and `near` applies.
`conway` has a shorter circuit for B3/S23, and `far` counts larger neighbourhoods. `turns` shares
the work among threads.
"""

from tesela.life.engines.compiled.packed.engine import Packed

__all__ = ["Packed"]
