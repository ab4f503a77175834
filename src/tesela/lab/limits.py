"""The limits of checks, worksheets and sweeps."""

from tesela.i18n import N_
from tesela.limits import Limit

CASES = Limit(10_000, N_("cases in a check"))
CASE_CELLS = Limit(2**14, N_("cells in a case or a question"))
OUTPUT_BYTES = Limit(2**20, N_("bytes printed for one case"))
CLASS_SUBMISSIONS = Limit(5_000, N_("submissions in a class"))
CLASS_BYTES = Limit(2**32, N_("bytes in the zip of a class, once unpacked"))
CLASS_FILES = Limit(200_000, N_("files in the zip of a class"))
SUBMISSION_BYTES = Limit(2**26, N_("bytes in a submission, once unpacked"))
SUBMISSION_FILES = Limit(2_000, N_("files in a submission"))
SUBMISSION_SOURCES = Limit(100, N_("source files in a submission"))
SOURCE_BYTES = Limit(2**18, N_("bytes in a source file"))
FOLDER_DEPTH = Limit(20, N_("folders inside one another in a submission"))
ZIP_DEPTH = Limit(4, N_("zips inside one another"))
SUBMISSION_MEMORY = Limit(2**30, N_("bytes of memory for a submission"))
SUBMISSION_PROCESSES = Limit(64, N_("processes for a submission"))
QUESTIONS = Limit(2_000, N_("questions in all the versions of a worksheet"))
ROWS = Limit(2**26, N_("rows in a sweep"))
SOUP_CELLS = Limit(2**20, N_("cells in the soup of a sweep"))
SOUP_STEPS = Limit(10**6, N_("generations for each rule of a sweep"))
SHIP_SOUPS = Limit(10**6, N_("soups for each rule of a search for ships"))
