"""The drivers of the handouts' exercises. Their code is called just as `tesela check` calls it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from types import FrameType

import numpy as np

from tesela import maze, rng
from tesela.documents.game2048 import GameState
from tesela.documents.life import PatternState
from tesela.documents.maze import MazeState
from tesela.errors import InputError
from tesela.game2048 import Position, engine
from tesela.game2048.position import are_tiles
from tesela.geometry import Board
from tesela.i18n import _
from tesela.lab.checking.candidates import Code
from tesela.lab.checking.trials import Attempt, Trial
from tesela.lab.exercises.directions import DIRECTIONS
from tesela.lab.exercises.exercise import Exercise, Matrix, as_rows
from tesela.lab.exercises.figure import FigureCase, FigureExercise
from tesela.lab.exercises.life import LifeExercise
from tesela.lab.exercises.maze import MazeExercise
from tesela.lab.exercises.moves import MoveCase, MovesExercise
from tesela.lab.exercises.slide import SlideExercise
from tesela.lab.exercises.tree import TreeCase, TreeExercise
from tesela.life.scenes import grouped
from tesela.life.storage import regions
from tesela.maze.arrays import ENTRANCE, EXIT
from tesela.scene import Scene
from tesela.site.workbench import pictures
from tesela.site.workbench.calling import answer_in
from tesela.site.workbench.driving import Conclusion, Driver
from tesela.site.workbench.functions import board_of
from tesela.site.workbench.peeking import SearchViewer, named_place
from tesela.site.workbench.recording import Recorder
from tesela.web.replies import board_words

_GENERATIONS, _MOVES = 100, 150


class ExerciseDriver(Driver):
    exercise: Exercise
    options: Sequence[str] = ()  # those that make `tesela check` set the same exercise

    def drive(self, code: Code, recorder: Recorder) -> Conclusion:
        self._first_wrong = ""
        self.play(answer_in(code, self.exercise, recorder), recorder)
        if self._first_wrong:
            return Conclusion(self._first_wrong, is_good=False)
        return Conclusion(_("This run is right. Check tries your code on other boards too."))

    @abstractmethod
    def play(self, attempt: Attempt, recorder: Recorder) -> None: ...

    def judge(self, trial: Trial, scene: Scene, marks: list[int], recorder: Recorder) -> None:
        """Record a step, with what is wrong in it."""
        problem = trial.verdict.problem or ""
        told = f"{scene.title}: {problem}" if scene.title else problem[:1].upper() + problem[1:]
        self._first_wrong = self._first_wrong or (problem and told)
        recorder.last_step(scene, marks, recorder.telling_frame)

    def judge_table(self, trial: Trial, game: str, title: str, recorder: Recorder) -> None:
        scene = replace(pictures.table_scene(game, trial.verdict.actual, self.board), title=title)
        self.judge(trial, scene, pictures.cells_at(scene.board, trial.verdict.marks), recorder)


def _table_in(trial: Trial, shape: tuple[int, ...]) -> Matrix | None:
    rows = trial.verdict.actual
    return np.array(rows) if [len(row) for row in rows] == [shape[1]] * shape[0] else None


class LifeDriver(ExerciseDriver):
    def __init__(self, state: PatternState) -> None:
        self.pattern, self.board = state.pattern, board_of(state.pattern)
        board, rule = self.board, self.pattern.rule
        if board != Board(*board.size, cells=board.cells, surface=board.surface):
            raise InputError(_("this exercise needs a rectangle, on a surface that has a name."))
        self.exercise = LifeExercise(rule, cells=board.cells, surface=board.surface)
        self.options = ["--rule", rule.name] if rule.name != "B3/S23" else []
        if board.maps:
            self.options = [*self.options, "--surface", board.surface]
        if self.options:
            message = _("The rule here is {rule}, and the board is {board}.")
            self.terms = message.format(rule=rule.name, board=board_words(board.to_json()))
        if board.maps:
            self.terms += " " + _("Cells on an edge have neighbours across it: see the arrows.")

    def opening(self) -> Scene:
        return self.pattern.scene()

    def play(self, attempt: Attempt, recorder: Recorder) -> None:
        def mark_the_cell(frame: FrameType) -> None:
            recorder.marks = pictures.cells_at(self.board, filter(None, [named_place(frame)]))

        table = self.pattern.array().astype(np.int64)
        for turn in recorder.turns(_GENERATIONS):
            recorder.look = mark_the_cell if recorder.is_recording_lines else None
            trial = attempt(table)
            title = _("Generation {number}").format(number=grouped(self.pattern.generation + turn))
            self.judge_table(trial, "life", title, recorder)
            later = _table_in(trial, table.shape)
            if later is None or not np.isin(later, (0, 1)).all() or (later == table).all():
                return
            table = later.astype(np.int64)


class FigureDriver(ExerciseDriver):
    exercise = FigureExercise()

    def __init__(self, state: PatternState) -> None:
        pattern = state.pattern
        self.figure = pattern.array(regions.enclosing(pattern.box)).astype(np.int64)
        self.board = Board(max(*board_of(pattern).size, *self.figure.shape))

    def opening(self) -> Scene:
        return replace(pictures.table_scene("life", as_rows(self.figure)), title=_("The figure"))

    def play(self, attempt: Attempt, recorder: Recorder) -> None:
        size = self.board.rows
        last_row, last_col = (size - length + 1 for length in self.figure.shape)
        middle = (last_row + 1) // 2, (last_col + 3) // 4
        for row, col in dict.fromkeys([middle, (1, 1), (1, last_col), (last_row, last_col)]):
            trial = attempt(FigureCase(self.figure, size, row, col))
            self.judge_table(trial, "life", f"bs={size}, i={row}, j={col}", recorder)


class MovesDriver(ExerciseDriver):
    """Plays at random, from the boards that the student's code gives."""

    exercise: Exercise = MovesExercise()

    def __init__(self, state: GameState) -> None:
        self.start, self.seed = state.turn.position, state.seed
        self.board = self.start.rules.board
        if not self.start.rules.is_classic:
            raise InputError(_("this exercise needs the flat 4x4 board of squares."))

    def opening(self) -> Scene:
        return self.start.scene()

    def moved(self, attempt: Attempt, tiles: Matrix, direction: str, recorder: Recorder) -> Trial:
        return attempt(MoveCase(tiles, direction))

    def play(self, attempt: Attempt, recorder: Recorder) -> None:
        position, random = self.start, rng.stream(self.seed)
        for move in recorder.turns(_MOVES):
            if not position.legal_moves:
                return
            direction = position.legal_moves[rng.below(random, len(position.legal_moves))]
            title = _("Move {number:,}, {direction}").format(number=move, direction=_(direction))
            recorder.scene = replace(position.scene(), title=title)
            trial = self.moved(attempt, position.tiles, direction, recorder)
            self.judge_table(trial, "2048", title, recorder)
            tiles = _table_in(trial, (4, 4))
            if tiles is None or not _can_go_on(position.tiles, tiles):
                return
            position = _with_new_tile(Position(tiles), random)
            recorder.step(replace(position.scene(), title=title))


