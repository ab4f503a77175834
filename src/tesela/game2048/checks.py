"""Checks on numbers that users give, and on the version of a stored file."""

from numbers import Real

import numpy as np

from tesela.errors import InputError, quoted
from tesela.i18n import _


def checked_count(count: object, what: str, least: int = 1) -> int:
    """`what` names the argument, as in `errors.one_of`."""
    if not isinstance(count, int | np.integer) or count < least:
        message = _("found {found} for {what}; give a whole number from {least}.")
        raise InputError(message.format(found=quoted(count), what=what, least=least))
    return int(count)


def checked_share(share: object, what: str) -> float:
    if not isinstance(share, Real) or share < 0 or not share <= 1:
        message = _("found {found} for {what}; give a number from 0 to 1.")
        raise InputError(message.format(found=quoted(share), what=what))
    return float(share)


def check_version(found: object, known: int) -> None:
    if found != known:
        message = _(
            "found version {found} of the format, and this Tesela reads version {known}; "
            "install a newer Tesela."
        )
        raise InputError(message.format(found=quoted(found), known=known))
