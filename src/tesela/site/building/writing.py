"""Putting the site in a folder, in place of an earlier one, and harming nothing else there."""

import json
import re
import shutil
from pathlib import Path

from tesela import files
from tesela.errors import FileError
from tesela.i18n import _
from tesela.site.building.archives import Contents
from tesela.site.building.assembling import site_files

FORMAT, VERSION = "tesela-site", 1

_MARK = "tesela-site.json"
_FIXED_NAMES = ("index.html", "offline.js", "licences.txt")
_VERSIONED = re.compile(r"(page|python|modules|network)-[0-9a-f]{12}")


def write_site(folder: Path) -> Contents:
    _check_is_ours(folder)
    contents = site_files()
    put(contents, folder)
    return contents


def _check_is_ours(folder: Path) -> None:
    taken = [name for name in _FIXED_NAMES if (folder / name).exists()]
    if taken and not (folder / _MARK).is_file():
        message = _("found {0} here, which is not Tesela's; choose another folder.")
        raise FileError(message.format(taken[0]), str(folder))


def put(contents: Contents, folder: Path) -> None:
    """The index goes in after all that it names, so a folder that is being served stays whole."""
    mark = {_MARK: json.dumps({"format": FORMAT, "version": VERSION}).encode()}
    for name, data in sorted((mark | contents).items(), key=lambda file: file[0] in _FIXED_NAMES):
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise files.unwritable(error, folder / name) from None
        files.write(folder / name, data)
    current = {name.partition("/")[0] for name in contents}
    for path in folder.iterdir():
        if _VERSIONED.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path)
