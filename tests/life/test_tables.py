"""Rule tables and trees: what they mean, where they are found, and what is refused."""

import warnings
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from tesela import Board, TeselaError, life
from tesela.errors import LimitError, TeselaWarning
from tesela.geometry import SURFACES
from tesela.kernels.choice import forcing
from tesela.life.rules.tables.search import user_rules_folder
from tests.life.golly import PATTERNS, bgolly, read_rle, write_rle
from tests.support import debian

SYMMETRIES = {
    ("vonNeumann", 4): "none rotate4 rotate4reflect reflect_horizontal permute",
    ("Moore", 8): "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
    ("hexagonal", 6): "none rotate2 rotate3 rotate6 rotate6reflect permute",
    ("oneDimensional", 2): "none reflect permute",
}
KINDS = [(*around, one) for around, names in SYMMETRIES.items() for one in names.split()]
HEAD = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
CELL = "x = 1, y = 1, rule = T\nA!\n"


def becoming(state):
    """A rule under which a lone cell in state 1 goes to this state."""
    return HEAD.replace("n_states:3", "n_states:9") + f"1,0,0,0,0,{state}\n"


def random_table(neighbourhood, size, symmetries, seed=0):
    """Lines that overlap, with variables that are free and bound, as inputs and as outputs."""
    random = np.random.default_rng([seed, size, len(symmetries)])
    lines = ["@RULE T", "@TABLE", "n_states:4", f"neighborhood:{neighbourhood}"]
    lines += [f"symmetries:{symmetries}", "var b={3,1}", "var Z={2,0,1}", "var a={b,2}"]
    lines += [f"var any{place}={{0,1,2,3}}" for place in range(size)]
    lines += [",".join("0" * (size + 2))]
    for _line in range(25):
        entries = [f"any{place}" for place in range(size)]
        for place in random.choice(size, min(size, 4), replace=False):
            entries[place] = random.choice([*"0123abZ"])
        entries.insert(0, random.choice([*"0123aZ"]))
        outputs = [*"0123", *(entry for entry in entries if entry in "abZ")]
        lines.append(",".join([*entries, random.choice(outputs)]))
    return "\n".join(lines) + "\n"


def soup(shape=(12, 12), states=4):
    return np.random.default_rng(3).integers(0, states, shape)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind[0]}-{kind[2]}")
def test_a_random_table_gives_gollys_cells_on_every_engine(kind):
    Path("T.rule").write_text(random_table(*kind))
    Path("start.rle").write_text(write_rle(soup(), "T"))
    bgolly("start.rle", 7, "end.rle", "RuleLoader", rules=".")
    expected = read_rle(Path("end.rle").read_text())
    for engine, compiled in product(["plain", "packed", "hashlife"], [False, True]):
        with forcing(compiled=compiled):
            assert np.array_equal(life.run("start.rle", 7, engine=engine).array(), expected)


@pytest.mark.filterwarnings("ignore::tesela.errors.TeselaWarning")
@pytest.mark.parametrize(
    "suffix", [":P14,12", ":T14+3,12", ":K14*,12", ":C14,12", ":S14", ":T0,12"]
)
def test_a_table_gives_gollys_cells_on_gollys_boards(suffix):
    Path("T.rule").write_text(random_table("Moore", 8, "none"))
    Path("start.rle").write_text(write_rle(soup(), "T" + suffix))
    bgolly("start.rle", 9, "end.mc", "RuleLoader", rules=".")
    for engine, compiled in ("plain", False), ("packed", False), ("packed", True):
        with forcing(compiled=compiled):
            assert life.run("start.rle", 9, engine=engine) == life.load("end.mc")


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("kind", [("Moore", 8, "rotate4reflect"), ("hexagonal", 6, "permute")])
def test_a_symmetric_table_runs_on_every_surface_without_a_note(kind, surface):
    Path("T.rule").write_text(random_table(*kind))
    rule = life.load_rule("T.rule")
    board = Board.near(10, 10, cells=rule.cells, surface=surface)
    start = life.Pattern.of(soup(board.size), rule, board)
    assert life.run(start, 5, engine="packed") == life.run(start, 5, engine="plain")


@pytest.mark.parametrize(
    ("symmetries", "noted"),
    [
        ("none", {"moebius", "klein", "projective", "sphere"}),
        ("rotate4", {"moebius", "klein", "projective"}),
        ("reflect_horizontal", {"moebius", "projective", "sphere"}),
    ],
)
def test_a_seam_that_turns_or_mirrors_a_direction_is_noted(symmetries, noted):
    # One transition among 200**9 neighbourhoods.
    head = f"@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:{symmetries}\n"
    Path("T.rule").write_text(head + "9,1,2,3,4,5,6,7,8,1\n")
    for surface in SURFACES:
        with warnings.catch_warnings(record=True, action="always") as said:
            life.run("cell", rule=life.load_rule("T.rule"), board=Board(6, surface=surface))
        assert any("has a direction" in str(one.message) for one in said) == (surface in noted)


