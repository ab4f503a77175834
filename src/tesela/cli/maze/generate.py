"""`tesela maze generate`: make a maze on any board."""

from dataclasses import replace
from typing import Any

import click

from tesela import files, maze
from tesela.cli.commands import Command
from tesela.cli.console import reported_seed, say
from tesela.cli.options import (
    FILE,
    BoardOptions,
    NameOrFunction,
    board_options,
    choice,
    seed_option,
)
from tesela.cli.output import Output, output_options
from tesela.errors import InputError, blaming
from tesela.geometry import REGULAR_SHAPES, TILINGS, Board
from tesela.i18n import _
from tesela.maze.formats import EXTENSIONS, FORMATS, is_picture
from tesela.maze.generators.making import ENDS, GENERATORS
from tesela.maze.generators.masks import Mask, parse_mask, stretched
from tesela.scene import Scene

_PICTURE_SIDE = 48  # cells along the longer side of a picture used as a mask, if no size is given
# A .png is a drawing; `--format bitmap` gives the one with a pixel for each block.
_FORMATS = {name: name for name in FORMATS} | EXTENSIONS
_SHARE = click.FloatRange(0, 1)


@click.command(
    "generate",
    cls=Command,
    help=_("Make a maze on any board."),
    examples=[
        "tesela maze generate --size 10x15 --seed 1 --out labe.dat",
        "tesela maze generate --size 24x18 --solution --paper letter --out maze.pdf",
        "tesela maze generate --cells hex --surface klein --method wilson --watch",
        "tesela maze generate --mask heart.png --braid 0.5 --ends longest --out heart.svg",
    ],
)
@board_options
@click.option(
    "--method",
    type=NameOrFunction(GENERATORS),
    default="backtracker",
    help=_("Default: backtracker."),
)
@click.option(
    "--braid", type=_SHARE, default=0, metavar="SHARE", help=_("Dead ends to remove, from 0 to 1.")
)
@click.option(
    "--newest",
    type=_SHARE,
    default=0,
    metavar="SHARE",
    help=_("How often growing-tree goes on from its newest cell, from 0 to 1."),
)
@click.option(
    "--mask", type=FILE, metavar="FILE", help=_("Fill a shape: dark in a picture, # or 1 in text.")
)
@click.option("--invert-mask", is_flag=True, help=_("Fill what lies around the shape instead."))
@click.option(
    "--ends",
    type=choice(ENDS),
    default="corners",
    help=_("The entrance and exit: in the corners, or at the ends of the longest path."),
)
@click.option(
    "--solution", is_flag=True, help=_("Draw the way out too; in a PDF, on a second page.")
)
@seed_option
@output_options(_FORMATS, pictures=True, watch=True, explain=True)
def command(
    board: BoardOptions,
    mask: str | None,
    invert_mask: bool,
    solution: bool,
    seed: int | None,
    output: Output,
    **choices: Any,
) -> None:
    built, choices["mask"] = _ground(board, mask, invert_mask)
    choices["seed"] = reported_seed(seed)
    made = maze.generate(built, **choices)
    census = maze.census(made)
    entrance, goal = (made.places([made.entrance, *made.exits]) + 1).tolist()
    more = {"method": str(choices["method"]), "entrance": entrance, "exit": goal}

    def summary() -> None:
        message = _("Cells: {0.cells:,}; passages: {0.passages:,}; dead ends: {0.dead_ends:,}.")
        say(message.format(census))

    def scene() -> Scene:
        return maze.solve(made).scene() if solution else made.scene()

    def with_key() -> list[Scene]:
        return [made.scene(), replace(scene(), title=_("Answer key"))]

    output.deliver(
        {**census._asdict(), "seed": choices["seed"], **more},
        summary,
        write=lambda path, format: maze.save(made, path, format),
        scene=scene,
        animation=lambda: maze.animate_generation(built, **choices),
        explanation=lambda: maze.animate_generation(built, frames=None, **choices),
        pages=with_key if solution else None,
    )


def _ground(asked: BoardOptions, path: str | None, invert: bool) -> tuple[Board, Mask | None]:
    """The board and its mask. With no size given, the mask suggests one."""
    size = (5, 5) if asked.shape in REGULAR_SHAPES else (10, 16)
    if path is None:
        if invert:
            raise InputError(_("--invert-mask needs a mask; name its file with --mask."))
        return asked.build(size), None
    data = files.read_bytes(path)
    with blaming(files.name_of(path)):
        mask = parse_mask(data) ^ invert
    if asked.shape not in REGULAR_SHAPES:
        rows, cols = mask.shape
        size = _in_proportion(rows, cols, asked.cells) if is_picture(data) else (rows, cols)
    board = asked.build(size)
    return board, stretched(mask, board)


def _in_proportion(height: int, width: int, cells: str | None) -> tuple[int, int]:
    """Rows and columns that will be drawn in the proportions of a picture."""
    tiling = TILINGS[cells or "square"]
    scale = min(_PICTURE_SIDE / max(height, width), 1)
    cols = width * scale * tiling.unit[1] / (tiling.unit[0] * tiling.pitch)
    return max(round(height * scale), 1), max(round(cols), 1)