def _can_go_on(before: Matrix, after: Matrix) -> bool:
    are_whole = (after == after.astype(np.int64)).all()
    is_sound = are_whole and are_tiles(after.astype(np.int64)).all()
    return bool(is_sound and not after.all() and (after != before).any())


def _with_new_tile(position: Position, random: rng.Stream) -> Position:
    ranks = position.cell_ranks.copy()
    engine.spawn(position.rules.layout, ranks, random)
    return Position.of_ranks(ranks, position.rules)


class SlideDriver(MovesDriver):
    """As in the handout, the board is turned so that every move is the one slide."""

    exercise = SlideExercise()

    def moved(self, attempt: Attempt, tiles: Matrix, direction: str, recorder: Recorder) -> Trial:
        turns = DIRECTIONS.index(direction)
        turned = np.rot90(tiles, turns)
        if turns and recorder.scene:
            caption = _("The board is turned, so that this move goes to the left.")
            recorder.scene = replace(
                Position(turned).scene(), title=recorder.scene.title, caption=caption
            )
        trial = attempt(turned)
        slid = _table_in(trial, (4, 4))
        if slid is None:
            return trial
        upright = as_rows(np.rot90(slid, -turns))
        return trial._replace(verdict=MovesExercise().judge(MoveCase(tiles, direction), upright))


class PathDriver(ExerciseDriver):
    exercise: Exercise = MazeExercise()

    def __init__(self, state: MazeState) -> None:
        board = state.maze.board
        is_flat = board.cells == "square" and not board.maps
        self.codes: Matrix = np.array(maze.to_array(state.maze) if is_flat else [[]], np.int64)
        if self.codes[1:2, 1:2].tolist() != [[ENTRANCE]] or EXIT not in self.codes:
            message = _(
                "this exercise needs a flat maze of squares, "
                "with its entrance at row 2, column 2, and an exit."
            )
            raise InputError(message)
        self.board = Board(*self.codes.shape)

    def opening(self) -> Scene:
        return pictures.table_scene("maze", as_rows(self.codes))

    def case(self) -> object:
        return self.codes

    def play(self, attempt: Attempt, recorder: Recorder) -> None:
        viewer = SearchViewer(self.opening(), recorder)
        recorder.look = viewer.look
        trial = attempt(self.case())
        path = pictures.cells_at(self.board, trial.verdict.actual, first=1)
        marks = pictures.cells_at(self.board, trial.verdict.marks)
        self.judge(trial, pictures.with_route(self.opening(), path), marks, recorder)


class TreeDriver(PathDriver):
    exercise = TreeExercise()

    def case(self) -> object:
        return TreeCase.of(self.codes)
