"""From what a file holds, and what the user asks for instead, to a pattern."""

from dataclasses import replace

from tesela import progress
from tesela.errors import TeselaError, blaming
from tesela.geometry import Board
from tesela.i18n import _
from tesela.life import placing
from tesela.life.bounds import Bounds, first_cell
from tesela.life.formats.contents import Contents
from tesela.life.pattern import Pattern, check_state
from tesela.life.placing import Place
from tesela.life.rules import Rule, as_rule
from tesela.life.rules.larger import looks_larger
from tesela.life.storage import regions
from tesela.life.storage.grid import Box
from tesela.life.storage.regions import Region


def assemble(
    contents: Contents,
    file: str | None,
    law: Rule,
    bounds: Bounds,
    board: Board | None,
    at: Place | None,
) -> Pattern:
    """`bounds` is the board that came with the rule, and `board` one that replaces it."""
    at = placing.checked_place(at)
    region = contents.region
    with blaming(file):
        check_state(regions.highest_state(region), law.name, law.states)
    frame = regions.enclosing(contents.frame or region.box)
    corner = contents.position or frame[:2]
    region = region.shifted(corner[0] - frame[0], corner[1] - frame[1])
    frame = (*corner, *frame[2:])
    pattern = Pattern(region, law, None, contents.generation, contents.name, (*contents.comments,))
    if not isinstance(bounds, Board):
        pattern = replace(pattern, background=_background(contents, law))
    if board is not None and (
        contents.table or not (isinstance(bounds, Board) or pattern.background)
    ):
        put = placing.inserted if contents.table else placing.laid
        return replace(pattern, region=put(region, frame, board, at), bounds=board)
    placed = contents.placed or contents.position is not None
    region = _within(region, frame, placed, bounds, at if board is None else None)
    pattern = replace(pattern, region=region, bounds=bounds)
    if at is None and _starts_pointing_down(contents, law, bounds):
        pattern = pattern.shifted(0, 1)
    return pattern if board is None else pattern.placed(board, at)


def _starts_pointing_down(contents: Contents, rule: Rule, bounds: Bounds) -> bool:
    """Golly's first triangle does, on a torus or in an RLE with no position. Ours points up."""
    name, _colon, suffix = contents.rule.upper().partition(":")
    if rule.cells != "triangle" or not looks_larger(name):
        return False
    if bounds is None:
        return contents.position is None and not contents.placed and contents.rule_line is not None
    return isinstance(bounds, Board) and suffix.startswith("T")


def _within(region: Region, frame: Box, placed: bool, bounds: Bounds, at: Place | None) -> Region:
    """The cells where Golly puts them on the file's own board, unless `at` says otherwise."""
    if isinstance(bounds, Board):
        if at is not None or not placed:
            return placing.inserted(region, frame, bounds, at)
        top, left = first_cell(bounds)
        return placing.settled(region.shifted(-top, -left), bounds)
    if at is None and bounds is not None and not placed:
        at = -(frame[2] // 2), -(frame[3] // 2)
    if at is not None:
        region = region.shifted(at[0] - frame[0], at[1] - frame[1])
    if bounds is not None:
        placing.check_inside(region, bounds)
    return region


def _background(contents: Contents, rule: Rule) -> int:
    """Under B0, Golly's files list the cells that differ from the background, which may be live."""
    if rule.states > 2:
        return 0
    if contents.background is not None:
        return contents.background
    if contents.is_object and not rule.is_from_table:
        return rule.background_after(0, 2)
    if not rule.next_background(0) or rule.is_from_table or not _is_own(rule, contents):
        return 0
    if rule.next_background(1) or contents.generation % 2:
        progress.note(
            _("as in Golly, the file's cells are read as dead ones on a live background.")
        )
        return 1
    return 0


def _is_own(rule: Rule, contents: Contents) -> bool:
    try:
        return as_rule(contents.rule.partition(":")[0], rule.cells) == rule
    except TeselaError:  # the user has replaced a rule that is not one of ours
        return False
