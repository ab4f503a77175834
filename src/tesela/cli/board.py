"""`tesela board`: draw a board and say what surface it makes."""

from typing import Any

import click
import numpy as np

from tesela import limits
from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.options import BoardOptions, board_options
from tesela.cli.output import Output, output_options
from tesela.geometry import REGULAR_SHAPES, Board
from tesela.i18n import _, ngettext
from tesela.scene import Scene, board_scene


@click.command(
    "board",
    cls=Command,
    help=_("Draw a board and mark how its edges are glued."),
    examples=[
        "tesela board --size 4x6 --surface klein",
        "tesela board --size 5x6 --cells hex --surface moebius --out strip.svg",
    ],
)
@board_options
@click.option("--tables", is_flag=True, help=_("List each cell's sides and neighbours, from 0."))
@output_options(pictures=True)
def command(board: BoardOptions, tables: bool, output: Output) -> None:
    built = board.build((3, 3) if board.shape in REGULAR_SHAPES else (6, 6))
    result = {"cells": len(built), "euler": built.euler, "orientable": built.orientable}
    listed = _tables(built) if tables else {}

    def summary() -> None:
        size = ngettext("{0:,} cell", "{0:,} cells", len(built)).format(len(built))
        if built.orientable:
            say(_("{0}; Euler characteristic {1}; orientable.").format(size, built.euler))
        else:
            say(_("{0}; Euler characteristic {1}; one-sided.").format(size, built.euler))
        for cell, (sides, neighbours) in enumerate(zip(*listed.values(), strict=True)):
            across = " ".join("-" if side is None else str(side[0]) for side in sides)
            line = _("cell {0}: sides {1}; neighbours {2}")
            say(line.format(cell, across, " ".join(map(str, neighbours))))

    def scene() -> Scene:
        return board_scene(built, numbered=tables)

    output.deliver({**result, **listed}, summary, scene=scene)


def _tables(board: Board) -> dict[str, list[Any]]:
    limits.LISTED_CELLS.check(len(board))
    crossing = board.cross(np.arange(len(board))[:, None], np.arange(board.tiling.side_count))
    rows = zip(*(table.tolist() for table in crossing), strict=True)
    return {
        "sides": [[s if s[0] >= 0 else None for s in zip(*row, strict=True)] for row in rows],
        "neighbours": [[cell for cell in row if cell >= 0] for row in board.neighbours.tolist()],
    }
