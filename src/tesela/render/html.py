"""An animation as one HTML file that holds its own player and needs no network.

The player is the modules in static/, which the web page loads too. What they need from Python,
the colours and the translated words, is made here for both.
"""

import base64
import json
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from tesela import i18n
from tesela.render import THEMES, wire
from tesela.render.palette import Pen, css_colours, label_inks
from tesela.scene import Animation, Ink

STATIC = Path(__file__).with_name("static")

# Each module comes after those that it imports.
_MODULES = "dom look wire geometry cells painter tree viewport timeline player standalone"
_NAMED_INKS = {name: int(ink) for inks in (Ink, Pen) for name, ink in inks.__members__.items()}

_PAGE = """<!doctype html>
<html lang="{language}"{theme}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:;
  script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>Tesela</title>
<style>{style}</style>
<body class="standalone">
<script id="packet" type="text/plain">{packet}</script>
<script type="module">{script}</script>
</body>
</html>
"""
_NOTEBOOK_OUTPUT = """<div style="display:grid">
<img src="{picture}" alt="" style="grid-area:1/1;max-width:100%;max-height:540px">
<iframe srcdoc="{page}" sandbox="allow-scripts" width="100%" height="560"
  class="tesela-player" style="grid-area:1/1"></iframe>
<noscript><style>.tesela-player {{ display: none }}</style></noscript>
</div>"""


def as_html(animation: Animation, theme: str | None = None) -> str:
    """With no theme, the file follows the reader's choice of light or dark."""
    scripts = [STATIC / f"{name}.js" for name in _MODULES.split()]
    # Users' text travels inside the packet, where nothing in it can be taken for markup.
    packet = wire.pack({"reel": wire.reel(animation), "look": look(), "words": words(scripts)})
    return _PAGE.format(
        language=i18n.language(),
        theme=f' data-theme="{escape(theme)}"' if theme else "",
        style=palette_css() + (STATIC / "player.css").read_text("utf-8"),
        packet=base64.b64encode(packet).decode(),
        script=joined(scripts),
    )


def as_notebook_output(animation: Animation, png: bytes) -> str:
    """A picture, covered by the player in a frame of its own.

    The picture shows where scripts are off, and where the frame is removed as untrusted.
    """
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return _NOTEBOOK_OUTPUT.format(picture=source, page=escape(as_html(animation)))


def joined(modules: Iterable[Path]) -> str:
    """Modules as one script. Each must come after those that it imports."""
    text = "".join(module.read_text("utf-8") for module in modules)
    return re.sub(r"^import .*\n|^export ", "", text, flags=re.MULTILINE)


def words(scripts: Iterable[Path]) -> dict[str, str]:
    """The messages of these scripts, in the language in use."""
    text = "".join(script.read_text("utf-8") for script in scripts)
    messages = map(json.loads, re.findall(r'\b_\(\s*("(?:[^"\\]|\\.)*")', text))
    return {message: i18n._(message) for message in messages}


def look() -> wire.Data:
    themes = {
        theme: {"colours": css_colours(theme), "labelInks": label_inks(theme).tolist()}
        for theme in THEMES
    }
    return {"inks": _NAMED_INKS, "themes": themes}


def palette_css() -> str:
    """Each named ink as a variable, such as --faint-text."""

    def variables(theme: str) -> str:
        colours = css_colours(theme)
        names = {name.lower().replace("_", "-"): ink for name, ink in _NAMED_INKS.items()}
        listed = "".join(f"--{name}:{colours[ink]};" for name, ink in names.items())
        return f"{{color-scheme:{theme};{listed}}}"

    return (
        f":root{variables('light')}\n:root[data-theme=dark]{variables('dark')}\n"
        f"@media (prefers-color-scheme:dark){{:root:not([data-theme]){variables('dark')}}}\n"
    )
