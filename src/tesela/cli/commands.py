"""The tree of commands. Each is imported only when it is asked for."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click

import tesela
from tesela import files
from tesela.cli import placeholders, signals
from tesela.i18n import LANGUAGES, _


class Command(click.Command):
    """A command whose help ends with examples, and which takes --lang."""

    def __init__(self, *arguments: Any, examples: list[str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.examples = examples
        language = click.Option(
            ["--lang"],
            type=click.Choice(LANGUAGES, case_sensitive=False),
            expose_value=False,  # `main` has read it already
            help=_("Language. Default: the locale's."),
        )
        self.params.append(language)
        for parameter in self.params:
            placeholders.translate(parameter, click.Context(self))

    def invoke(self, ctx: click.Context) -> Any:
        if not isinstance(self, click.Group):
            signals.start_working()
        spares_inputs = ctx.params.get("overwrite") is False
        try:
            with files.reserving(ctx.params.get("out", ()) if spares_inputs else ()):
                return super().invoke(ctx)
        except BrokenPipeError:  # Click would exit with 1, which here means "no"
            ctx.exit(signals.PIPE_CLOSED)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return list(map(placeholders.translated, super().collect_usage_pieces(ctx)))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Examples")):
            for example in self.examples:
                formatter.write(f"  {example}\n")


class Group(Command, click.Group):
    """Commands by name. `modules` says which module holds each, as its attribute `command`."""

    command_class = Command

    def __init__(self, name: str, modules: Mapping[str, str] | None = None, **options: Any) -> None:
        super().__init__(name, **options)
        self.modules = modules or {}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self.modules]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.modules:
            return import_module(self.modules[cmd_name]).command
        return self.commands.get(cmd_name)


root = Group(
    "tesela",
    modules={
        "life": "tesela.cli.life",
        "maze": "tesela.cli.maze",
        "2048": "tesela.cli.game2048",
        "board": "tesela.cli.board",
        "serve": "tesela.cli.serve",
        "site": "tesela.cli.site",
        "check": "tesela.cli.lab.check",
        "worksheet": "tesela.cli.lab.worksheet",
        "sweep": "tesela.cli.lab.sweep",
        "examples": "tesela.cli.examples",
    },
    help=_("Life, mazes and 2048 on any board."),
    examples=[
        "tesela life run glider --size 12 --surface torus --watch",
        "tesela maze generate --size 8x12 --cells hex --out maze.png",
        "tesela 2048 play",
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(tesela.__version__, message="tesela %(version)s")(root)