@pytest.mark.parametrize("name", ["WireWorld", "Langtons-Ant"])
def test_a_built_in_table_is_gollys_and_needs_no_golly(name, monkeypatch):
    debian("bgolly", "golly")
    theirs = life.load_rule(PATTERNS.parent / "Rules" / f"{name}.rule")
    monkeypatch.setenv("TESELA_GOLLY", "nowhere")
    ours = life.parse_rule(name.lower())
    centre, *around = np.indices((ours.states,) * (ours.neighbourhood.size + 1), np.uint8)
    assert np.array_equal(ours.next_states(centre, around), theirs.next_states(centre, around))
    assert (ours.name, ours.source) == (name, "")


def test_langtons_ant_builds_its_highway():
    # The highway has period 104, in which it leaves 12 more black cells and moves 2 cells each way.
    ant = life.run("langtons-ant", 10**5)
    far = life.run(ant, 104 * 10**9)
    assert far.population - ant.population == 12 * 10**9
    assert far.box[2] - ant.box[2] == 2 * 10**9
    assert life.parse(life.to_text(far, "mc")) == far


def test_little_memory_changes_no_result():
    start = life.Pattern.of(soup((40, 40)), "345/2/4")
    assert life.run(start, 200, engine="hashlife", memory=2) == life.run(
        start, 200, engine="packed"
    )


def test_a_new_table_compiles_nothing():
    from tesela.life.engines.compiled.hashlife.leap import resume_for
    from tesela.life.engines.compiled.walking import step_rows

    for kind, engine in product([KINDS[0], KINDS[6], KINDS[13]], ["packed", "hashlife"]):
        Path("T.rule").write_text(random_table(*kind))
        life.run(life.Pattern.of(soup(), life.load_rule("T.rule")), 3, engine=engine)
    assert len(resume_for(many_states=True)._entries) == len(step_rows._entries) == 1


def test_the_places_are_tried_in_order(monkeypatch):
    monkeypatch.setenv("TESELA_GOLLY", "golly")
    folders = [Path("golly/Rules"), user_rules_folder(), Path("given"), Path("here")]
    for folder in folders:
        folder.mkdir(parents=True)
    Path("here/cell.rle").write_text(CELL)
    with pytest.raises(TeselaError, match=r"line 1: .*'T.rule', .*here.*given.*user-data.*golly"):
        life.load("here/cell.rle", rules="given")
    for state, folder in enumerate(folders, 2):
        (folder / "T.rule").write_text(becoming(state))
        assert life.run(life.load("here/cell.rle", rules="given")).array().tolist() == [[state]]
    Path("here/cell.rle").write_text(CELL + becoming(7))
    assert life.run(life.load("here/cell.rle", rules="given")).array().tolist() == [[7]]


def test_a_file_without_transitions_restyles_a_rule_and_a_family_shares_its_colours():
    Path("WireWorld.rule").write_text("@RULE WireWorld\n@COLORS\n3 1 2 3 copper\n9 9 9 9\n")
    assert life.parse_rule("WireWorld", rules=".").colours[3] == (1, 2, 3)
    Path("T-one.rule").write_text(HEAD + "@NAMES\n2 old wood\n")
    Path("T-shared.rule").write_text("@COLORS\n0 0 0 100 51 0\n0 5 5 5\n@NAMES\n1 new\n")
    rule = life.parse_rule("T-one", rules=".")
    assert rule.colours == ((5, 5, 5), (0, 0, 0), (100, 51, 0))
    assert rule.state_names == ("", "", "old wood")


def test_a_name_is_never_a_path():
    Path("inner").mkdir()
    Path("T.rule").write_text(becoming(2))
    for name in "../T", "..\\T", str(Path("T").absolute()), "../T.rule", "T\0", "T" * 5000:
        Path("inner/cell.rle").write_text(CELL.replace("T", name))
        with pytest.raises(TeselaError, match="needs its file"):
            life.load("inner/cell.rle", rules="inner")
    Path("inner/.._T.rule").write_text(becoming(3))
    assert life.run(life.parse(CELL.replace("T", "../T"), rules="inner")).array().tolist() == [[3]]


