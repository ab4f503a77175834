"""The limits on a maze's input."""

from tesela.i18n import N_
from tesela.limits import Limit

CELLS = Limit(2**29, N_("cells in a maze"))
