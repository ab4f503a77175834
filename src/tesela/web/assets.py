"""Every file of the page, by name, for whatever hands them to a browser."""

import json
from collections.abc import Iterable
from pathlib import Path

from tesela import i18n
from tesela.render import html
from tesela.web import limits

FILES = {
    path.name: path
    for folder in (html.STATIC, Path(__file__).with_name("static"))
    for path in folder.iterdir()
}
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def contents(name: str, language: str) -> bytes | None:
    """None if the page has no such file. No part of a name ever becomes a path."""
    if name == "settings.json":
        return json.dumps(settings(language, FILES.values())).encode()
    if name == "palette.css":
        return html.palette_css().encode()
    return FILES[name].read_bytes() if name in FILES else None


def settings(language: str | None, files: Iterable[Path]) -> dict[str, object]:
    """What the page needs before it can show anything. With no language, it takes the browser's."""
    scripts = [path for path in files if path.suffix == ".js"]
    words = {}
    for code in i18n.LANGUAGES:
        with i18n.speaking(code):
            words[code] = html.words(scripts)
    largest = limits.REQUEST_BYTES.most
    return {"language": language, "words": words, "look": html.look(), "largestFile": largest}
