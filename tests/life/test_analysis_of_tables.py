"""Identifying and counting under rules whose sets of scores do not tell all about them."""

from tesela import life
from tesela.life.analysis.lattice import symmetries


def test_a_table_has_only_the_symmetries_that_it_keeps():
    assert len(symmetries(life.parse_rule("WireWorld"))) == 8
    ant = symmetries(life.load("langtons-ant").rule)
    assert [(one.turns, one.mirrors) for one in ant] == [(0, False)]  # a state names a heading


def test_weights_that_favour_one_side_leave_one_mirror():
    rule = life.parse_rule("R1,C2,S2-3,B3,NW121101111")
    assert len(symmetries(rule)) == 2


def test_a_circuit_is_given_no_code_that_would_mean_fading_states(tesela):
    outcome = tesela("life", "census", "wire-clock")
    assert outcome.status == 2 and "give their objects codes" in outcome.err


def test_no_range_of_rules_is_claimed_in_another_tilings_letters():
    found = life.identify(life.load("xp2_16", rule="B2o/S2mH"))
    assert (found.kind, found.min_rule) == ("oscillator", None)