@pytest.mark.filterwarnings("ignore:other programs take")
@pytest.mark.parametrize("format", ["rle", "mc", "cells", "lif"])
def test_a_saved_pattern_carries_a_rule_that_could_be_lost(format):
    states = 2 if format in ("cells", "lif") else 3
    table = HEAD.replace("3", str(states)) + "0,1,0,0,0,1 # down!\n@COLORS\n1 7 8 9\n@ICONS\nxx\n"
    start = life.parse(CELL + table.replace("@TABLE", "x = 5\n[M2]\n@TABLE"))
    text = life.to_text(life.run(start, 2), format)
    again = life.parse(text)
    assert life.run(again, 2) == life.run(start, 4)
    assert again.rule.colours[1] == (7, 8, 9)
    assert life.to_text(again, format) == text
    assert "xx" not in text


def test_golly_reads_the_macrocell_files_that_we_write():
    Path("T.rule").write_text(HEAD.replace("3", "256") + "255,0,0,0,0,25\n")
    states = soup((20, 30), 256) * (soup((20, 30), 3) == 0)
    Path("start.rle").write_text(write_rle(states, "T"))
    start = life.load("start.rle")
    start |= life.Pattern.of([[255]], start.rule, at=(-(10**6), 10**12))
    life.save(start, "start.mc")
    bgolly("start.mc", 1, "end.mc", "RuleLoader", rules=".")
    assert life.load("end.mc") == life.run(start)
    assert life.load("end.mc").array((-(10**6), 10**12, 1, 1)).tolist() == [[25]]


def test_far_apart_states_are_turned_and_combined_like_near_ones():
    small = life.Pattern.of(soup((5, 7)), "wireworld")
    wide = small | small.shifted(0, 10**9)
    assert wide.turned().array((10**9, 0, 7, 5)).tolist() == np.rot90(soup((5, 7)), -1).tolist()
    assert wide - small == small.shifted(0, 10**9) == wide ^ small
    assert life.parse(life.to_text(wide)) == wide
    assert (wide | life.Pattern.of([[1, 2]], "wireworld")).array((0, 0, 1, 2)).tolist() == [[1, 2]]


TREE = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("@RULE T\n", "no @TABLE or @TREE"),
        ("@TABLE\n0,0,0,0,0,1\n", "line 2: found no n_states"),
        (HEAD.replace("3", "257"), "line 3: too many states"),
        (HEAD.replace("vonNeumann", "Margolus"), "line 4: found 'Margolus'"),
        (HEAD.replace("none", "rotate8"), "line 5: found 'rotate8'.*rotate4reflect"),
        (HEAD + "\n0,1,2,0,1", "line 7: .* has 6 entries"),
        (HEAD + "0,1,2,0,3,1", "line 6: found '3'; expected a state from 0 to 2"),
        (HEAD + "0,1,{1,2},0,1", "line 6: found '{1'"),
        (HEAD + "var a={1,2}\n0,1,1,1,1,a", "line 7: found 'a' as the next state"),
        (HEAD + "var a={1,\n", "line 6: .* write a variable"),
        (HEAD + "012001\nsymmetries:rotate4", "line 7: .* come before"),
        (TREE.replace("5 3 3\n", ""), "found 4 nodes where num_nodes promises 5"),
        (TREE.replace("4 2 2", "4 2 1"), "line 8: .* of the level below"),
        (TREE.replace("1 0 1", "1 0 2"), "line 5: .* lists states"),
        (TREE.replace("5 3 3", "4 2 2"), "needs level 5"),
        (TREE.replace("=4", "=5"), "found 5 neighbours"),
    ],
)
def test_a_bad_rule_file_gets_its_line_and_cause(text, words):
    Path("T.rule").write_text(text)
    with pytest.raises(TeselaError, match=rf"T\.rule.*{words}"):
        life.parse(CELL, rules=".")


def test_entries_to_spare_are_ignored_with_a_note():
    with pytest.warns(TeselaWarning, match="too long for vonNeumann"):
        assert life.run(life.parse(CELL + HEAD + "1,0,0,0,0,2,1")).array().tolist() == [[2]]


def test_an_error_in_a_carried_rule_has_its_line_in_the_pattern():
    with pytest.raises(TeselaError, match=r"cell\.rle, line 8: found '7'"):
        life.parse(CELL + HEAD + "7,0,0,0,0,0", "cell.rle")


def test_a_table_that_expands_too_far_is_refused():
    head = "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n"
    head += "".join(f"var {name}={{{','.join(map(str, range(256)))}}}\n" for name in "abcdefgh")
    with pytest.raises(LimitError, match=r"line 16: too many transitions"):
        life.parse(CELL + head + "1,a,a,b,b,c,c,d,d,2")
    pairs = (f"1,{state},{state + 1},c,d,e,f,g,h,{state}\n" for state in range(1, 255))
    with pytest.raises(LimitError, match=r"rule's tree|into a tree"):
        life.parse(CELL + head + "".join(pairs))


