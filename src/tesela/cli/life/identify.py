"""`tesela life identify`."""

import click

from tesela import life
from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.life.options import PatternOptions, pattern_options
from tesela.cli.options import COUNT, FILE
from tesela.cli.output import Output, output_options
from tesela.i18n import _


@click.command(
    "identify",
    cls=Command,
    help=_(
        "Tell whether a pattern dies, stays still, oscillates, flies, settles or grows, and how."
    ),
    examples=[
        "tesela life identify r-pentomino",
        "tesela life identify handout-matrix",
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
    from tesela.life.analysis.wording import identity_sentences

    pattern = setup.load(path)
    found = life.identify(pattern, steps)
    engines = found.engines and [engine.facts() for engine in found.engines]

    def summary() -> None:
        for line in identity_sentences(found, pattern.rule):
            say(line)

    output.deliver(found.facts() | {"engines": engines}, summary)
