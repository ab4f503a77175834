# Every game's

from .bitboards import find_entries as find_entries
from .bitboards import pack_board as pack_board
from .bitboards import unpack_board as unpack_board
from .blocks import above_and_below as above_and_below
from .blocks import beside as beside
from .blocks import load_block as load_block
from .blocks import load_leaves as load_leaves
from .blocks import store_block as store_block
from .blocks import store_middle as store_middle
from .counters import increase_counter as increase_counter
from .counters import read_counter as read_counter
from .instructions import call_code as call_code
from .instructions import reversed_bits as reversed_bits
from .memory import prefetch as prefetch
from .methods import value_moves_method as value_moves_method
from .sizes import BLOCK_SIDE as BLOCK_SIDE
from .sizes import LEAF_LEVEL as LEAF_LEVEL
from .sizes import LEAF_SIDE as LEAF_SIDE
from .sizes import LEAF_WORDS as LEAF_WORDS
