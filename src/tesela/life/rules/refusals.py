"""Why some text is no rule that Tesela runs."""

import re
from collections.abc import Iterable

from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.life.rules.tables.search import EXTENSION, RuleSearch

_VON_NEUMANNS = ("jvn29", "nobili32", "hutton32")


class MissingRuleError(InputError):
    """A name for which there is no rule file."""


def looks_like_notation(text: str) -> bool:
    return bool(re.match(r"(?i:[bs0-9]+/|/[0-9/]|[bsw][0-9]|r?[0-9]+,)|MAP", text))


def slip(text: str) -> InputError:
    message = _(
        "found the rule {found}, which has a slip in it; "
        "write the counts for birth and for survival, as in B3/S23 or 345/2/4."
    )
    return InputError(message.format(found=quoted(text)))


def missing(name: str, nicknames: Iterable[str], search: RuleSearch) -> MissingRuleError:
    from difflib import get_close_matches

    known = {other.lower(): other for other in [*search.names(), *nicknames]}
    close = [known[one] for one in get_close_matches(name.lower()[:100], known, 1, 0.75)]
    found = quoted(name, 60)
    if name.lower() in _VON_NEUMANNS:
        message = _(
            "found the rule {found}, which is built into Golly and has no table there; "
            "Tesela cannot run it."
        )
        return MissingRuleError(message.format(found=found))
    if close:
        opening = _("found the rule {found}, which Tesela does not know; is it {close}?")
    else:
        opening = _(
            "found the rule {found}, which is neither a notation, such as B3/S23, "
            "nor a name that Tesela knows."
        )
    places = _(
        "A rule table of that name needs its file, {file}, which is not in {folders}. "
        "Put it in one of those, or give its folder with --rules."
    )
    folders = dict.fromkeys(str(folder.absolute()) for folder in search.all_folders())
    sentences = (
        opening.format(found=found, close="".join(close)),
        places.format(file=quoted(name + EXTENSION, 65), folders=", ".join(folders)),
    )
    return MissingRuleError(" ".join(sentences))
