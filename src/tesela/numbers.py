"""Numbers from users: large ones as people type them, and checks on arguments."""

import re
from numbers import Integral, Real

from tesela.errors import InputError, quoted
from tesela.i18n import _


def parse_count(text: str) -> int:
    """A whole number from 0, exactly.

    >>> [parse_count(text) for text in ("1_000", "2^40", "1e12", "2.5e3")]
    [1000, 1099511627776, 1000000000000, 2500]
    """
    typed = text.strip().lower().replace("_", "").replace("**", "^")
    if match := re.fullmatch(r"([0-9]{1,3})\^([0-9]{1,4})", typed):
        return int(match[1]) ** int(match[2])
    if match := re.fullmatch(r"([0-9]{1,1000})(?:(?:\.([0-9]{1,30}))?e\+?([0-9]{1,4}))?", typed):
        decimals, exponent = (match[2] or "").rstrip("0"), int(match[3] or 0)
        if len(decimals) <= exponent:
            return int(match[1] + decimals) * 10 ** (exponent - len(decimals))
    message = _("found {found}; write a whole number, as in 1000, 2^40 or 1e12.")
    raise InputError(message.format(found=quoted(text)))


def parse_memory(text: str) -> int:
    """An amount of memory, in megabytes, which is also the unit when none is written.

    >>> parse_memory("500"), parse_memory("1.5 GB")
    (500, 1536)
    """
    match = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)\s*(?:([mg])i?b?)?", text.strip().lower())
    if not match or not (megabytes := int(float(match[1]) * (1024 if match[2] == "g" else 1))):
        message = _("found {found}; write an amount of memory, as in 500MB or 4GB.")
        raise InputError(message.format(found=quoted(text)))
    return megabytes


def checked_count(count: object, what: str, least: int = 1) -> int:
    """`what` names the argument, as in `errors.one_of`."""
    if not isinstance(count, Integral) or int(count) < least:
        message = _("found {found} for {what}; give a whole number from {least}.")
        raise InputError(message.format(found=quoted(count), what=what, least=least))
    return int(count)


def checked_share(share: object, what: str) -> float:
    if not isinstance(share, Real) or share < 0 or not share <= 1:
        message = _("found {found} for {what}; give a number from 0 to 1.")
        raise InputError(message.format(found=quoted(share), what=what))
    return float(share)
