"""Every file of the site.

All but a few lie in folders that are named after their contents. A page asks only for the folders
of its own version, so no cache, and no update half done, can give it a file of another.
"""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from tesela import progress
from tesela.documents.stores import MemoryStore
from tesela.game2048.players.player import SHIPPED_WEIGHTS
from tesela.i18n import _
from tesela.render import THEMES, html, picture
from tesela.site.building import archives, downloads, modules, own, runtime
from tesela.site.building.archives import Contents
from tesela.site.building.downloads import Pin
from tesela.site.workbench import tasks
from tesela.web import assets
from tesela.web.dispatcher import GAMES, editor_class
from tesela.web.request import Request

STATIC = Path(__file__).parents[1] / "static"

_FOR_THE_SERVER = ("index.html", "main.js", "socket.js")
_TEMPLATES = ("index.html", "offline.js", "sandbox.html", "relay.js", "sandboxed.js")
_LICENCE = re.compile(r"(?i)(^|/)(licen[sc]e|copying)[^/]*$")


def site_files() -> Contents:
    fetched = downloads.fetched(downloads.pins())
    unpack = {"npm": archives.from_npm, "pip": archives.from_zip}
    packages = {pin: unpack[pin.client](archive) for pin, archive in fetched.items()}
    wheels = [contents for pin, contents in packages.items() if pin.client == "pip"]
    from_npm = {pin.name: contents for pin, contents in packages.items() if pin.client == "npm"}
    tesela = own.package()
    python = runtime.packed(from_npm.pop("pyodide"), wheels, tesela)

    interpreter = _versioned("python", python.runtime)
    libraries = _versioned("modules", modules.loadable(from_npm))
    network = _versioned("network", {"classic.bin": SHIPPED_WEIGHTS.read_bytes()})
    layout = _layout(archives.inside("..", interpreter) | python.tesela, network)
    scripts = {
        name: modules.linked(data, from_npm, f"../{_folder_of(libraries)}/")
        for name, data in _static_files().items()
    }
    with progress.stage(_("making the page"), 0, None):
        generated = _generated()
    page = _versioned("page", scripts | generated | python.tesela | layout)
    index = _filled("index.html", page=_folder_of(page), relay=_relay_hash())
    kept = page | interpreter | libraries
    version = {"name": archives.digest(kept | {"": index}), "index": index.decode()}
    offline = {**version, "files": sorted(kept), "optional": sorted(network)}
    return {
        **kept,
        **network,
        own.WHEEL: own.wheel(tesela),
        "licences.txt": _licences(packages),
        "index.html": index,
        "offline.js": _filled("offline.js", version=json.dumps(offline)),
    }


def _versioned(kind: str, contents: Contents) -> Contents:
    return archives.inside(f"{kind}-{archives.digest(contents)}", contents)


def _folder_of(versioned: Contents) -> str:
    return next(iter(versioned)).partition("/")[0]


def _layout(python: Contents, network: Contents) -> Contents:
    """Where the page finds what is not its own, from its folder."""
    layout = {
        "python": {Path(path).stem: [path, len(data)] for path, data in python.items()},
        "network": f"../{next(iter(network))}",
        "wheel": f"../{own.WHEEL}",
    }
    return {"layout.js": f"export const layout = {json.dumps(layout)};\n".encode()}


def _sources() -> dict[str, Path]:
    shared = {name: path for name, path in assets.FILES.items() if name not in _FOR_THE_SERVER}
    return shared | {path.name: path for path in STATIC.iterdir() if path.name not in _TEMPLATES}


def _static_files() -> Contents:
    return {name: path.read_bytes() for name, path in _sources().items()}


def _generated() -> Contents:
    sandbox = {
        "frame": _filled("sandbox.html", script=_relay(), relay=_relay_hash()).decode(),
        "worker": html.joined(
            STATIC / name for name in ("stopping.js", "python.js", "sandboxed.js")
        ),
    }
    return {
        "palette.css": html.palette_css().encode(),
        "settings.json": json.dumps(assets.settings(None, _sources().values())).encode(),
        "sandbox.json": json.dumps(sandbox).encode(),
        "tasks.json": json.dumps(tasks.for_the_page()).encode(),
        **{f"{game}-{theme}.png": _poster(game, theme) for game in GAMES for theme in THEMES},
    }


def _poster(game: str, theme: str) -> bytes:
    """The game's usual board, to show while Python loads."""
    state = editor_class(game)(MemoryStore()).made(Request({"seed": 1}))
    shown = {"life": "pattern", "maze": "maze", "2048": "turn.position"}[game]
    return picture(replace(attrgetter(shown)(state).scene(), title=""), "png", theme=theme)


def _relay() -> str:
    return html.joined([STATIC / "stopping.js", STATIC / "relay.js"])


def _relay_hash() -> str:
    """The one inline script that the policies allow."""
    return "sha256-" + base64.b64encode(hashlib.sha256(_relay().encode()).digest()).decode()


def _filled(template: str, **fields: str) -> bytes:
    text = (STATIC / template).read_text("utf-8")
    return re.sub(r"__([A-Z]+)__", lambda found: fields[found[1].lower()], text).encode()


def _licences(packages: Mapping[Pin, Contents]) -> bytes:
    parts = []
    for pin, contents in packages.items():
        named = json.loads(contents.get("package.json", "{}"))
        heading = [pin.name, pin.version, named.get("license"), named.get("homepage")]
        parts.append(f"==== {' '.join(filter(None, heading))}".encode())
        parts += [text for name, text in contents.items() if _LICENCE.search(name)]
    return b"\n\n".join(parts)
