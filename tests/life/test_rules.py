import numpy as np
import pytest

from tesela import Board, TeselaError, life
from tesela.life.rules import NAMED_RULES, hensel


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        *((text, "B3/S23") for text in ["S23B3", "S23/B3", "b3s23", "23/3", "B33/S32", " Life "]),
        ("/2", "B2/S"),
        ("B3", "B3/S"),
        ("34/2H", "B2/S34H"),
        ("b2/s013v", "B2/S013V"),
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("Brian's Brain", "/2/3"),
        ("B2cekin/S12", "B2-a/S12"),
        ("B3_S23-a4ei6", "B3/S23-a4ei6"),
        ("B3ceaiknjqry/S23", "B3/S23"),
        ("b4/sz3xl", "B4/S3XZL"),
        ("1,3,3,3,4", "R1,C0,M1,S3..4,B3..3,NM"),
        ("r2,c2,s6-9,b7-8,nn", "R2,C0,M0,S6..9,B7..8,NN"),
    ],
)
def test_spellings(written, canonical):
    assert life.parse_rule(written).name == canonical


@pytest.mark.parametrize("name", NAMED_RULES)
def test_a_rules_name_reads_back_as_the_same_rule(name):
    rule = life.parse_rule(name)
    assert life.parse_rule(rule.name) == rule


def test_life_is_the_same_in_each_notation():
    assert life.parse_rule("R1,C0,M0,S2..3,B3..3,NM") == life.parse_rule("1,3,3,3,4")
    assert life.parse_rule("1,3,3,3,4") == life.parse_rule("B3/S23")


def test_a_rule_without_a_suffix_counts_the_neighbours_of_its_cells():
    assert life.parse_rule("B2S34", "hex").name == "B2/S34H"
    assert life.parse_rule("B4/S3Y", "triangle").name == "B4/S3YL"


@pytest.mark.parametrize(
    ("written", "cells", "cause"),
    [
        ("B9/S", None, "8 neighbours"),
        ("B7/SH", None, "6 neighbours"),
        ("B4/SLE", None, "3 neighbours"),
        ("B1k/S", None, "c e"),
        ("B2a/S", "hex", "o m p"),
        ("B2/S34H", "square", "hex"),
        ("bosco", "triangle", "square"),
        ("3", None, "B3/S23"),
        ("WireWorld", "hex", "square cells"),
        ("2/3/1", None, "2 or more"),
        ("2/3/257", None, "256"),
        ("R501,C0,M0,S1..2,B1..2,NM", None, "500"),
        ("R2,C0,M0,S9..3,B1..2,NM", None, "rise"),
        ("MAPabc", None, "86"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_cause(written, cells, cause):
    with pytest.raises(TeselaError, match=cause):
        life.parse_rule(written, cells)


def test_hensels_classes_part_the_256_neighbourhoods_in_51():
    classes = [scores for count in range(9) for scores in hensel.classes(count).values()]
    assert len(classes) == 51
    assert sorted(score for scores in classes for score in scores) == list(range(256))


@pytest.mark.parametrize(
    ("cells", "rule"), [("square", "B3/S23"), ("hex", "B3/S23H"), ("triangle", "B3/S23L")]
)
@pytest.mark.parametrize("engine", ["plain", "packed"])
def test_a_function_can_be_the_rule(cells, rule, engine):
    def conway(alive, neighbours):
        return sum(neighbours) == 3 or (alive and sum(neighbours) == 2)

    soup = life.soup(Board(12, cells=cells, surface="torus"), rule=rule, seed=4)
    ours = life.run(soup, 5, rule=conway, engine=engine)
    assert ours == life.run(soup, 5)
    assert life.parse(life.to_text(ours)).rule == ours.rule


def test_a_function_sees_its_neighbours_clockwise_from_north():
    fallen = life.run(np.eye(3, dtype=int), rule=lambda alive, neighbours: neighbours[0])
    assert fallen.tolist() == [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("345/2/4History", "needs two states"),
        ("B1o/S2m34H", "letters that may follow 1"),
        ("W111", "must be even"),
        ("R2,C2,S1,B1,NZ", "after N comes"),
        ("R2,C2,S1,B1,N@FF", "R2 needs 6"),
        ("R51,C2,S1,B1,NG", "at most 50"),
        ("R1,C3,S1,B1,NW111101111,01", "one for each of the 3"),
        ("higlife", "is it highlife"),
        ("B3//S23", "slip"),
        ("JvN29", "built into Golly"),
        ("Unheard-Of", "'Unheard-Of.rule', which is not in"),
    ],
)
def test_a_refusal_names_its_true_cause(rule, cause):
    with pytest.raises(TeselaError, match=cause):
        life.load("glider", rule=rule)
