"""The example files and starter programs, with their comments in the reader's language."""

import re
from collections.abc import Iterator
from pathlib import Path

import tesela
from tesela import i18n

EXAMPLES = Path(tesela.__file__).with_name("examples")

# Each comment fits one line, and is one message of the catalogue.
_PHRASES = "Try it with:|File name: "
_PROSE = {
    ".py": re.compile(rf'{_PHRASES}|(?<=# ).+|(?<=""")\w.+?(?="""|$)', re.MULTILINE),
    ".m": re.compile(rf"{_PHRASES}|(?<=% ).+"),
    ".pas": re.compile(rf"{_PHRASES}|(?<={{ ).+?(?= }})"),
}


def names() -> list[str]:
    paths = (path for path in sorted(EXAMPLES.rglob("*")) if "__pycache__" not in path.parts)
    return [path.relative_to(EXAMPLES).as_posix() for path in paths if path.is_file()]


def text(name: str, language: str | None = None) -> str:
    source = (EXAMPLES / name).read_text("utf-8")
    prose = _PROSE.get(Path(name).suffix)
    with i18n.speaking(language or i18n.language()):
        return prose.sub(lambda found: i18n._(found[0]), source) if prose else source


def all_prose() -> Iterator[str]:
    for name in names():
        if prose := _PROSE.get(Path(name).suffix):
            yield from prose.findall(text(name, "en"))
