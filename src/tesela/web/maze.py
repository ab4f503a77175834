"""The mazes' editor. static/maze.js is the other half."""

from dataclasses import replace

import numpy as np

from tesela import maze as mazes
from tesela import progress
from tesela.documents.maze import MazeState
from tesela.documents.states import Fields
from tesela.documents.stores import Store
from tesela.geometry import Board
from tesela.i18n import N_, _
from tesela.maze import Maze, Solution
from tesela.maze.explaining.animations import animate_search, animate_tree
from tesela.maze.formats import parse, to_bytes
from tesela.maze.generators.making import generators_for
from tesela.maze.solvers.solving import METHODS
from tesela.maze.solvers.tree import Node, Tree
from tesela.maze.walking import Walk
from tesela.render import wire
from tesela.scene import Animation, Ink, Line, Scene
from tesela.web import limits, replies
from tesela.web.editor import Editor
from tesela.web.mazes import recipe_in, size_limit, with_blocks, with_walls
from tesela.web.request import Request, board_fields
from tesela.web.wrapping import wrapping

_GENERATORS = {
    "backtracker": N_("Backtracker"),
    "wilson": "Wilson",
    "aldous-broder": "Aldous–Broder",
    "kruskal": "Kruskal",
    "prim": "Prim",
    "hunt-and-kill": N_("Hunt and kill"),
    "growing-tree": N_("Growing tree"),
    "eller": "Eller",
    "sidewinder": "Sidewinder",
    "binary-tree": N_("Binary tree"),
    "division": N_("Recursive division"),
}
_EXTENSIONS = {"json": "json", "dat": "dat", "text": "txt", "map": "map"}
_RACE_FRAMES = 400
_LISTED_PATHS = 200


