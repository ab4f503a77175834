"""`tesela life convert`."""

import click

from tesela import life
from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.life.options import PatternOptions, described, pattern_options, summary_of
from tesela.cli.options import FILE
from tesela.cli.output import Output, output_options
from tesela.i18n import _
from tesela.life.formats import FORMATS


@click.command(
    "convert",
    cls=Command,
    help=_("Write a pattern in another format, or as a picture."),
    examples=[
        "tesela life convert gosper-gun gun.cells",
        "tesela life convert xq4_153 - --format rle",
    ],
)
@click.argument("path", metavar="IN", type=FILE)
@pattern_options
@output_options(FORMATS, pictures=True, converts=True)
def command(path: str, setup: PatternOptions, output: Output) -> None:
    pattern = setup.load(path)
    output.deliver(
        described(pattern),
        lambda: say(summary_of(pattern)),
        write=lambda target, format: life.save(pattern, target, format),
        scene=pattern.scene,
    )
