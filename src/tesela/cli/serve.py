"""`tesela serve`: the web page."""

import sys
import threading
import webbrowser
from contextlib import suppress

import click

from tesela.cli.commands import Command
from tesela.cli.console import say, warn
from tesela.i18n import _


@click.command(
    "serve",
    cls=Command,
    help=_("Play in a web page, served on this machine alone."),
    examples=["tesela serve", "tesela serve --port 0 --no-browser"],
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=_("The port; 0 picks a free one. Default: 8048, if it is free."),
)
@click.option("--no-browser", is_flag=True, help=_("Only print the address."))
def command(port: int | None, no_browser: bool) -> None:
    from tesela.web.server import Server

    server = Server(port)
    say(server.url)
    sys.stdout.flush()
    warn(_("the page is ready at that address; Ctrl-C stops it."))
    if not no_browser:  # a text browser would not return until it is closed
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
