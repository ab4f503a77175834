"""`tesela life identify`."""

import click

from tesela import life
from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.life.options import PatternOptions, pattern_options
from tesela.cli.options import COUNT, FILE
from tesela.cli.output import Output, output_options
from tesela.i18n import N_, _

_SENTENCES = {
    "dies": N_("It dies out at generation {settles_at:,}."),
    "still": N_("A still life."),
    "oscillator": N_("An oscillator of period {period:,}."),
    "spaceship": N_("A spaceship of period {period:,}."),
    "settles": N_("It settles at generation {settles_at:,}, with period {period:,}."),
    "unknown": N_("Unknown: it has not settled after {steps:,} generations; --steps allows more."),
}


@click.command(
    "identify",
    cls=Command,
    help=_("Tell whether a pattern dies, stays still, oscillates, flies or settles, and when."),
    examples=[
        "tesela life identify r-pentomino",
        "tesela life identify glider --size 50 --surface klein",
    ],
)
@click.argument("path", metavar="PATTERN", type=FILE)
@click.option(
    "--steps",
    type=COUNT,
    help=_("Generations to try. Default: 100,000, or fewer for a large pattern."),
)
@pattern_options
@output_options()
def command(path: str, steps: int | None, setup: PatternOptions, output: Output) -> None:
    found = life.identify(setup.load(path), steps)

    def summary() -> None:
        say(_(_SENTENCES[found.kind]).format(**found._asdict()))
        if found.shift and any(found.shift):
            say(_("Shift in each period: {0} rows and {1} columns.").format(*found.shift))
        if found.apgcode:
            say(f"apgcode: {found.apgcode}")

    output.deliver(found._asdict(), summary)
