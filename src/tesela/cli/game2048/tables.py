"""`tesela 2048 tables`: build the endgame tables that the strongest player needs."""

import click

from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.options import jobs_option
from tesela.cli.output import Output, output_options
from tesela.game2048.endgames.building import build_tables
from tesela.i18n import _


@click.command(
    "tables",
    cls=Command,
    help=_("Build the endgame tables for `--player tables`, or finish or mend them."),
    examples=["tesela 2048 tables", "tesela 2048 tables --check"],
)
@click.option("--check", is_flag=True, help=_("Read every table again, to find any damage."))
@jobs_option
@output_options()
def command(check: bool, jobs: int | None, output: Output) -> None:
    built = build_tables(jobs=jobs, check=check)

    def summary() -> None:
        message = _("The tables are ready: {positions:,} positions, {size:.1f} GB, in {folder}.")
        say(message.format(positions=built.positions, size=built.bytes / 1e9, folder=built.folder))

    output.deliver({**built._asdict(), "folder": str(built.folder)}, summary)
