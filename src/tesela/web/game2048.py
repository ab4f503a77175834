"""2048's editor. static/game2048.js is the other half."""

import math
import re
from contextlib import suppress
from dataclasses import replace

from tesela import files, game2048, progress
from tesela.documents.game2048 import GameState
from tesela.documents.scores import BestScores
from tesela.documents.states import MALFORMED, Fields
from tesela.documents.stores import Store
from tesela.errors import TeselaError
from tesela.game2048 import Game, Rules, parse, parse_position, to_text
from tesela.game2048.endgames.formations import suits
from tesela.game2048.endgames.storage import are_built
from tesela.game2048.limits import SOLVED_CELLS, TILE
from tesela.game2048.players.player import as_player
from tesela.game2048.playing.session import Session, keys_for
from tesela.game2048.rules import usual_board
from tesela.geometry import Board
from tesela.i18n import N_, _
from tesela.render import wire
from tesela.web import limits, replies
from tesela.web.editor import Editor
from tesela.web.request import Request, board_fields
from tesela.web.wrapping import wrapping

_PLAYERS = {
    "default": N_("Automatic"),
    "random": N_("Random"),
    "greedy": N_("Greedy"),
    "montecarlo": N_("Monte Carlo"),
    "expectimax": N_("Expectimax"),
    "ntuple": N_("N-tuple network"),
    "exact": N_("Exact"),
    "tables": N_("Endgame tables"),
}
# The name under which the first release kept a best score in the browser.
_BROWSERS_BEST = re.compile(
    r"best Board\((?P<rows>\d+), (?P<cols>\d+), "
    r"cells='(?P<cells>\w+)', surface='(?P<surface>\w+)', shape='(?P<shape>\w+)'\)"
)


