"""2048's best scores. They are the entries that the terminal keeps, so the two share them."""

from contextlib import suppress

from tesela.documents.stores import Store
from tesela.errors import TeselaError
from tesela.game2048.playing.autosave import file_stem
from tesela.game2048.rules import Rules


class BestScores:
    """A score that cannot be stored is remembered, and tried again when it is next asked for."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._seen: dict[Rules, int] = {}

    def best(self, rules: Rules, score: int = 0) -> int:
        """The best under these rules, counting `score`."""
        name = f"2048/{file_stem(rules)}.best"
        stored = self._stored(name)
        best = self._seen[rules] = max(score, stored, self._seen.get(rules, 0))
        if best > stored:
            with suppress(TeselaError), self._store.locked():  # the game's own save says why
                self._store.write(name, b"%d\n" % max(best, self._stored(name)))
        return best

    def _stored(self, name: str) -> int:
        with suppress(TeselaError, ValueError):
            return int(self._store.read(name) or 0)
        return 0
