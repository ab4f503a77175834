"""Splitting a graph into the parts that a path crosses in turn. Their counts multiply."""

from collections.abc import Iterator
from typing import NamedTuple

from tesela.maze.counting.junctions import Graph


class Part(NamedTuple):
    graph: Graph
    start: int
    goal: int


def parts(graph: Graph, start: int, goal: int) -> list[Part]:
    """The pieces between the nodes that every path must visit; none if there is no path.

    What hangs from a single node is left out: a path that went in could not come out.
    """
    parents, blocks = _blocks(graph, start)
    if goal not in parents:
        return []
    found = []
    while goal != start:
        block = blocks[goal]
        nodes = dict.fromkeys([parents[block[0]], *block])
        inner = {node: {to: n for to, n in graph[node].items() if to in nodes} for node in nodes}
        found.append(_shrunk(Part(inner, parents[block[0]], goal)))
        goal = found[-1].start
    return found


def _blocks(graph: Graph, root: int) -> tuple[dict[int, int], dict[int, list[int]]]:
    """Hopcroft and Tarjan's blocks: each node's parent, and the nodes that share its block.

    A node starts a block if no edge from it or below it leads above its parent.
    """
    parents = dict(_depth_first(graph, root))
    rank = {node: index for index, node in enumerate(parents)}
    highest = {node: min(map(rank.__getitem__, graph[node]), default=0) for node in parents}
    for node, parent in reversed(parents.items()):
        highest[parent] = min(highest[parent], highest[node])
    blocks: dict[int, list[int]] = {}
    for node, parent in parents.items():
        blocks[node] = [] if highest[node] >= rank[parent] else blocks[parent]
        blocks[node].append(node)
    return parents, blocks


def _depth_first(graph: Graph, root: int) -> Iterator[tuple[int, int]]:
    """Each node with its parent, in preorder. The root is its own parent."""
    seen, stack = set(), [(root, root)]
    while stack:
        node, parent = stack.pop()
        if node not in seen:
            seen.add(node)
            yield node, parent
            stack.extend((beyond, node) for beyond in graph[node] if beyond not in seen)


def _shrunk(part: Part) -> Part:
    """Bypass each node with two neighbours. Corridors in a row multiply; side by side, they add."""
    graph, pending = part.graph, list(part.graph)
    while pending:
        node = pending.pop()
        if len(graph.get(node, ())) == 2 and node not in (part.start, part.goal):
            (one, ways), (other, more) = graph.pop(node).items()
            del graph[one][node], graph[other][node]
            graph[one][other] = graph[other][one] = graph[one].get(other, 0) + ways * more
            pending += (one, other)
    return part
