"""Life's limits on input. docs/limits.md lists them."""

from tesela.errors import LimitError
from tesela.i18n import N_, _
from tesela.limits import Limit

RULE_LENGTH = Limit(10_000, N_("characters in a rule"))
RADIUS = Limit(500, N_("cells in the range of a rule"))
STATES = Limit(256, N_("states in a rule"))
LISTED_COUNTS = Limit(2**21, N_("counts in a list of a rule"))
RULE_FILE_BYTES = Limit(2**24, N_("bytes in a rule file"))
TABLE_LINES = Limit(2**16, N_("lines in a section of a rule file"))
VARIABLE_STATES = Limit(2**19, N_("states in all the variables of a table"))
TRANSITIONS = Limit(2**18, N_("transitions in a table, with its variables and symmetries expanded"))
TABLE_STEPS = Limit(11_000_000, N_("steps to turn a table into a tree"))
DIAGRAM_BRANCHES = Limit(2**24, N_("branches in a rule's tree (its nodes times its states)"))
FUNCTION_CASES = Limit(2**21, N_("neighbourhoods to ask a rule's function about"))
ZIP_ENTRIES = Limit(10_000, N_("files in a zip"))
POINTS = Limit(2**26, N_("live cells to read or write one by one"))
REACH = Limit(2**62, N_("cells from side to side of a pattern, outside a macrocell file"))
LISTED_REACH = Limit(2**29, N_("cells from side to side of a pattern, for the plain engine"))
CURVE_POINTS = Limit(10**7, N_("generations in a population curve"))
GHOST_CELLS = Limit(2**26, N_("cells beyond the edge of a board but within range of it"))
LEVELS = Limit(6000, N_("binary digits in a pattern's width"))
STEP_DIGITS = Limit(4096, N_("binary digits in a number of generations"))
SQUARES = Limit(2**25, N_("different squares of one size in a pattern"))
PLAIN_LEVELS = Limit(256, N_("binary digits in a pattern's width, for HashLife without Numba"))
SOUPS = Limit(10**10, N_("soups in a census"))
SOUP_STEPS = Limit(10**7, N_("generations for each soup of a census"))
TILES = Limit(2**15, N_("squares of 48x48 cells that a pattern occupies while it is identified"))
LAPS = Limit(2**27, N_("cells beyond a glued board's edge, times its copies within range"))


def check_laps(found: int, radius: int, size: tuple[int, int]) -> None:
    """`LAPS`, with a message that says what to do."""
    if found > LAPS.most:
        message = _(
            "a range of {0} goes round a board of {1}x{2} too many times; "
            "use a larger board or a shorter range."
        )
        raise LimitError(message.format(radius, *size))