class GameEditor(Editor[GameState]):
    KIND = GameState
    ACTIONS = (
        *Editor.ACTIONS,
        *("board", "adopt", "move", "auto", "hint", "explain", "put", "place", "clear", "placing"),
    )
    LINKS_RESUME = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._scores = BestScores(store)

    def show(self, request: Request) -> wire.Data:
        """The saved game comes too, as `text`, unless the request is `lean`: it can be long."""
        state, rules, turn = self.state, self.state.rules, self.state.turn
        saved = {} if request.flag("lean") else {"text": to_text(state.game())}
        return {
            **saved,
            "scene": wire.scene_data(turn.position.scene()),
            "chart": wrapping(rules.board),
            "setup": self._setup(),
            "formats": _formats(),
            "players": replies.labelled(_players_for(rules), _PLAYERS),
            "directions": [_direction(name, rules) for name in rules.directions],
            "score": turn.score,
            "best": self._scores.best(rules, 0 if state.last_by_hand else turn.score),
            "moves": state.move_count,
            "over": state.over,
            "won": state.just_won,
            "status": _status(state),
            "stones": len(rules.stones),
            "placing": state.placing,
            "tileDue": state.tile_due,
            "placed": None if turn.direction else turn.spawned,
            "canTakeBack": state.made > 0,
        }

    def _setup(self) -> wire.Data:
        return {**board_fields(self.state.rules.board), "seed": str(self.state.seed)}

    def title(self, summary: Fields) -> str:
        return f"{_tally(summary)} · {replies.board_words(summary['board'])}"

    # Making and keeping.

    def made(self, request: Request) -> GameState:
        if request.has("text"):
            return self.parsed(
                request.text("text").encode(errors="replace"), _("the link"), request
            )
        return GameState.of(Game(_board_in(request), seed=request.seed()))

    def board(self, request: Request) -> wire.Data:
        """Each board has its own game: the one last played on it, or else a new one."""
        wanted = _board_in(request).to_json()
        if not request.has("rows"):  # then any size will do, and any outline that is not named
            named = ("cells", "surface", "shape") if request.has("shape") else ("cells", "surface")
            wanted = {name: wanted[name] for name in named}
        if not _suits(self.state.rules.board.to_json(), wanted):
            self.switch_to(self._last_played(wanted) or self.made(request))
        return self.show(request)

    def _last_played(self, wanted: Fields) -> GameState | None:
        """Looked for in this document first, which needs no store, and then in the others."""
        for record in reversed(self.document.before):
            with suppress(*MALFORMED):
                if _suits(record.fields["rules"]["board"], wanted):
                    return GameState.of_record(record)
        with suppress(TeselaError):
            for name, _saved, summary, _fault in self.library.recent():
                if summary and summary.get("played") and _suits(summary.get("board"), wanted):
                    document, _copy = self.library.open(name)
                    return document.state
        return None

    def parsed(self, contents: bytes, name: str, request: Request) -> GameState:
        """A saved game, or rows of tiles to start from."""
        text = files.decode(contents)
        if text.lstrip().startswith("{") and '"format"' in text:
            game = parse(text, name)
        else:
            game = Game(start=parse_position(text, name, self._rules_for))
        limits.TILE_CELLS.check(len(game.rules.board), name)
        return GameState.of(game)

    def _rules_for(self, lengths: list[int]) -> Rules:
        """Typed rows go on the board in use if they fit it, and otherwise on a flat one."""
        fits = lengths == self.state.rules.board.outline.lengths.tolist()
        return self.state.rules if fits else Rules(Board(len(lengths), lengths[0]))

    def adopt(self, request: Request) -> wire.Data:
        """Take in a game, and best scores, that the first release kept in the browser."""
        scores = request.part("scores")
        for key in scores.fields:
            if found := _BROWSERS_BEST.fullmatch(key):
                with suppress(TeselaError):
                    rules = Rules(_board_in(Request(found.groupdict())))
                    self._scores.best(rules, scores.whole(key, 0, 0, 2**53))
        if request.upload:
            game = parse(files.decode(request.upload), _("saved game"))
            limits.TILE_CELLS.check(len(game.rules.board))
            self.set_aside(GameState.of(game))
        return {}

    def save(self, request: Request) -> wire.Data:
        format, game = request.choice("format", _formats()), self.state.game()
        if format in replies.PICTURES:
            scene = self.frame(request) or replace(game.scene(), title=_tally(self.state.summary()))
            return replies.picture_file("2048", format, scene)
        if self.state.last_by_hand:
            progress.inform(_("The file starts from the last tile set by hand, with no points."))
        if format == "html":
            return replies.picture_file("2048", format, game.animate())
        return replies.file("2048", format, to_text(game))

    def link(self, request: Request) -> wire.Data:
        """It leads to the opening, or to the board as it was last set by hand."""
        state = self.state
        start = Game(seed=state.seed, start=state.turns[state.last_by_hand].position)
        usual = to_text(start) == to_text(Game(state.rules.board, seed=state.seed))
        return replies.link(self._setup(), None if usual else to_text(start))

    # Playing.

    def move(self, request: Request) -> wire.Data:
        return self._play(request.text("direction"), request)

    def auto(self, request: Request) -> wire.Data:
        direction = self._advised(request).best_move()
        return self.show(request) if direction is None else self._play(direction, request)

    def _play(self, direction: str, request: Request) -> wire.Data:
        turn = self.state.slide(direction)
        if turn is None:
            shown = self.show(request)
            return shown if self.state.over else {**shown, "status": _("Nothing moves.")}
        journeys = self.state.turn.position.journeys(direction)
        self.add_move(turn)
        slid = {
            "routes": [journey.cells for journey in journeys],
            "merged": sorted({journey.cells[-1] for journey in journeys if journey.merges}),
            "spawned": [] if turn.spawned is None else [turn.spawned],
        }
        return {**self.show(request), "slid": slid}

    def _advised(self, request: Request) -> Session:
        """The present position, with the player that the page has chosen."""
        self.state.require_tile()
        name = request.choice("player", game2048.PLAYERS)
        game = Game(seed=self.state.seed, start=self.state.turn.position)
        return Session(game, new_player=lambda rules: as_player(name, rules))

    def hint(self, request: Request) -> wire.Data:
        session = self._advised(request)
        hint = session.hint()
        if hint.best is None:
            return {"best": None, "status": _status(self.state), "meaning": ""}
        meaning = session.scale.meaning
        return {"best": hint.best, "status": session.advice(hint), "meaning": meaning}

    def explain(self, request: Request) -> wire.Data:
        position, direction = self.state.turn.position, request.text("direction")
        topic = request.choice("topic", ("slide", "careless", "rotations"))
        if topic == "rotations":
            explanation = game2048.explain_rotations(position, direction)
        else:
            explanation = game2048.explain_slide(position, direction, stop=topic == "slide")
        return self.reels(replies.shortened(explanation))

    # Editing.

    def put(self, request: Request) -> wire.Data:
        """Putting the tile that is there already takes it away."""
        cell, tile = self._cell(request), request.whole("tile", 2, 0, TILE.most)
        there = self.state.turn.position.values[cell]
        if there or tile:
            self.add_move(self.state.put(cell, 0 if tile == there else tile))
        return self.show(request)

    def place(self, request: Request) -> wire.Data:
        tile = int(request.choice("tile", ("2", "4"))) if request.has("tile") else None
        self.add_move(self.state.place(self._cell(request), tile))
        return self.show(request)

    def _cell(self, request: Request) -> int:
        return request.whole("cell", 0, 0, len(self.state.rules.board) - 1)

    def clear(self, request: Request) -> wire.Data:
        self.switch_to(self.state.cleared())
        return self.show(request)

    def placing(self, request: Request) -> wire.Data:
        self.add(replace(self.state.without_undone(), placing=request.flag("placing")), request)
        return self.show(request)