class MazeEditor(Editor[MazeState]):
    KIND = MazeState
    ACTIONS = (
        *Editor.ACTIONS,
        *("glue", "draw", "entrance", "exit", "walk", "rewind", "hint"),
        *("solve", "paths", "building", "search", "race", "tree"),
    )

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._walk: Walk | None = None  # kept, since it has solved its maze
        self._overlay: tuple[MazeState, Scene] | None = None  # shown until the state changes

    @property
    def maze(self) -> Maze:
        return self.state.maze

    def show(self, request: Request) -> wire.Data:
        state = self.state
        return {
            "scene": wire.scene_data(self._marked_scene() or self._bare_scene()),
            "chart": wrapping(self.maze.board),
            "setup": self._setup(),
            "formats": _formats(),
            "generators": replies.labelled(generators_for(self.maze.board), _GENERATORS),
            "methods": {name: _(method.title) for name, method in METHODS.items()},
            "walker": state.walk[-1],
            "walked": state.made > 0,
            "own": state.own,
        }

    def _marked_scene(self) -> Scene | None:
        """The maze with a solution, a hint or a walk on it, if it has one."""
        if self._overlay and self._overlay[0] is self.state:
            return self._overlay[1]
        return self._walker().scene() if self.state.made else None

    def _bare_scene(self) -> Scene:
        counts = _("Cells: {0:,}; passages: {1:,}; dead ends: {2:,}.")
        caption = counts.format(*mazes.census(self.maze))
        return replace(self.maze.scene(), title=_name(self.state.summary()), caption=caption)

    def _show_over(self, scene: Scene, request: Request) -> wire.Data:
        self._overlay = self.state, scene
        return self.show(request)

    def _setup(self) -> wire.Data:
        recipe = self.state.recipe
        return {
            **board_fields(self.maze.board),
            "generator": recipe.generator,
            "walls": "block" if self.maze.walls is None else "thin",
            "loops": f"{recipe.loops:g}",
            **({"blank": 1} if recipe.blank else {"seed": str(recipe.seed)}),
        }

    def title(self, summary: Fields) -> str:
        walked = [_("Steps: {steps:,}").format(steps=summary["steps"])] if summary["steps"] else []
        name = summary["name"] or _name(summary)
        return " · ".join([name, *walked, replies.board_words(summary["board"])])

    # Making and keeping.

    def made(self, request: Request) -> MazeState:
        if not request.has("text"):
            recipe = recipe_in(request)
            return MazeState(recipe.made(), recipe)
        maze = _checked(request.text("text"), _("the link"))
        # The link's other fields are only what the panel showed, and its text has the board.
        panel = {name: request.text(name) for name in ("generator", "loops", "seed", "blank")}
        return MazeState(maze, recipe_in(Request(panel)), own=True)

    def start(self, request: Request) -> wire.Data:
        was_drawn = self._document is not None and self.state.own
        shown = super().start(request)
        if was_drawn:
            progress.inform(_("This is a new maze. Undo brings yours back, and so does Recent."))
        return shown

    def parsed(self, contents: bytes, name: str) -> MazeState:
        maze = _checked(contents, name)
        return MazeState(maze, self.state.recipe._replace(blank=False), own=True, name=name)

    def glue(self, request: Request) -> wire.Data:
        """The same walls on another surface."""
        old = self.maze.board
        board = Board(*old.size, cells=old.cells, shape=old.shape, surface=request.text("surface"))
        return self._edit(replace(self.maze, board=board), request)

    def save(self, request: Request) -> wire.Data:
        """A picture is of what the page shows: a frame, a solution, a walk or the bare maze."""
        format = request.choice("format", _formats())
        if format == "html":
            search = animate_search(self._watchable(), self._method(request))
            return replies.picture_file("maze", format, search)
        if format in replies.PICTURES:
            shown = self.frame(request) or self._marked_scene() or self.maze
            return replies.picture_file("maze", format, shown)
        return replies.file("maze", _EXTENSIONS[format], to_bytes(self.maze, format))

    def link(self, request: Request) -> wire.Data:
        if not self.state.own:
            return replies.link(self._setup())
        if len(self.maze.board) > limits.LINK_LETTERS.most:  # each cell takes a letter or more
            return replies.partial_link(self._setup())
        return replies.link(self._setup(), to_bytes(self.maze).decode())

    # Editing.

    def draw(self, request: Request) -> wire.Data:
        parts, wall = request.parts("places"), request.flag("wall")
        cells = list(map(self._cell, parts))
        if self.maze.walls is None:
            return self._edit(with_blocks(self.maze, cells, wall), request)
        last = self.maze.board.tiling.side_count - 1
        sides = [part.whole("side", 0, 0, last) for part in parts]
        return self._edit(with_walls(self.maze, cells, sides, wall), request)

    def entrance(self, request: Request) -> wire.Data:
        return self._edit(replace(self.maze, entrance=self._cell(request)), request)

    def exit(self, request: Request) -> wire.Data:
        exits = tuple(sorted({*self.maze.exits} ^ {self._cell(request)}))
        return self._edit(replace(self.maze, exits=exits), request)

    def _cell(self, request: Request) -> int:
        return request.whole("cell", 0, 0, len(self.maze.board) - 1)

    def _edit(self, maze: Maze, request: Request) -> wire.Data:
        self.add(self.state.edited(maze), request)
        return self.show(request)

    # Walking.

    def _walker(self) -> Walk:
        if self._walk is None or self._walk.maze is not self.maze:
            self._walk = Walk(self.maze)
        self._walk.cells = self.state.walk
        return self._walk

    def walk(self, request: Request) -> wire.Data:
        walker = self._walker()
        if not walker.towards(*(request.number(way, 0, -1e9, 1e9) for way in ("dx", "dy"))):
            return self._show_over(walker.scene(), request)
        self.add_move(walker.cell)
        return self.show(request)

    def rewind(self, request: Request) -> wire.Data:
        if self.state.made:
            self.add(self.state.unwalked(), request)
        return self.show(request)

    def hint(self, request: Request) -> wire.Data:
        return self._show_over(self._walker().scene(hint=True), request)

    # Solving, and watching.

    def solve(self, request: Request) -> wire.Data:
        solution = mazes.solve(self.maze, method=self._method(request))
        title = _(METHODS[solution.method].title)
        scene = replace(solution.scene(), title=title, caption=_outcome(solution))
        return self._show_over(scene, request)

    def paths(self, request: Request) -> wire.Data:
        """The tree's paths, by exit. They are all lit, unless one is chosen as `path`."""
        tree = mazes.build_tree(self.maze)
        exits = tree.exits[:_LISTED_PATHS]
        labels = [_path_label(node) for node in exits]
        chosen = request.whole("path", 0, 0, len(exits) - 1) if request.has("path") else None
        if chosen is not None:
            scene = replace(_path_scene(tree, exits[chosen]), caption=labels[chosen])
        else:
            scene = replace(tree.scene(), caption=tree.summary())
            if len(exits) < len(tree.exits):
                progress.inform(_("The first {count} paths are listed.").format(count=len(exits)))
        shown = self._show_over(replace(scene, title=_("The tree's paths")), request)
        return {**shown, "paths": labels, "chosen": chosen}

    def _method(self, request: Request, field: str = "method") -> str:
        return request.choice(field, METHODS)

    def _watchable(self) -> Maze:
        limits.WATCHED_CELLS.check(len(self.maze.board))
        return self.maze

    def building(self, request: Request) -> wire.Data:
        """How the maze was generated; or if it was not, how one would be on its board."""
        recipe = self.state.recipe
        if self.state.own or recipe.blank:
            board = self._watchable().board
            able = generators_for(board)
            generator = recipe.generator if recipe.generator in able else able[0]
            blocks = self.maze.walls is None and board.cells == "square"
            recipe = recipe._replace(board=board, generator=generator, blocks=blocks)
            progress.inform(_("This is the generator at work on your board. Your maze is kept."))
        return self.reels(recipe.making())

    def search(self, request: Request) -> wire.Data:
        explain = request.flag("explain")
        search = animate_search(self._watchable(), self._method(request), explain=explain)
        return self.reels(replies.shortened(search) if explain else search)

    def race(self, request: Request) -> wire.Data:
        """Both make the same number of moves in a frame, so the one that needs fewer ends first."""
        maze, methods = self._watchable(), [self._method(request, f) for f in ("method", "rival")]
        solutions = [mazes.solve(maze, method=method) for method in methods]
        stride = max(solution.visited for solution in solutions) // _RACE_FRAMES + 1
        return self.reels(*(_runner(solution, stride) for solution in solutions))

    def tree(self, request: Request) -> wire.Data:
        explain = request.flag("explain")
        tree = mazes.build_tree(self._watchable())
        if tree.scene().tree is None:
            progress.note(_("This tree is too large to draw; a smaller maze shows it."))
        growth = animate_tree(tree, explain=explain)
        return self.reels(replies.shortened(growth) if explain else growth)

    def reels(self, *animations: Animation) -> wire.Data:
        chart = wrapping(next(iter(animations[0])).board)
        return {**super().reels(*animations), "chart": chart}