def test_a_table_that_fills_empty_space_needs_a_board():
    text = CELL + HEAD + "0,0,0,0,0,2"
    with pytest.raises(TeselaError, match="needs a finite board"):
        life.run(life.parse(text))
    assert life.run(life.parse(text, board=Board(1, 5))).array().tolist() == [[2, 0, 1, 0, 2]]


def test_a_function_of_many_states_is_the_rule_that_it_describes():
    @life.many_states(4, any_order=True, colours=["#000000", "#0080ff"], names=["", "head"])
    def wire(cell, neighbours):
        return [0, 2, 3, 1 if neighbours.count(1) in (1, 2) else 3][cell]

    end = life.run(life.Pattern.of(soup(), wire), 9)
    assert end == life.run(life.Pattern.of(soup(), "wireworld"), 9)
    again = life.parse(life.to_text(end)).rule
    assert (again, again.colours[1], again.state_names[1]) == (end.rule, (0, 128, 255), "head")


@pytest.mark.parametrize("cells", ["square", "hex", "triangle"])
@pytest.mark.parametrize("engine", ["plain", "packed"])
def test_a_function_of_many_states_sees_its_neighbours_in_order(cells, engine):
    @life.many_states(3, sides=True)
    def mix(cell, neighbours):
        return (cell + neighbours[0] + 2 * neighbours[2]) % 3

    board, states = Board(8, cells=cells, surface="torus"), soup((8, 8), 3)
    rule = life.Pattern.of(states, mix, board).rule
    around = states.ravel()[board.around(np.arange(64), rule.offsets)]
    after = life.run(states, rule=mix, board=board, engine=engine)
    assert after.ravel().tolist() == list(map(mix, states.ravel(), around))


def test_a_function_of_many_states_is_told_what_is_wrong():
    with pytest.raises(TeselaError, match=r"\(2, \(0, 0, 0, 0\)\) returned '3'; return a state"):
        life.run("cell", rule=life.many_states(3, sides=True)(lambda cell, _around: cell + 1))
    with pytest.raises(LimitError, match="any_order=True"):
        life.run("cell", rule=life.many_states(9)(lambda cell, _around: cell))


def test_the_command_line_takes_a_folder_a_file_and_marks(tesela):
    Path("mine").mkdir()
    Path("mine/T.rule").write_text(becoming(0))
    Path("cell.rle").write_text(CELL)
    assert tesela("life", "run", "cell.rle", "--rules", "mine", "--json").json["population"] == 0
    assert tesela("life", "run", "cell", "--rule", "mine/T.rule", "--json").json["rule"] == "T"
    assert "give it with --rule" in tesela("life", "run", "mine/T.rule").err
    assert "no such folder" in tesela("life", "run", "cell.rle", "--rules", "yours").err
    Path("marked.rle").write_text("x = 3, y = 1, rule = LifeHistory\n3A!")
    runs = (tesela("life", "run", "marked.rle", "--json", *more) for more in ([], ["--marks"]))
    assert [run.json["population"] for run in runs] == [3, 5]


def test_a_table_is_explained_by_its_states_names():
    wire = life.Pattern.of([[2, 1, 3]], "wireworld")
    captions = [scene.caption for scene in life.explain(wire, (0, 2))]
    assert "is in state 3 (wire)" in captions[0]
    assert captions[-2] == "For these states, WireWorld gives state 1 (electron head)."


def test_a_table_is_identified():
    ring = life.Pattern.of([[0, 2, 1, 0], [3, 0, 0, 3], [0, 3, 3, 0]], "wireworld")
    assert life.identify(ring)[:2] == ("oscillator", 6)


SPREADING = "@RULE {}\n{}\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n"


def test_a_mistyped_heading_does_not_leave_a_built_in_rule_to_run(tesela):
    Path("WireWorld.rule").write_text(SPREADING.format("WireWorld", "@TABEL"))
    outcome = tesela("life", "run", "block", "--rule", "WireWorld.rule")
    assert outcome.status == 2 and "line 3: found n_states outside" in outcome.err


def test_a_rule_with_a_space_in_its_name_travels_with_its_pattern(tesela):
    Path("My Fire.rule").write_text(SPREADING.format("My Fire", "@TABLE"))
    Path("spark.rle").write_text("x = 1, y = 1, rule = My Fire\no!")
    Path("away").mkdir()
    tesela("life", "convert", "spark.rle", "away/spark.rle")
    assert tesela("life", "run", "away/spark.rle", "--steps", 1, "--json").json["population"] == 5


def test_a_carried_rule_that_the_header_does_not_ask_for_is_pointed_out(tesela):
    Path("a.rle").write_text(
        "x = 1, y = 1, rule = B3/S23\no!\n" + SPREADING.format("Fyre", "@TABLE")
    )
    assert "carries the rule 'Fyre'" in tesela("life", "run", "a.rle").err
