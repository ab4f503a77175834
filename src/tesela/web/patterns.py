"""From the page's fields and tools to Life patterns."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from tesela import life
from tesela.documents.life import PatternRecipe
from tesela.documents.resizing import resized
from tesela.errors import InputError, one_of
from tesela.geometry import REGULAR_SHAPES, Board
from tesela.life import Pattern, Rule
from tesela.life.bounds import Bounds, parse_bounds
from tesela.life.named import NAMED_PATTERNS, named_text
from tesela.life.placing import Place
from tesela.life.rules import NAMED_RULES, as_rule
from tesela.life.storage import regions
from tesela.web import limits
from tesela.web.request import Request

USUAL_SIZE = 48, 64
UNBOUNDED = "unbounded"


def named(name: str, rule: Rule | None = None, cells: str | None = None) -> Pattern:
    """A built-in pattern. Unlike `life.load`, this never takes the name for a file."""
    text = named_text(one_of(name, NAMED_PATTERNS, "pattern"))
    return life.parse(text or "", rule=rule, cells=cells)


def parsed(text: str, name: str) -> Pattern:
    pattern = life.parse(text, name)
    if pattern.board is not None:
        limits.LIFE_CELLS.check(len(pattern.board), name)
    return pattern


def rule_in(request: Request, cells: str | None) -> Rule:
    """The rule typed. A name, or a suffix that these cells cannot take, brings its own cells."""
    text = request.text("rule").partition(":")[0].strip() or None
    with suppress(InputError):
        if text not in NAMED_RULES:
            return as_rule(text, cells)
    return as_rule(text, None if text else cells)


def bounds_in(request: Request, rule: Rule) -> Bounds:
    """The board that the fields describe, unless the rule names one as Golly does."""
    if suffix := request.text("rule").partition(":")[2]:
        bounds = parse_bounds(suffix, rule.cells)
        limits.LIFE_CELLS.check(len(bounds) if isinstance(bounds, Board) else 0)
        return bounds
    if request.text("surface") == UNBOUNDED:
        return None
    shape = None if rule.cells == "square" else request.text("shape")
    surface = request.text("surface", "plane" if shape in REGULAR_SHAPES else "torus")
    asked = request.changed(cells=rule.cells, shape=shape, surface=surface)
    return asked.board(limits.LIFE_CELLS, USUAL_SIZE)


def made(recipe: PatternRecipe, rule: Rule, bounds: Bounds) -> Pattern:
    if recipe.pattern in NAMED_PATTERNS:
        return carried(named(recipe.pattern, rule), rule, bounds)
    flat = Board(*USUAL_SIZE, cells=rule.cells)  # a soup on the plane has to end
    board = bounds if isinstance(bounds, Board) else flat
    density = recipe.density / 100 if recipe.pattern == "soup" else 0
    return carried(life.soup(board, density, rule=rule, seed=recipe.seed), rule, bounds)


def carried(pattern: Pattern, rule: Rule, bounds: Bounds) -> Pattern:
    """The same cells under another rule and on another board, or an error if they do not fit."""
    board = bounds if isinstance(bounds, Board) else None
    if rule.cells != pattern.rule.cells or rule.states < pattern.rule.states:
        # Other cells take the same rows and columns, and fewer states keep only the live ones.
        box = None if pattern.board is not None else regions.enclosing(pattern.box)
        limits.LIFE_CELLS.check(box[2] * box[3] if box else 0)
        live = Pattern.of(pattern.array(box) == 1, rule, board, None if board else box and box[:2])
        pattern = replace(pattern, region=live.region, rule=rule, bounds=board, background=0)
    pattern = pattern.with_rule(rule)
    if bounds == pattern.bounds:
        return pattern
    pattern = resized(pattern, pattern.board, board) if pattern.board else pattern.placed(board)
    if board is not None or bounds is None:
        return pattern
    rows, cols = regions.enclosing(pattern.box)[2:]
    centred = pattern.placed(None, (-(rows // 2), -(cols // 2)))
    return replace(centred, bounds=bounds).shifted(0, 0)  # which checks that it is in the tube


def drawn(pattern: Pattern, places: list[Place], alive: bool) -> Pattern:
    top, left = places[0]
    rows, cols = np.array([(row - top, col - left) for row, col in places], np.int64).T
    points = regions.Points(rows, cols, np.ones(len(places), np.uint8))
    return _with(pattern, Pattern(regions.from_points(points, top, left), pattern.rule), alive)


def stamped(pattern: Pattern, stamp: Pattern, place: Place) -> Pattern:
    """With the stamp's middle at this place, or as near as the board's edges allow."""
    rows, cols = regions.enclosing(stamp.box)[2:]
    top, left, board = place[0] - rows // 2, place[1] - cols // 2, pattern.board
    if board is not None:
        top = max(0, min(top, board.rows - rows))
        left = max(0, min(left, int(board.outline.lengths[top]) - cols))
    return _with(pattern, stamp.placed(board, (top, left)), True)


def _with(pattern: Pattern, cells: Pattern, alive: bool) -> Pattern:
    return joined(pattern, cells) if alive != pattern.background else _without(pattern, cells)


def joined(pattern: Pattern, cells: Pattern) -> Pattern:
    _check_reach(pattern, cells)
    return pattern | cells


def _without(pattern: Pattern, cells: Pattern) -> Pattern:
    _check_reach(pattern, cells)
    return pattern - cells


def _check_reach(pattern: Pattern, cells: Pattern) -> None:
    if pattern.rule.states > 2:  # these are held cell by cell, however far apart
        rows, cols = regions.enclosing(pattern.box, cells.box)[2:]
        limits.FADING_CELLS.check(rows * cols)
