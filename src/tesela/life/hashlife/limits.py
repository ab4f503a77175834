"""The limits on the unbounded plane."""

from tesela.i18n import N_
from tesela.limits import Limit

LEVELS = Limit(6000, N_("binary digits in a pattern's width"))
STEP_DIGITS = Limit(4096, N_("binary digits in a number of generations"))
SQUARES = Limit(2**25, N_("different squares of one size in a pattern"))
