"""`tesela examples`: copy the example files out of the package."""

from pathlib import Path

import click

from tesela import files
from tesela.cli.commands import Command
from tesela.cli.console import say, warn
from tesela.cli.output import Output, output_options
from tesela.i18n import LANGUAGES, _, language
from tesela.lab import starters


@click.command(
    "examples",
    cls=Command,
    help=_("Write the example files and starter programs into a folder."),
    examples=["tesela examples demo"],
)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@output_options()
def command(folder: Path, output: Output) -> None:
    written = []
    for name in starters.names():
        target = folder / name
        versions = {code: starters.text(name, code).encode() for code in LANGUAGES}
        if target.exists() and target.read_bytes() not in versions.values():  # a student's work
            warn(_("{file} has been changed, so it is left as it is.").format(file=target))
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        files.write(target, versions[language()])
        written.append(str(target))
    output.deliver({"files": written}, lambda: say("\n".join(written)))
