"""What one browser tab may ask for. The command line allows more."""

from tesela.i18n import N_
from tesela.limits import Limit

TABS = Limit(16, N_("open tabs"))
REQUEST_BYTES = Limit(2**25, N_("bytes in a file opened on the page"))
WAITING_REQUESTS = Limit(256, N_("requests waiting in one tab"))
LIFE_CELLS = Limit(2**22, N_("cells on a Life board on the page"))
FADING_CELLS = Limit(2**26, N_("cells in the box round a drawing with fading states"))
STROKE_PLACES = Limit(2**16, N_("cells in one stroke"))
JUMP = Limit(2**512, N_("generations to a typed one on the page"))
MAZE_CELLS = Limit(2**22, N_("cells in a maze on the page"))
THIN_MAZE_CELLS = Limit(2**20, N_("cells in a maze with thin walls on the page"))
WATCHED_CELLS = Limit(2**16, N_("cells in a maze to watch on the page"))
TILE_CELLS = Limit(2**10, N_("cells on a 2048 board on the page"))
LINK_LETTERS = Limit(2**17, N_("letters in a link"))
