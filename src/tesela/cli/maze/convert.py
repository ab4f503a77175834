"""`tesela maze convert`: save a maze in another format, or as a picture to print."""

from dataclasses import replace

import click

from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.maze.options import MazeFile, maze_file
from tesela.cli.output import Output, output_options
from tesela.i18n import _
from tesela.maze.formats import EXTENSIONS, FORMATS, save


@click.command(
    "convert",
    cls=Command,
    help=_("Save a maze in the format of OUT's extension. A .png has a pixel for each cell."),
    examples=[
        "tesela maze convert labe.dat labe.json",
        "tesela maze convert contest.maze contest.txt --format micromouse",
        "tesela maze convert labe.dat to-print.pdf",
        "tesela maze convert labe.dat to-print.png --format png",
    ],
)
@maze_file("IN", costs=True)
@output_options(EXTENSIONS | {name: name for name in FORMATS}, pictures=True, converts=True)
def command(source: MazeFile, output: Output) -> None:
    ((out, format),) = output.targets
    if format == "png" and not click.get_current_context().params["format"]:
        format = "bitmap"  # converting keeps the maze exact, so that it can be read again
    maze = source.load(needs_ends=False)
    replace(output, targets=((out, format),)).deliver(
        {"file": out, "format": format},
        lambda: say(_("Wrote {file}.").format(file=out)),
        write=lambda path, format: save(maze, path, format),
        scene=maze.scene,
    )
