"""English and Spanish. Whatever a person reads goes through `_` or `ngettext`.

The language belongs to the running context, so each tab of the web page can have its own.
"""

import gettext
import locale
import os
import string
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "es")
DOMAIN = "tesela"
CATALOGUES = Path(__file__).with_name("locale")

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    """The language in use: the chosen one, or else the locale's."""
    if chosen := _chosen.get():
        return chosen
    settings = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return "es" if name.lower().startswith(("es", "spanish")) else "en"  # Windows spells it out


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Use this language inside the block; None means the locale's."""
    token = _chosen.set(code)
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [code], fallback=True)


def figure(number: Any, spec: str = ",") -> str:
    """As `format`, but Spanish has spaces between thousands: it reads a comma as the point."""
    text = format(number, spec)
    return text.replace(",", "\N{NO-BREAK SPACE}") if "," in spec and language() == "es" else text


class _Figures(string.Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        return figure(value, spec)


class _Message(str):
    """Text whose fields such as `{steps:,}` are filled in by `figure`."""

    def format(self, /, *values: Any, **named: Any) -> str:
        return _Figures().vformat(self, values, named)


def _(message: str) -> str:
    return _Message(_catalogue(language()).gettext(message))


def ngettext(one: str, many: str, count: int) -> str:
    return _Message(_catalogue(language()).ngettext(one, many, count))


def N_(message: str) -> str:
    """Mark a constant for the catalogue; `_` translates it where it is shown."""
    return message
