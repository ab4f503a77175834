"""Rules: what they are (`rule`), whom a cell counts (`neighbourhoods`), and their spellings."""

from tesela.life.rules.notation import NAMED_RULES, RuleLike, as_rule, parse_rule
from tesela.life.rules.rule import Rule

__all__ = ["NAMED_RULES", "Rule", "RuleLike", "as_rule", "parse_rule"]
