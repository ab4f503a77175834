"""Where a command's result goes: text, JSON, data files, pictures, or a screen to watch."""

import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from tesela import files
from tesela.cli.console import ConsoleListener
from tesela.cli.options import FILE, Callback, choice, paper_option, theme_option
from tesela.cli.screen import play, show
from tesela.errors import FileError, InputError, import_extra
from tesela.i18n import _
from tesela.render import MOVING_FORMATS, PICTURE_FORMATS, printed, save_picture
from tesela.scene import Animation, Scene

_FLAGS = ("json", "watch", "explain", "theme", "paper")  # options that go into `Output` as they are


@dataclass(frozen=True)
class Output:
    targets: tuple[tuple[str, str], ...] = ()  # each --out, with its format
    json: bool = False
    watch: bool = False
    explain: bool = False
    theme: str | None = None
    paper: str | None = None

    def deliver(
        self,
        result: Mapping[str, Any],
        summary: Callable[[], None],
        *,
        write: Callable[[str, str], None] | None = None,
        scene: Callable[[], Scene] | None = None,
        animation: Callable[[], Animation] | None = None,
        explanation: Callable[[], Animation] | None = None,
        pages: Callable[[], list[Scene]] | None = None,
    ) -> None:
        """Save what was asked for, then give `result` as JSON, or else the scene and `summary`.

        `write(path, format)` saves the command's own data, and `pages` replaces the scene in a PDF.
        Nothing is made unless it is needed.
        """
        moving = explanation if self.explain else animation
        for path, format in self.targets:
            drawn = moving if format in MOVING_FORMATS and moving else scene
            if format == "pdf" and pages:
                files.write(path, printed(pages(), theme=self.theme, paper=self.paper))
            elif format in PICTURE_FORMATS and drawn:
                save_picture(drawn(), path, format=format, theme=self.theme, paper=self.paper)
            elif write:
                write(path, format)
        if self.json:
            told = {"explanation": [s.caption for s in moving()]} if self.explain and moving else {}
            say_json({**result, **told})
        elif not any(files.is_standard_output(path) for path, _format in self.targets):
            if moving and (self.watch or (self.explain and not self.targets)):
                self.play(moving())
            elif scene and not self.targets:
                show(scene(), self.theme)
            summary()

    def play(self, animation: Animation) -> None:
        """Watch an animation. An explanation waits for a key at each step."""
        play(animation, paused=not self.watch, theme=self.theme)


def say_json(result: Mapping[str, Any]) -> None:
    ConsoleListener.clear()
    sys.stdout.write(json.dumps(result, default=lambda numpy_value: numpy_value.tolist()) + "\n")


def output_options(
    formats: Mapping[str, str] | None = None,
    *,
    pictures: bool = False,
    watch: bool = False,
    explain: bool = False,
    converts: bool = False,
    updates: bool = False,
) -> Callable[[Callback], Callback]:
    """--json and, as asked, --out, --format, --theme, --watch and --explain, passed as `output`.

    `formats` gives the command's data formats by extension. A command that `converts` takes one
    argument, OUT, in place of --out. An output may replace an input only with --overwrite, or in
    a command that `updates` its input to the next state.
    """
    known = {**(formats or {}), **({name: name for name in PICTURE_FORMATS} if pictures else {})}
    options = [click.option("--json", is_flag=True, help=_("Print one JSON object, and no more."))]
    if known:
        saves = _("Save the result; may be repeated. Extensions: {0}.").format(", ".join(known))
        names = choice(dict.fromkeys(known.values()))
        options += [
            click.argument("out", type=FILE, callback=lambda context, name, path: (path,))
            if converts
            else click.option("--out", type=FILE, metavar="FILE", multiple=True, help=saves),
            click.option("--format", type=names, help=_("The format, whatever the extension.")),
        ]
    if pictures:
        options.append(theme_option)
    if "pdf" in known:
        options.append(paper_option)
    if watch:
        options.append(click.option("--watch", is_flag=True, help=_("Animate it.")))
    if explain:
        options.append(click.option("--explain", is_flag=True, help=_("Narrate each step.")))
    if known and not updates:
        overwrites = _("Let an output replace an input.")
        options.append(click.option("--overwrite", is_flag=True, help=overwrites))

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def gathered(out: tuple[str, ...] = (), format: str | None = None, **others: Any) -> Any:
            others.pop("overwrite", None)  # `Command.invoke` has acted on it
            flags = [name for name in _FLAGS if name in others]
            paths = out or (("-",) if format else ())
            targets = tuple((path, format_for(path, format, known)) for path in paths)
            output = Output(targets, **{name: others.pop(name) for name in flags})
            if output.json and (output.watch or "-" in paths):
                raise InputError(_("--json needs standard output to itself; leave the other out."))
            return callback(output=output, **others)

        for option in reversed(options):
            gathered = option(gathered)
        return gathered

    return decorate


def format_for(path: str, chosen: str | None, known: Mapping[str, str]) -> str:
    """The format to write. A mistake is caught here, before a long job rather than after it."""
    if not Path(path).parent.is_dir():
        raise FileError(_("its folder does not exist; create it, or choose another."), path)
    if path == "-" and not chosen:
        return next(iter(known.values()))
    format = chosen or known.get(files.extension(path))
    if not format:
        message = _("cannot tell the format; end the name in one of {0}, or give --format.")
        raise FileError(message.format(", ".join(f".{name}" for name in known)), path)
    if format == "pdf" and not find_spec("fpdf"):  # importing it can wait, for it is slow
        import_extra("fpdf", "class")
    return format
