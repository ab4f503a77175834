"""`tesela maze tree`: the handout's tree, and the path to each exit in it."""

import click

from tesela import files, maze
from tesela.cli.commands import Command
from tesela.cli.console import say, say_wrapped
from tesela.cli.maze.options import MazeFile, maze_file
from tesela.cli.output import Output, output_options
from tesela.i18n import _
from tesela.maze.solvers.tree import Tree, build_tree

_LONGEST_SPELLED = 200  # cells of a path; --json gives every one


@click.command(
    "tree",
    cls=Command,
    help=_("Build the tree of a maze, walk it in preorder, and give the path to each exit."),
    examples=[
        "tesela maze tree labe.dat --watch",
        "tesela maze tree labe.dat --order SENW --nodes",
        "tesela maze tree labe.dat --explain --out tree.html",
    ],
)
@maze_file()
@click.option(
    "--order", metavar="SIDES", help=_("The order of the children. Default: clockwise, NESW.")
)
@click.option("--through-exits", is_flag=True, help=_("Let the tree grow beyond the exits."))
@click.option("--nodes", is_flag=True, help=_("List the nodes, in preorder."))
@output_options({"txt": "text"}, pictures=True, watch=True, explain=True)
def command(
    source: MazeFile, order: str | None, through_exits: bool, nodes: bool, output: Output
) -> int:
    tree = build_tree(source.load(), order, through_exits=through_exits)
    result = {"nodes": len(tree), "leaves": tree.leaves}
    paths = {"paths": [path + 1 for path in tree.paths()]} if output.json else {}

    def summary() -> None:
        for line in tree.lines() if nodes else ():
            say(line)
        if not (output.watch or output.explain) or output.targets:  # or the last frame has said it
            say(tree.summary())
        _say_paths(tree)

    output.deliver(
        {**result, **paths},
        summary,
        write=lambda path, format: files.write(path, f"{tree}\n"),
        scene=tree.scene,
        animation=lambda: maze.animate_tree(tree),
        explanation=lambda: maze.animate_tree(tree, explain=True),
    )
    return 0 if tree.exits else 1


def _say_paths(tree: Tree) -> None:
    for path in tree.paths():
        names = [f"{row},{col}" for row, col in path[:_LONGEST_SPELLED] + 1]
        end = "{},{}".format(*path[-1] + 1)
        say(_("Path from {0} to {1}. Steps: {2:,}.").format(names[0], end, len(path) - 1))
        shown = names if len(names) == len(path) else [*names, "...", end]
        say_wrapped(" ".join(shown), indent="  ")
