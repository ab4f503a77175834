"""Every limit on input, each checked before the memory is taken. docs/limits.md lists them."""

from typing import NamedTuple

from tesela.errors import LimitError
from tesela.i18n import N_, _, figure


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, found: int, file: str | None = None, line: int | None = None) -> None:
        if found > self.most:
            # Python refuses to spell out an integer of thousands of digits.
            amount = figure(found) if found < 10**30 else f"2^{found.bit_length() - 1}"
            message = _("too many {what}: found {found}; the limit is {most:,}.")
            raise LimitError(
                message.format(what=_(self.what), found=amount, most=self.most), file, line
            )


FILE_BYTES = Limit(2**28, N_("bytes in a file, once uncompressed"))
BOARD_CELLS = Limit(2**30, N_("cells on a board"))
BOARD_SIDE = Limit(2**22, N_("rows or columns on a board"))
TABLE_CELLS = Limit(2**25, N_("cells for a job that needs a table per cell"))
LISTED_CELLS = Limit(2**20, N_("cells to list or draw one by one"))
JOBS = Limit(1024, N_("threads or processes"))
FRAMES = Limit(10_000, N_("frames in an animation file"))
PICTURE_PIXELS = Limit(2**27, N_("pixels in a picture"))
GIF_PIXELS = Limit(2**30, N_("pixels in all the frames of a GIF"))
