"""`tesela maze`."""

from tesela.cli.commands import Group
from tesela.i18n import _

_NAMES = ("generate", "solve", "tree", "paths", "count", "compare", "walk", "scenarios", "convert")

command = Group(
    "maze",
    modules={name: f"tesela.cli.maze.{name}" for name in _NAMES},
    help=_("Generate, solve and draw mazes on any board, and list or count their paths."),
    examples=[
        "tesela maze solve labe.dat",
        "tesela maze tree labe.dat --watch",
        "tesela maze generate --size 8x12 --cells hex --out maze.png",
    ],
)
