"""`tesela life`."""

from tesela.cli.commands import Group
from tesela.i18n import _

command = Group(
    "life",
    modules={
        name: f"tesela.cli.life.{name}"
        for name in ("run", "identify", "census", "convert", "names")
    },
    help=_("Run Life and its relatives on any board, and open Golly's files."),
    examples=[
        "tesela life run --watch",
        "tesela life run gosper-gun --steps 1e12",
        "tesela life identify acorn",
    ],
)
