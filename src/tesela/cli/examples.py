"""`tesela examples`: copy the example files out of the package."""

from pathlib import Path

import click

import tesela
from tesela import files
from tesela.cli.commands import Command
from tesela.cli.console import say, warn
from tesela.cli.output import Output, output_options
from tesela.i18n import _

EXAMPLES = Path(tesela.__file__).with_name("examples")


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
    for source in sorted(EXAMPLES.rglob("*")):
        if source.is_dir() or "__pycache__" in source.parts:
            continue
        target, contents = folder / source.relative_to(EXAMPLES), source.read_bytes()
        if target.exists() and target.read_bytes() != contents:  # it may be a student's work
            warn(_("{file} has been changed, so it is left as it is.").format(file=target))
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        files.write(target, contents)
        written.append(str(target))
    output.deliver({"files": written}, lambda: say("\n".join(written)))
