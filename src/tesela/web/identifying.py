"""The page's Identify. static/identifying.js is the other half."""

from tesela import life
from tesela.documents.selection import Selection
from tesela.i18n import _
from tesela.life import Pattern
from tesela.life.analysis.counting import has_census
from tesela.life.analysis.wording import identity_sentences, listed
from tesela.render import wire

_BOARD_STEPS, _BOARD_UPDATES = 20_000, 10**9  # which take a few seconds


def identified(pattern: Pattern, selection: Selection | None) -> wire.Data:
    """Sentences on the selection, alone on the unbounded plane, or else on the whole pattern."""
    subject = pattern if selection is None else selection.piece
    board = subject.board
    steps = None if board is None else min(_BOARD_STEPS, _BOARD_UPDATES // len(board))
    found = life.identify(subject, steps)
    lines = identity_sentences(found, subject.rule)
    if found.kind == "unknown":  # the page has no --steps to suggest
        lines[0] = _("Unknown: it has not settled after {0:,} generations.").format(found.steps)
    if found.kind == "settles" and has_census(subject):
        ash = life.census(subject).objects
        lines += [_("It leaves: {0}.").format(listed(ash, subject.rule))] * bool(ash)
    if board is not None:
        lines.append(_("That is on this board. A selection is run on the unbounded plane."))
    if selection is not None:
        lines.insert(0, _("The selection, alone on the plane:"))
    return {"lines": lines}
