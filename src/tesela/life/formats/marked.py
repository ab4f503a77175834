"""History, Super and Investigator files, opened without their marks."""

from dataclasses import replace

from tesela import progress
from tesela.i18n import _
from tesela.life.formats.contents import Contents
from tesela.life.pattern import check_state
from tesela.life.rules import Rule, as_rule, marks
from tesela.life.storage import regions


def unmarked(
    contents: Contents, cells: str | None, replacement: Rule | None
) -> tuple[Contents, Rule]:
    """The live cells under the base rule. Walls stay, unless the user has replaced the rule."""
    base, suffix = marks.split_suffix(contents.rule.partition(":")[0])
    region = contents.region
    check_state(regions.highest_state(region), f"{base}{suffix}", marks.OVERLAYS[suffix].states)
    has_walls = bool(regions.translated(region, marks.wall_states(suffix)).population)
    progress.note(_note(has_walls, replacement is None).format(kind=suffix))
    rule = replacement or as_rule(base or None, cells)
    if replacement or not has_walls:
        return replace(contents, region=regions.translated(region, marks.live_states(suffix))), rule
    region = regions.translated(region, marks.effective_states(suffix))
    return replace(contents, region=region), marks.with_walls(rule, suffix)


def _note(has_walls: bool, keeps_its_rule: bool) -> str:
    if has_walls and not keeps_its_rule:
        return _("this is a {kind} file: under another rule, its walls and its marks are dropped.")
    if has_walls:
        kept = _(
            "this is a {kind} file: its live cells and its walls are kept, and its marks are not."
        )
    else:
        kept = _("this is a {kind} file: its live cells are kept, and its marks are not.")
    return kept + " " + _("Add --marks to keep every state.") if keeps_its_rule else kept
