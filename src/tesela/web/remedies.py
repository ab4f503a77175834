"""The library's messages end in a remedy. Where that is an option, the page has its own."""

import re

from tesela.i18n import N_, _

_OPTION = re.compile(r"(?<= )--[a-z]+(?: x=)?")
_CLAUSE_END = re.compile(r"(?<=[;.]) (?=[^\d])")
_REMEDIES = {  # by the options that a clause names
    "--from --to": N_("after opening it, place them with the Entrance and Exits tools."),
    "--from x=": N_("mark it in green."),
    "--to x=": N_("mark it in red."),
    "--size --surface": N_("leave it out of the rule, and choose the surface under Board."),
    "--size": N_("for another shape, write each row on a line of its own."),
    "--weights": N_("choose another player."),
    "--rule": N_("another rule drops them."),
}
_BOARD_OPTIONS = {"--cells", "--surface", "--shape"}


def for_the_page(message: str) -> str:
    """The message with no advice for the command line. The user's own words, in quotes, stay.

    >>> for_the_page("it has no weights; train some, and give them as --weights.")
    'it has no weights; choose another player.'
    >>> for_the_page("it holds no costs; give those with --costs.")
    'it holds no costs.'
    """
    finding, *advice = _CLAUSE_END.split(message)
    text = " ".join(filter(None, [finding, *map(_clause_for_the_page, advice)]))
    return text[:-1] + "." if text.endswith(";") else text


def _clause_for_the_page(clause: str) -> str:
    options = _OPTION.findall(f" {clause}")
    if not options or "'" in clause:
        return clause
    if _BOARD_OPTIONS.issuperset(options):
        if ".json" in clause:
            return _("save as JSON to keep it.")
        return _("choose the cells and the size under Board first.")
    remedy = _REMEDIES.get(" ".join(options))
    return _(remedy) if remedy else ""
