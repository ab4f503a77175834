"""Keep the Spanish catalogue: one .po file per package, compiled together into one .mo file.

python tools/messages.py            compile
python tools/messages.py life cli   add those packages' new messages to their .po files first
"""

import sys
from importlib.util import find_spec
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "tesela"
PO = ROOT / "po" / "es"
MO = SOURCE / "locale" / "es" / "LC_MESSAGES" / "tesela.mo"
# Subjects with a catalogue of their own, and how the paths of their files start.
SUBJECTS = {
    "analysis": ("life/analysis/", "cli/life/identify", "cli/life/census"),
    "playing": ("game2048/playing/", "cli/game2048/play", "tui/game2048"),
    "ships": ("lab/sweeps/ships", "cli/lab/ships"),
    "sweeps": ("lab/sweeps/", "cli/lab/sweep"),
    "worksheets": ("lab/worksheets/", "cli/lab/worksheet"),
}
PLURALS = "nplurals=2; plural=(n != 1);"
# Babel's own header holds the time of day, so every update would change every file.
HEADER = rf"""msgid ""
msgstr ""
"Language: es\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {PLURALS}\n"

"""


def area_of(path):
    """The catalogue that a source file belongs to. A game's commands go with the game."""
    name = path.relative_to(SOURCE).with_suffix("").as_posix()
    for area, starts in SUBJECTS.items():
        if name.startswith(starts):
            return area
    first, *rest = name.split("/")
    if first == "cli" and len(rest) > 1:
        first, *rest = rest
    return first if rest and first != "kernels" else "core"


def sources():
    areas = {}
    for path in sorted(SOURCE.rglob("*.py")):
        areas.setdefault(area_of(path), []).append(path)
    return areas


def messages_in(paths):
    """Each message of these files, once: a string, or a pair of singular and plural."""
    found = {}
    for path in paths:
        method = "javascript" if path.suffix == ".js" else "python"
        for _line, message, *_rest in extract_from_file(method, path, DEFAULT_KEYWORDS):
            found[message] = None
    return list(found)


def starters():
    from tesela.lab import starters  # the build uses this file too, before Tesela is installed

    return starters


def wanted(area):
    if area == "click":  # its own messages, such as "Usage:", go through our catalogue
        return messages_in(sorted(Path(find_spec("click").origin).parent.glob("*.py")))
    if area == "starters":
        return list(dict.fromkeys(starters().all_prose()))
    return messages_in(sources().get(area, []) + sorted((SOURCE / area).rglob("*.js")))


def read(path):
    with path.open("rb") as file:
        return read_po(file, locale="es")


def empty():
    catalogue = Catalog(locale="es", fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", PLURALS)]  # Babel's own has a third, for millions
    return catalogue


def merged():
    catalogue = empty()
    for path in sorted(PO.glob("*.po")):
        for message in read(path):
            if message.id and all(message.string if message.pluralizable else [message.string]):
                catalogue.add(message.id, message.string)
    return catalogue


def update(area):
    """Rewrite an area's .po file with today's messages, keeping the translations we have."""
    known, catalogue = merged(), empty()
    for message in wanted(area):
        old = known.get(message if isinstance(message, str) else message[0])
        catalogue.add(message, old.string if old else "").flags.clear()
    write(catalogue, PO / f"{area}.po")


def write(catalogue, path):
    with path.open("wb") as file:
        file.write(HEADER.encode())
        write_po(file, catalogue, width=0, no_location=True, omit_header=True)


def compile_catalogue():
    MO.parent.mkdir(parents=True, exist_ok=True)
    with MO.open("wb") as file:
        write_mo(file, merged())


if __name__ == "__main__":
    for name in sys.argv[1:]:
        update(name)
    compile_catalogue()
