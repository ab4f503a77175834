"""The `tesela` command. Exit status: 0 done, 1 the answer is no, 2 bad input or usage."""

import gc
import gettext
import io
import os
import sys
from collections.abc import Sequence
from itertools import pairwise, takewhile

from tesela import i18n, progress
from tesela.errors import TeselaError
from tesela.i18n import _

INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for these signals


def run() -> None:
    """The program: set the process up, run `main`, and exit."""
    # Nothing here uses BLAS, and starting its threads is a third of the time of a small job.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # imports make many objects and no garbage
    sys.set_int_max_str_digits(100_000)  # populations and counts are exact
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Click translates its own messages through gettext's global domain and the environment.
    os.environ["LANGUAGE"] = _language_in(sys.argv[1:]) or i18n.language()
    gettext.bindtextdomain(i18n.DOMAIN, i18n.CATALOGUES)
    gettext.textdomain(i18n.DOMAIN)
    status = main(sys.argv[1:])
    if status == PIPE_CLOSED or not _flushed():
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting would complain
        status = status or 2
    gc.freeze()  # spares the last collection, which is slow once Numba is loaded
    sys.exit(status)


def main(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    import click

    with i18n.speaking(_language_in(arguments)):
        from tesela.cli.commands import root  # help texts are translated as they are imported
        from tesela.cli.console import ConsoleListener, warn

        try:
            with ConsoleListener() as listener, progress.listening(listener):
                return int(root.main(list(arguments), "tesela", standalone_mode=False) or 0)
        except click.ClickException as error:
            error.show()
        except TeselaError as error:
            warn(str(error))
        except MemoryError:
            warn(_("this job needs more memory than is free; try a smaller one."))
        except (click.Abort, KeyboardInterrupt):
            return INTERRUPTED
        except OSError as error:
            warn(str(error))
        return 2


def _flushed() -> bool:
    try:
        sys.stdout.flush()
    except OSError:
        return False
    return True


def _language_in(arguments: Sequence[str]) -> str | None:
    """The value of --lang, needed before the command line is parsed, to word its errors."""
    ours = takewhile(lambda argument: argument != "--", arguments)
    words = [word for argument in ours for word in argument.lower().split("=", 1)]
    chosen = [value for flag, value in pairwise(words) if flag == "--lang"]
    return chosen[-1] if chosen and chosen[-1] in i18n.LANGUAGES else None