def _checked(contents: bytes | str, name: str) -> Maze:
    maze = parse(contents, name=name)
    size_limit(blocks=maze.walls is None).check(len(maze.board), name)
    return maze


def _name(summary: Fields) -> str:
    return _("Your maze") if summary["own"] else _("Seed {seed}").format(seed=summary["seed"])


def _path_label(exit: Node) -> str:
    message = _("Exit at {place}; steps: {steps:,}")
    return message.format(place=exit.tree.maze.name(exit.cell), steps=len(exit.branch()) - 1)


def _path_scene(tree: Tree, exit: Node) -> Scene:
    """The way to one exit, lit in the maze and in the tree."""
    branch = exit.branch()
    inks = np.full(len(tree), Ink.VISITED, np.uint8)
    inks[branch] = Ink.PATH
    return replace(tree.maze.scene(), lines=(Line(tree.cells[branch]),), tree=tree.drawn(inks))


def _runner(solution: Solution, stride: int) -> Animation:
    """A search whose one caption, at its end, also says how much work it took."""
    search, outcome = (
        animate_search(solution.maze, solution.method, stride=stride),
        _outcome(solution),
    )
    return replace(
        search, frames=lambda: (replace(s, caption=s.caption and outcome) for s in search)
    )


def _outcome(solution: Solution) -> str:
    visited = _("Cells visited: {0:,}.").format(solution.visited)
    return f"{solution} {visited}"


def _formats() -> dict[str, str]:
    data = {"json": "JSON", "dat": "labe.dat", "text": _("Drawn in text"), "map": "Moving AI"}
    return {**data, **replies.PICTURES, "html": _("The search, as HTML")}
