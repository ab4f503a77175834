"""Macrocell files: a few tagged lines, then a quadtree, which `macrocell_nodes` reads."""

from tesela.life.bounds import first_cell
from tesela.life.formats import macrocell_nodes as nodes
from tesela.life.formats.contents import Contents, one_line, remarks, rule_lines, whole
from tesela.life.formats.lines import Lines
from tesela.life.pattern import Pattern
from tesela.life.storage import regions


def read(text: str, file: str | None) -> Contents:
    contents = Contents(placed=True)
    with Lines(text, file) as lines:
        for line in lines:
            tag, rest = line[:2].upper(), line[2:].removeprefix(" ")
            if tag == "#R":
                contents.rule, contents.rule_line = rest.strip(), lines.number
            elif tag == "#G":
                contents.generation = whole(rest)
            elif tag == "#N" and not contents.name:
                contents.name = rest.strip()
            elif line[0] == "#":
                contents.remark(rest if tag in ("#C", "#D") else line[1:])
            elif line[0] != "[":
                break
    contents.region = nodes.read_nodes(text, file)
    return contents


def write(pattern: Pattern) -> str:
    lines = ["[M2] (Tesela)", f"#R {pattern.full_rule}"]
    lines += [f"#G {pattern.generation}"] * bool(pattern.generation)
    lines += [f"#N {one_line(pattern.name)}"] * bool(pattern.name)
    lines += [f"#C {line}".rstrip() for line in remarks(pattern)]
    # Golly runs a table with the engine for many states, which reads only that form of nodes.
    has_tiles = pattern.rule.states == 2 and not pattern.rule.is_from_table
    tree = (regions.as_quadtree if has_tiles else regions.as_state_tree)(pattern.region)
    written = nodes.write_nodes(tree.shifted(*first_cell(pattern.board)))
    return "\n".join([*lines, *rule_lines(pattern), written])
