"""The limits on a maze's input."""

from tesela.i18n import N_
from tesela.limits import Limit

CELLS = Limit(2**29, N_("cells in a maze"))
GENERATED_CELLS = Limit(2**28, N_("cells in a maze to generate"))
WATCHED_CELLS = Limit(2**16, N_("cells in a maze to animate as it is made"))
FRONTIER = Limit(48, N_("cells across the sweep that counts paths"))
EXITS = Limit(2**20, N_("exits in a maze"))
