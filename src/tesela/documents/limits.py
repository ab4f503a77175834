"""How large a document may be. Beyond the first three, the oldest are dropped."""

from tesela.i18n import N_
from tesela.limits import Limit

STATES = Limit(1000, N_("changes to undo in a document"))
HISTORY_BYTES = Limit(2**26, N_("compressed bytes in the earlier states of a document"))
RUN_EDITS = Limit(64, N_("changes during a Life run to step back through"))
PART_BYTES = Limit(2**28, N_("bytes in a stored pattern, maze or game, once uncompressed"))
SELECTED_CELLS = Limit(2**24, N_("cells in a selection that is not the whole pattern"))