def _board_in(request: Request) -> Board:
    names = (request.text(name) or None for name in ("cells", "surface", "shape"))
    usual = usual_board(None, *names)
    return request.board(limits.TILE_CELLS, usual.size, usual.shape)


def _suits(board: object, wanted: Fields) -> bool:
    """Whether a board, as `Board.to_json` gave it, has these fields."""
    return isinstance(board, dict) and all(board.get(name) == wanted[name] for name in wanted)


def _tally(summary: Fields) -> str:
    message = _("Score {score:,}, move {number:,}")
    return message.format(score=summary["score"], number=summary["moves"])


def _formats() -> dict[str, str]:
    return {"json": _("Saved game"), **replies.PICTURES, "html": _("Replay, as HTML")}


def _players_for(rules: Rules) -> list[str]:
    """Those that can play here with nothing more than the page has."""
    able = {
        "ntuple": rules.is_classic,
        "exact": len(rules.free_cells) <= SOLVED_CELLS.most,
        "tables": suits(rules) and are_built(),
    }
    return [name for name in game2048.PLAYERS if able.get(name, True)]


def _direction(name: str, rules: Rules) -> wire.Data:
    angle = math.radians(rules.angles[name])
    way = math.sin(angle), -math.cos(angle)
    return {"name": name, "label": _(name), "way": way, "keys": keys_for(rules)[name]}


def _status(state: GameState) -> str:
    """A move can win and end the game at once, and then both are told."""
    goal, news = state.rules.goal, []
    if state.just_won:
        news.append(_("You win: you made {goal}!").format(goal=goal))
    if state.over:
        news.append(_("Game over, with {score:,} points.").format(score=state.turn.score))
    if state.tile_due:
        news.append(_("Place the new tile: click an empty cell for a 2, and again for a 4."))
    if news:
        return " ".join(news)
    if state.turn.position.largest >= goal:
        return _("You reached {goal}. Keep going!").format(goal=goal)
    return _("Join equal tiles to reach {goal}.").format(goal=goal)
