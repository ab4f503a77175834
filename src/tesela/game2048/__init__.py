"""2048 on any board: the game, its players, learning, and exact play.

>>> from tesela import game2048
>>> game2048.move([[2, 2, 4, 4]], "left").tiles.tolist()
[[4, 8, 0, 0]]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tesela.game2048.boards import load_position, read_position
    from tesela.game2048.exact import solve
    from tesela.game2048.explain import explain_rotations, explain_slide
    from tesela.game2048.game import Game
    from tesela.game2048.judges import PLAYERS
    from tesela.game2048.matches import play_game, play_games, play_on
    from tesela.game2048.network import Network
    from tesela.game2048.players import Player, hint, player
    from tesela.game2048.position import Position, move
    from tesela.game2048.rules import Rules, usual_board
    from tesela.game2048.saves import game_from_text, game_to_text, load, save
    from tesela.game2048.training import Training, train
    from tesela.game2048.verdicts import review
    from tesela.game2048.weights import load_network

_MODULES = {
    "boards": ("load_position", "read_position"),
    "exact": ("solve",),
    "explain": ("explain_rotations", "explain_slide"),
    "game": ("Game",),
    "matches": ("play_game", "play_games", "play_on"),
    "verdicts": ("review",),
    "network": ("Network",),
    "judges": ("PLAYERS",),
    "players": ("Player", "hint", "player"),
    "position": ("Position", "move"),
    "rules": ("Rules", "usual_board"),
    "saves": ("game_from_text", "game_to_text", "load", "save"),
    "training": ("Training", "train"),
    "weights": ("load_network",),
}

__all__ = [
    "PLAYERS", "Game", "Network", "Player", "Position", "Rules", "Training",
    "explain_rotations", "explain_slide", "game_from_text", "game_to_text", "hint", "load",
    "load_network", "load_position", "move", "play_game", "play_games", "play_on", "player",
    "read_position", "review", "save", "solve", "train", "usual_board",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Import on first use, so that a single move loads no player and no trainer."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
