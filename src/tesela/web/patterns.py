"""From the page's fields and tools to Life patterns."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from tesela import life
from tesela.errors import InputError, one_of
from tesela.geometry import Board
from tesela.life import Pattern, Rule, regions
from tesela.life.bounds import Bounds, parse_bounds
from tesela.life.named import NAMED_PATTERNS, named_text
from tesela.life.placing import Place
from tesela.life.rules import NAMED_RULES, as_rule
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
    return None if request.text("surface") == UNBOUNDED else _board_in(request, rule)


def _board_in(request: Request, rule: Rule) -> Board:
    shape = "rectangle" if rule.cells == "square" else request.text("shape", "rectangle")
    asked = {"cells": rule.cells, "shape": shape, "surface": request.text("surface", "torus")}
    return request.changed(**asked).board(limits.LIFE_CELLS, USUAL_SIZE)


def made(name: str, request: Request, seed: int, density: float) -> Pattern:
    """A soup, an empty board or a named pattern, under the rule and on the board asked for."""
    cells = request.text("cells") or None
    if name in NAMED_PATTERNS:
        rule = rule_in(request, cells) if request.has("rule") else named(name, cells=cells).rule
        return carried(named(name, rule), rule, bounds_in(request, rule))
    rule = rule_in(request, cells)
    bounds = bounds_in(request, rule)
    flat = request.changed(surface="plane")
    board = bounds if isinstance(bounds, Board) else _board_in(flat, rule)
    soup = life.soup(board, density if name == "soup" else 0, rule=rule, seed=seed)
    return carried(soup, rule, bounds)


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
    if board is not None or bounds is None:
        return pattern.placed(board)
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
    if pattern.rule.states > 2:  # these are held cell by cell, however far apart
        rows, cols = regions.enclosing(pattern.box, cells.box)[2:]
        limits.FADING_CELLS.check(rows * cols)
    return pattern | cells if alive != pattern.background else pattern - cells
