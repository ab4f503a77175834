"""`tesela 2048`."""

from tesela.cli.commands import Group
from tesela.i18n import _

_NAMES = ("play", "move", "hint", "auto", "replay", "review", "solve", "train", "tables")

command = Group(
    "2048",
    modules={name: f"tesela.cli.game2048.{name}" for name in _NAMES},
    help=_("Play 2048 on any board, ask for hints, and train or compare players."),
    examples=[
        "tesela 2048 play --cells hex",
        'tesela 2048 move "2 0 8 2/0 4 0 2/4 0 2 2/0 8 2 2" up',
        "tesela 2048 auto --games 1000 --player greedy",
    ],
)
