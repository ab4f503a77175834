"""The limits of the workbench. Its code has those of a submission to `tesela check`."""

from tesela.i18n import N_
from tesela.limits import Limit

WORKBENCH_CELLS = Limit(2**12, N_("cells on a board in the workbench"))
SHOWN_STEPS = Limit(2_000, N_("steps shown of a run in the workbench"))
SHOWN_PRINTING = Limit(2**17, N_("bytes shown of what a run in the workbench prints"))
