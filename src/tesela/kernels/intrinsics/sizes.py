"""The sizes of the squares in `blocks`. Python reads them here without importing Numba."""

LEAF_LEVEL = 4
LEAF_SIDE = 1 << LEAF_LEVEL
LEAF_WORDS = LEAF_SIDE**2 // 64
BLOCK_SIDE = 2 * LEAF_SIDE
