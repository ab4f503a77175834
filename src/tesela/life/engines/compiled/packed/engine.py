"""A finite board that steps itself in machine code."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from tesela.errors import InputError
from tesela.geometry import Board
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.kernels import aligned, assembler, cores, slices
from tesela.life.engines.compiled.packed.far import Far
from tesela.life.engines.compiled.packed.ghosts import Links, find_links
from tesela.life.engines.compiled.packed.layout import BandLayout, BandShape
from tesela.life.engines.compiled.packed.machine import fade_code
from tesela.life.engines.compiled.packed.near import Near
from tesela.life.engines.compiled.packed.words import pack, unpack
from tesela.life.engines.frame import Frame
from tesela.life.rules import Rule
from tesela.life.storage.grid import Grid, Words

# Effort is counted in updates of a cell by Conway's rule.
EFFORT_PER_SHEET = 2**22  # with less in a generation, threads mostly wait for each other
EFFORT_FOR_THREADS = 2**27  # less than this is over before a thread has started
_EFFORT_PER_SLICE = 2**29  # at first; some thousandths of a second
_LONGEST_PAUSE = 0.002  # seconds
_LEAST_EFFORT = 2**14  # of a generation, however small the board


class PackedState(NamedTuple):
    """A board as the kernels see it."""

    shape: BandShape
    ghosts: Links
    turns: Ints
    live: Words  # the cells in state 1, in even generations and in odd ones
    planes: Words  # the bits of each cell's state, if there are more than two
    fade: int  # the address of the code that updates those, or 0


class Packed:
    """The compiled twin of `FramedEngine`, for any rule on any board."""

    def __init__(self, board: Board, rule: Rule, grid: Grid, jobs: int | None = None) -> None:
        _check(board, rule, grid)
        self.board, self.rule = board, rule
        self._effort = _effort(board, rule)
        sheets = min(cores(jobs), self._effort // EFFORT_PER_SHEET, board.rows // (8 * rule.radius))
        stepper, lanes = (Near, assembler.LANES) if rule.radius == 1 else (Far, 1)
        self._layout = BandLayout(Frame(board, rule.radius), max(sheets, 1), lanes)
        self._fade = fade_code(rule.states, lanes) if rule.states > 2 else None
        self._state = _first_state(self._layout, rule.states, grid, self._fade)
        self._stepper = stepper(rule, self._layout)
        self._corner = grid.top, grid.left

    def advance(self, steps: int) -> None:
        work = self._stepper.prepare(steps * len(self.board))
        first = 1 + _EFFORT_PER_SLICE // max(self._effort, _LEAST_EFFORT)
        for piece in slices(_("generations"), steps, first):
            goal = self._generation + len(piece)
            if self._layout.sheets == 1 or len(piece) * self._effort < EFFORT_FOR_THREADS:
                self._work(0, goal, *work)
                continue
            with ThreadPoolExecutor(self._layout.sheets - 1) as pool:
                others = range(1, self._layout.sheets)
                helpers = [pool.submit(self._work, own, goal, *work) for own in others]
                self._work(0, goal, *work)
            for helper in helpers:
                helper.result()

    def _work(self, own: int, goal: int, run: Any, arguments: tuple[Any, ...]) -> None:
        """Take turns until the goal. A thread that is late may need this core: give way to it."""
        waiting_since, seen = 0.0, -1
        run(self._state, own, goal, *arguments)
        while (generation := self._generation) < goal:
            if generation != seen:
                waiting_since, seen = time.perf_counter(), generation
            time.sleep(min((time.perf_counter() - waiting_since) / 2, _LONGEST_PAUSE))
            run(self._state, own, goal, *arguments)

    @property
    def _generation(self) -> int:
        return int(self._state.turns[-1]) // self._layout.sheets

    def grid(self) -> Grid:
        board, layout, state = self.board, self._layout, self._state
        stored = state.planes if state.fade else [state.live[self._generation % 2]]
        planes = np.zeros((len(stored), board.rows, -(-board.cols // 64)), np.uint64)
        places = layout.homes, layout.frame.starts, layout.stride
        for plane, words in zip(planes, stored, strict=True):
            unpack(plane, words, *places, board.outline.lengths)
        return Grid(planes, board.cols, *self._corner)

    @property
    def population(self) -> int:
        return self.grid().population


def _check(board: Board, rule: Rule, grid: Grid) -> None:
    """The kernels check no bounds."""
    if (grid.rows, grid.cols, rule.cells) != (board.rows, board.cols, board.cells):
        message = _(
            "found {0.rows}x{0.cols} states and a rule for {1.cells} cells; "
            "the board has {2.rows}x{2.cols} {2.cells} cells."
        )
        raise InputError(message.format(grid, rule, board))


def _effort(board: Board, rule: Rule) -> int:
    """Roughly what a generation takes."""
    cells = (board.rows + 2 * rule.radius) * (board.cols + 2 * rule.radius)
    if rule.radius > 1:
        return cells * (128 + 8 * rule.radius)
    return cells if rule.totalistic and rule.states == 2 and rule.cells != "triangle" else 3 * cells


def _first_state(
    layout: BandLayout, states: int, grid: Grid, fade: assembler.MachineCode | None
) -> PackedState:
    ghosts = find_links(layout)
    live = _empty(2, layout.size + layout.stride)
    planes = _empty((states - 1).bit_length() if fade else 0, layout.size)
    places = layout.homes, layout.frame.starts, layout.stride, layout.shape.columns
    for plane, words in zip(grid.planes, planes if fade else live[:1], strict=False):
        pack(np.ascontiguousarray(plane), words, *places)
    if fade:
        live[0, : planes.shape[1]] = planes[0] & ~np.bitwise_or.reduce(planes[1:])
    turns = np.zeros(layout.sheets + 1, np.int64)
    return PackedState(layout.shape, ghosts, turns, live, planes, fade.address if fade else 0)


def _empty(count: int, size: int) -> Words:
    """Arrays of at least `size` words, each starting on a cache line."""
    return aligned(count, size + -size % 8)
