"""The limits of checks, worksheets and sweeps."""

from tesela.i18n import N_
from tesela.limits import Limit

CASES = Limit(10_000, N_("cases in a check"))
CASE_CELLS = Limit(2**14, N_("cells in a case or a question"))
OUTPUT_BYTES = Limit(2**20, N_("bytes printed for one case"))
QUESTIONS = Limit(2_000, N_("questions in all the versions of a worksheet"))
ROWS = Limit(2**26, N_("rows in a sweep"))
SOUP_CELLS = Limit(2**20, N_("cells in the soup of a sweep"))
SOUP_STEPS = Limit(10**6, N_("generations for each rule of a sweep"))
SHIP_SOUPS = Limit(10**6, N_("soups for each rule of a search for ships"))
