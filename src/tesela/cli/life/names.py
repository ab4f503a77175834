"""`tesela life names`."""

import click

from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.output import Output, output_options
from tesela.i18n import _
from tesela.life.named import NAMED_PATTERNS
from tesela.life.rules import NAMED_RULES


@click.command(
    "names",
    cls=Command,
    help=_("List the built-in patterns and rules."),
    examples=["tesela life names"],
)
@output_options()
def command(output: Output) -> None:
    patterns = {name: _(entry[0]) for name, entry in NAMED_PATTERNS.items()}

    def summary() -> None:
        for heading, named in ((_("Patterns"), patterns), (_("Rules"), NAMED_RULES)):
            say(f"{heading}:")
            for name, meaning in named.items():
                say(f"  {name:20}{meaning}")

    output.deliver({"patterns": patterns, "rules": NAMED_RULES}, summary)
