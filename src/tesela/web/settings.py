"""Changing Life's rule or board, without losing the cells, the start or what was set before."""

import re
from contextlib import suppress
from dataclasses import replace

from tesela import progress
from tesela.documents.life import OWN, PatternRecipe, PatternState, rule_named
from tesela.errors import InputError, LimitError
from tesela.geometry import Board
from tesela.i18n import _
from tesela.life import Pattern, Rule
from tesela.life.bounds import Bounds, spell_bounds
from tesela.life.rules import as_rule
from tesela.life.storage import regions
from tesela.render import wire
from tesela.web import limits, patterns
from tesela.web.request import Request, board_fields

# Golly's torus or Klein bottle: its letter, and what follows its width and its height.
_GOLLY_BOARD = re.compile(r"(:[TK])\d+(\D[^,]*)?,\d+(.*)")


def fields_of(pattern: Pattern) -> wire.Data:
    """The rule carries the board too, if the other fields cannot say how that is glued."""
    board = pattern.board
    if board is None:
        cells, rule = pattern.rule.cells, pattern.full_rule
        return {"cells": cells, "surface": patterns.UNBOUNDED, "rule": rule}
    rule = pattern.full_rule if _has_own_seams(board) else pattern.rule.name
    return {**board_fields(board), "rule": rule}


def _has_own_seams(board: Board) -> bool:
    return "maps" in board.to_json()


def changed(state: PatternState, request: Request) -> PatternState:
    """After a request that gives a rule, or the fields of a board."""
    old = state.pattern
    rules = {**dict(state.rules), old.rule.cells: old.rule.name}
    if request.has("rule"):
        rule, bounds = _typed(old, request)
        boards = state.boards if bounds == old.bounds else ()
    else:
        rule = _rule_for(request.text("cells", old.rule.cells), rules)
        bounds, boards = _chosen(state, request, rule)
    return replace(_carried(state, rule, bounds), rules=tuple(rules.items()), boards=boards)


def _rule_for(cells: str, rules: dict[str, str]) -> Rule:
    """The one last used on these cells, or else their usual one."""
    return rule_named(rules[cells], cells) if cells in rules else as_rule(None, cells)


def _typed(pattern: Pattern, request: Request) -> tuple[Rule, Bounds]:
    """Another rule keeps the board. The same rule, with its board rubbed out, drops that."""
    rule = patterns.rule_in(request, pattern.rule.cells)
    same_cells = rule.cells == pattern.rule.cells
    names_board = ":" in request.text("rule")
    if pattern.board and same_cells and rule != pattern.rule and not names_board:
        return rule, pattern.board
    fields = Request(fields_of(pattern)).changed(rule=request.text("rule"))
    return rule, patterns.bounds_in(fields if same_cells else fields.changed(shape=None), rule)


def _chosen(state: PatternState, request: Request, rule: Rule) -> tuple[Bounds, tuple[Board, ...]]:
    """The board, and those to remember. The first of them has the size that the user gave."""
    pattern, old = state.pattern, state.pattern.board
    surface = request.text("surface")
    if old is not None and rule.cells == old.cells and surface in ("", old.surface):
        return _resized(old, request, rule), ()
    boards = state.boards if old is None or old in state.boards else (*state.boards, old)
    for board in boards:
        if (board.cells, board.surface) == (rule.cells, surface) and _holds(board, pattern):
            return board, boards
    if old is None:  # the plane has no size to keep, so take one that holds the pattern
        rows, cols = regions.enclosing(pattern.box)[2:]
        usual_rows, usual_cols = patterns.USUAL_SIZE
        request = request.changed(rows=max(usual_rows, rows + 4), cols=max(usual_cols, cols + 4))
    elif _has_size(request, old) and _holds(boards[0], pattern):
        request = request.changed(rows=boards[0].rows, cols=boards[0].cols)
    return patterns.bounds_in(request, rule), boards


def _has_size(request: Request, board: Board) -> bool:
    return (request.text("rows"), request.text("cols")) == tuple(map(str, board.size))


def _holds(board: Board, pattern: Pattern) -> bool:
    rows, cols = regions.enclosing(pattern.box)[2:]
    return rows <= board.rows and cols <= board.cols


def _resized(old: Board, request: Request, rule: Rule) -> Bounds:
    """A shift or a twist that came with the rule stays."""
    if not _has_own_seams(old):
        return patterns.bounds_in(request, rule)
    golly = _GOLLY_BOARD.fullmatch(spell_bounds(old))
    if not golly or request.text("shape", old.shape) != old.shape:
        progress.note(_("The board was glued in a way of its own, which this one does not keep."))
        return patterns.bounds_in(request, rule)
    letter, after_width, after_height = golly.groups("")
    rows = request.whole("rows", old.rows, 1, limits.LIFE_CELLS.most)
    cols = request.whole("cols", old.cols, 1, limits.LIFE_CELLS.most)
    suffix = f"{letter}{cols}{after_width},{rows}{after_height}"
    return patterns.bounds_in(Request({"rule": suffix}), rule)


def _carried(state: PatternState, rule: Rule, bounds: Bounds) -> PatternState:
    """What a recipe made is made again, unless it has run and fits."""
    recipe = state.recipe
    if recipe.pattern != OWN and not state.has_run:
        return state.begun(patterns.made(recipe, rule, bounds), recipe)
    try:
        later = state.edited(patterns.carried(state.pattern, rule, bounds))
    except (InputError, LimitError):
        if state.is_work:
            raise
        again = state.begun(patterns.made(recipe, rule, bounds), recipe)
        message = _("The run does not fit this board, so it starts again. Undo brings it back.")
        progress.note(message)
        return again
    return _with_start_carried(later) if state.has_run else later


def _with_start_carried(state: PatternState) -> PatternState:
    """Going back to the start keeps the new settings, unless the start does not fit them."""
    rule, bounds, start = state.pattern.rule, state.pattern.bounds, state.start
    same_board = (bounds, rule.cells) == (start.bounds, start.rule.cells)
    with suppress(InputError, LimitError):
        recipe = state.recipe if same_board else PatternRecipe()
        return replace(state, start=patterns.carried(start, rule, bounds), recipe=recipe)
    return state
