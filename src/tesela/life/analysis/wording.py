"""What was found, in sentences, for the terminal, the gallery and the page alike."""

from tesela.i18n import N_, _, figure, ngettext
from tesela.life.analysis.common_names import common_name
from tesela.life.analysis.identity import Identity
from tesela.life.analysis.tally import AshCensus
from tesela.life.rules import Rule

_KINDS = {
    "dies": N_("It dies out at generation {settles_at:,}."),
    "still": N_("A still life."),
    "oscillator": N_("An oscillator of period {period:,}."),
    "spaceship": N_("A spaceship of period {period:,}."),
    "settles": N_("It settles at generation {settles_at:,}, with period {period:,}."),
    "gun": N_("A gun of period {period:,}: it stays in place and sends out spaceships for ever."),
    "puffer": N_("A puffer of period {period:,}: it travels for ever and leaves a trail."),
    "rake": N_("A rake of period {period:,}: it travels for ever and sends out spaceships."),
    "grows": N_("It grows: over {steps:,} generations, its population went as time^{order:g}."),
    "unknown": N_("Unknown: it has not settled after {steps:,} generations; --steps allows more."),
}
_MOST_LISTED = 8  # kinds of object in a sentence


def identity_sentences(found: Identity, rule: Rule) -> list[str]:
    if found.engines:
        opening = _("It grows for ever, by {0} engines that go their own ways:")
        parts = (identity_sentences(engine, rule) for engine in found.engines)
        return [opening.format(len(found.engines)), *(f"- {' '.join(part)}" for part in parts)]
    lines = [_(_KINDS[found.kind]).format(**found.facts())]
    if found.kind == "unknown" and found.order:
        lines.append(_("So far its population has gone as time^{0:g}.").format(found.order))
    if found.name:
        lines.append(_("Common name: {0}.").format(found.name))
    if found.shift and any(found.shift):
        lines.append(_("Shift in each period: {0} rows and {1} columns.").format(*found.shift))
    lines += measure_sentences(found)
    if found.emits:
        lines.append(_("In each period it sends out: {0}.").format(listed(found.emits, rule)))
    if found.leaves:
        lines.append(_("In each period it leaves: {0}.").format(listed(found.leaves, rule)))
    if found.min_rule:
        lines.append(
            _("It works in every rule from {0} to {1}.").format(found.min_rule, found.max_rule)
        )
    return lines + [f"apgcode: {found.apgcode}"] * bool(found.apgcode)


def measure_sentences(found: Identity) -> list[str]:
    lines = []
    if found.speed and found.direction:
        lines.append(_("Speed: {0}, {1}.").format(found.speed, _(found.direction)))
    measures = {
        _("heat"): found.heat,
        _("volatility"): found.volatility,
        _("strict volatility"): found.strict_volatility,
        "mod": found.mod,
    }
    said = [
        f"{name} {figure(round(value, 2), ',g')}"
        for name, value in measures.items()
        if value is not None
    ]
    if said and found.kind != "still":
        lines.append("; ".join(said).capitalize() + ".")
    return lines


def listed(objects: dict[str, int], rule: Rule) -> str:
    """Some objects with how many there are of each.

    >>> from tesela.life.rules import as_rule
    >>> listed({"xs4_33": 8, "xs14_39e0e93": 1}, as_rule("life"))
    '8 × block, 1 × xs14_39e0e93'
    """
    parts = [
        f"{figure(count)} × {common_name(code, rule) or code}" for code, count in objects.items()
    ]
    return ", ".join(parts[:_MOST_LISTED] + ["…"] * (len(parts) > _MOST_LISTED))


def census_sentences(census: AshCensus) -> list[str]:
    totals = sum(census.objects.values()), len(census.objects)
    if census.prefix is None:
        if census.unsettled:
            return [_("It does not settle, so it has no ash to count; `life identify` says more.")]
        return [_("Objects in its ash: {0:,}; different ones: {1:,}.").format(*totals)]
    counted = _("Soups: {0:,}; objects: {1:,}; different ones: {2:,}.")
    settings = _("Rule {0}, symmetry {1}, prefix {2}")
    lines = [
        settings.format(census.rule, census.symmetry, census.prefix),
        counted.format(census.soups, *totals),
    ]
    if census.explodes:
        message = _(
            "This rule explodes: {0} of the first {1} soups kept growing, so no more were run."
        )
        lines.append(message.format(census.unsettled, census.soups))
    elif census.unsettled:
        message = ngettext(
            "{0:,} soup kept growing or changing, and is not counted.",
            "{0:,} soups kept growing or changing, and are not counted.",
            census.unsettled,
        )
        lines.append(message.format(census.unsettled))
    return lines
