"""`tesela maze count`: how many paths there are, without listing them."""

import sys

import click

from tesela import maze
from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.maze.options import MazeFile, maze_file
from tesela.cli.options import MEMORY
from tesela.cli.output import Output, output_options
from tesela.i18n import _


@click.command(
    "count",
    cls=Command,
    help=_("Count the paths from the entrance to an exit that repeat no cell, exactly."),
    examples=["tesela maze count labe.dat", "tesela maze count labe.dat --shortest"],
)
@maze_file()
@click.option("--shortest", is_flag=True, help=_("Count only those with the fewest steps."))
@click.option("--memory", type=MEMORY, help=_("The most memory to use. Default: 2GB."))
@output_options()
def command(source: MazeFile, shortest: bool, memory: int | None, output: Output) -> int:
    loaded = source.load()
    if shortest:
        count, message = maze.count_shortest_paths(loaded), _("Shortest paths: {0:,}.")
    else:
        count, message = maze.count_paths(loaded, memory=memory), _("Paths: {0:,}.")
    sys.set_int_max_str_digits(0)  # a long ladder has a count of any number of digits
    output.deliver({"count": count}, lambda: say(message.format(count)))
    return 0 if count else 1
