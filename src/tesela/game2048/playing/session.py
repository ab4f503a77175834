"""A person's game, whatever the screen: each action is saved, and answered with a sentence."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from tesela.game2048.game import Game
from tesela.game2048.playing.autosave import Autosave
from tesela.game2048.rules import Rules
from tesela.i18n import _, figure
from tesela.scene import Scene

if TYPE_CHECKING:
    from tesela.game2048.players.player import Hint, Player
    from tesela.game2048.players.strategy import Strategy

FOUR_KEYS = {
    "up": ("w", "k"),
    "left": ("a", "h"),
    "down": ("s", "j"),
    "right": ("d", "l"),
}
SIX_KEYS = {  # the ring of keys around S
    "up-left": ("w",),
    "up-right": ("e",),
    "left": ("a", "h"),
    "right": ("d", "l"),
    "down-left": ("z",),
    "down-right": ("x",),
}


def keys_for(rules: Rules) -> Mapping[str, tuple[str, ...]]:
    """The letters that move each way, in the terminal and on the page."""
    return FOUR_KEYS if len(rules.directions) == 4 else SIX_KEYS


class Session:
    """The terminal gives it an `Autosave`. The page keeps a document, and asks only for hints."""

    def __init__(
        self,
        game: Game,
        autosave: Autosave | None = None,
        new_player: Callable[[Rules], "Player"] | None = None,
    ) -> None:
        self.game = game
        self.autosave = autosave
        self.keys = keys_for(game.rules)
        self._new_player = new_player
        self._answer(True, "")

    @cached_property
    def player(self) -> "Player":
        """Made at the first hint, since it takes a moment."""
        from tesela.game2048.players.player import as_player

        rules = self.game.rules
        return self._new_player(rules) if self._new_player else as_player("default", rules)

    def direction_for(self, key: str) -> str | None:
        """The direction of a letter, or of an arrow key, which has a direction's name."""
        named = (name for name, letters in self.keys.items() if key in (name, _(name), *letters))
        return next(named, None)

    def scene(self) -> Scene:
        scene = self.game.scene()
        best = self.autosave.best if self.autosave else self.game.score
        title = _("{title}, best {best:,}").format(title=scene.title, best=best)
        return replace(scene, title=title, caption=self.message)

    def move(self, direction: str) -> bool:
        moved = self.game.move(direction)
        self._answer(moved, _("Nothing moves."))
        return moved

    def undo(self) -> None:
        self._answer(self.game.undo(), _("There is nothing to undo."))

    def redo(self) -> None:
        self._answer(self.game.redo(), _("There is nothing to redo."))

    def restart(self) -> None:
        if self.autosave:
            self.autosave.set_aside()
        self.game = Game(self.game.rules)
        self._answer(True, "")

    def hint(self) -> "Hint":
        """It may be slow, and changes nothing."""
        return self.player.hint(self.game.position, self.game.seed)

    @property
    def scale(self) -> "Strategy":
        """What the values of a hint mean now."""
        return self.player.strategy.at(self.game.position)

    def advice(self, hint: "Hint | None" = None) -> str:
        """A hint in words, with the best move first."""
        best, values = hint or self.hint()
        if best is None:
            return self._news()
        legal = {name: value for name, value in values.items() if value is not None}
        ranked = sorted(legal, key=lambda name: -legal[name])
        style = f",.{self.scale.decimals}f"
        listed = "; ".join(f"{_(name)} {figure(legal[name], style)}" for name in ranked)
        return _("Hint: {move} ({values}).").format(move=_(best), values=listed)

    def best_move(self) -> str | None:
        return self.hint().best

    def _answer(self, changed: bool, otherwise: str) -> None:
        self.message = self._news() if changed or self.game.over else otherwise
        if changed and self.autosave:
            self._save(self.autosave)

    def _save(self, autosave: Autosave) -> None:
        path = autosave.path
        autosave.keep(self.game)
        if autosave.path != path:
            message = _("Another game is using {taken}, so this one goes on in {free}.")
            moved = message.format(taken=path.name, free=autosave.path.name)
            self.message = f"{self.message} {moved}".strip()

    def _news(self) -> str:
        """A move can win and end the game at once, and then both are told."""
        game, news = self.game, []
        if game.just_won:
            news.append(_("You win: you made {goal}!").format(goal=game.rules.goal))
        if game.over:
            news.append(_("Game over, with {score:,} points.").format(score=game.score))
        elif game.just_won:
            news.append(_("Carry on for a higher score."))
        return " ".join(news)
