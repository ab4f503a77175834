"""`tesela site`: the web page as static files."""

from pathlib import Path

import click

from tesela.cli.commands import Command
from tesela.cli.console import say
from tesela.cli.output import Output, output_options
from tesela.i18n import _


@click.command(
    "site",
    cls=Command,
    help=_("Write the web page and the workbench as static files, for any file server."),
    examples=["tesela site site"],
)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@output_options()
def command(folder: Path, output: Output) -> None:
    from tesela.site.building.writing import write_site

    contents = write_site(folder)
    size = sum(map(len, contents.values()))
    message = _(
        "Wrote {count} files, {megabytes:.0f} MB, in {folder}. To try them, run:\n"
        "python -m http.server --bind 127.0.0.1 --directory {folder}"
    )
    summary = message.format(count=len(contents), megabytes=size / 1e6, folder=folder)
    result = {"files": [str(folder / name) for name in sorted(contents)], "bytes": size}
    output.deliver(result, lambda: say(summary))
