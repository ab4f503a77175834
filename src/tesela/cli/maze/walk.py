"""`tesela maze walk`: find the way out yourself."""

import sys

import click

from tesela.cli.commands import Command
from tesela.cli.console import at_terminal, say
from tesela.cli.maze.options import MazeFile, maze_file
from tesela.cli.options import theme_option
from tesela.cli.screen import show
from tesela.i18n import _
from tesela.maze.walking import KEYS, Walk


@click.command(
    "walk",
    cls=Command,
    help=_("Walk a maze with the keyboard. Without a terminal, keys come from standard input."),
    examples=["tesela maze walk labe.dat", "echo ddss | tesela maze walk labe.dat"],
)
@maze_file()
@theme_option
def command(source: MazeFile, theme: str | None) -> None:
    walk = Walk(source.load())
    if at_terminal():
        from tesela.tui.walk import WalkScreen

        WalkScreen(walk, theme).launch()
        say(walk.verdict() or _("Steps: {steps:,}").format(steps=walk.steps))
        return
    while sys.stdin and not walk.done and (typed := sys.stdin.buffer.read(1)):
        if way := KEYS.get(typed.decode("latin-1").lower()):
            walk.towards(*way)
    show(walk.scene(), theme)
