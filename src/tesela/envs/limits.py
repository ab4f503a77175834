"""The limit on a vector environment."""

from tesela.i18n import N_
from tesela.limits import Limit

BATCH_CELLS = Limit(2**28, N_("cells in all the episodes of a vector environment"))
