"""From what a file holds, and what the user asks for instead, to a pattern."""

from dataclasses import replace

from tesela import progress
from tesela.errors import TeselaError, blaming
from tesela.geometry import Board
from tesela.i18n import _
from tesela.life import placing
from tesela.life.bounds import Bounds, first_cell, parse_bounds
from tesela.life.formats.contents import Contents
from tesela.life.pattern import Pattern, check_state
from tesela.life.placing import Place
from tesela.life.rules import Rule, RuleLike, as_rule
from tesela.life.rules.walls import WALL, WalledRule, base_of, with_walls
from tesela.life.storage import regions
from tesela.life.storage.grid import Box, Grid
from tesela.life.storage.regions import Region
from tesela.limits import BOARD_CELLS


def split_rule(rule: RuleLike | None, cells: str | None) -> tuple[Rule, str | None]:
    """A rule, and the text after its colon if it has one."""
    if not isinstance(rule, str):
        return as_rule(rule, cells), None
    name, colon, suffix = rule.partition(":")
    return as_rule(name, cells), suffix if colon else None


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
    with blaming(file):
        check_state(regions.highest_state(contents.region), law)
        region = _with_its_walls(contents) if isinstance(law, WalledRule) else contents.region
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
    return pattern if board is None else pattern.placed(board, at)


def _with_its_walls(contents: Contents) -> Region:
    box = regions.enclosing(contents.region.box, contents.walls.box)
    BOARD_CELLS.check(box[2] * box[3])
    states = contents.region.window(*box) + WALL * contents.walls.window(*box)
    return Grid.of(states, *box[:2])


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


def rule_and_bounds(
    contents: Contents, file: str | None, rule: RuleLike | None, cells: str | None
) -> tuple[Rule, Bounds]:
    """A rule that the user gives without a board leaves the file's board as it is."""
    name, _colon, own_suffix = contents.rule.partition(":")
    if contents.is_history:
        name = base_of(name) or ""
        progress.note(_history_note(bool(contents.walls.population), rule is None))
    if rule is not None:
        law, suffix = split_rule(rule, cells)
        if suffix is not None:
            return law, parse_bounds(suffix, law.cells)
    with blaming(file, contents.rule_line):
        if rule is None:
            law = as_rule(name.strip() or None, cells)
            law = with_walls(law) if contents.walls.population else law
        return law, parse_bounds(own_suffix, law.cells)


def _history_note(has_walls: bool, keeps_its_rule: bool) -> str:
    if not has_walls:
        return _("this is a History file: its live cells are kept, and its marks are not.")
    if not keeps_its_rule:
        return _("this is a History file: under another rule, its walls and its marks are dropped.")
    return _(
        "this is a History file: its live cells and its walls are kept, and its marks are not. "
        "Walls make a long run slow; --rule drops them."
    )


def _background(contents: Contents, rule: Rule) -> int:
    """Under B0, Golly's files list the cells that differ from the background, which may be live."""
    if rule.states > 2:
        return 0
    if contents.background is not None:
        return contents.background
    if contents.is_object:
        return rule.background_after(0, 2)
    if not rule.next_background(0) or not _is_own(rule, contents):
        return 0
    if rule.next_background(1) or contents.generation % 2:
        progress.note(
            _("as in Golly, the file's cells are read as dead ones on a live background.")
        )
        return 1
    return 0


def _is_own(rule: Rule, contents: Contents) -> bool:
    try:
        return split_rule(contents.rule, rule.cells)[0] == rule
    except TeselaError:  # the user has replaced a rule that is not one of ours
        return False
