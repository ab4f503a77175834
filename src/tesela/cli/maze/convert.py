"""`tesela maze convert`: save a maze in another format, or as a picture to print."""

import click

from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.maze.options import MazeFile, maze_file
from tesela.cli.options import FILE, choice
from tesela.cli.output import Output, format_for
from tesela.errors import InputError
from tesela.i18n import _
from tesela.maze.formats import EXTENSIONS, FORMATS, save
from tesela.render import PICTURE_FORMATS


@click.command(
    "convert",
    cls=Command,
    help=_("Save a maze in the format of OUT's extension. A .png has a pixel for each cell."),
    examples=[
        "tesela maze convert labe.dat labe.json",
        "tesela maze convert contest.maze contest.txt --format micromouse",
        "tesela maze convert labe.dat to-print.svg",
        "tesela maze convert labe.dat to-print.png --format png",
    ],
)
@maze_file("IN", costs=True)
@click.argument("out", type=FILE)
@click.option(
    "--format",
    type=choice([*FORMATS, *PICTURE_FORMATS]),
    help=_("The format, whatever the extension."),
)
@click.option("--json", is_flag=True, help=_("Print one JSON object, and no more."))
def command(source: MazeFile, out: str, format: str | None, json: bool) -> None:
    if json and out == "-":
        raise InputError(_("--json needs standard output to itself; leave the other out."))
    drawn = {name: name for name in PICTURE_FORMATS if name not in EXTENSIONS}
    format = format_for(out, format, EXTENSIONS | drawn)
    maze = source.load(needs_ends=False)
    Output(((out, format),), json).deliver(
        {"file": out, "format": format},
        lambda: say(_("Wrote {file}.").format(file=out)),
        write=lambda path, format: save(maze, path, format),
        scene=maze.scene,
    )
