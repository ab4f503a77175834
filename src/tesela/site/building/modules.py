"""npm's packages as ES modules that a browser can load as they are."""

import json
import re
from collections.abc import Collection, Mapping

from tesela.site.building.archives import Contents

_IMPORT = re.compile(rb"""(\bfrom |\bimport\()["']([@\w][\w@/-]*)["']""")


def loadable(packages: Mapping[str, Contents]) -> Contents:
    """A file for each package, which finds the others beside it."""
    modules = {_file_of(name): _main_module(package) for name, package in packages.items()}
    return {name: linked(text, packages, "./") for name, text in modules.items()}


def linked(script: bytes, packages: Collection[str], folder: str) -> bytes:
    """With each import of one of these packages led to its file in a folder."""

    def relative(found: re.Match[bytes]) -> bytes:
        name = found[2].decode()
        return found[1] + f'"{folder}{_file_of(name)}"'.encode() if name in packages else found[0]

    return _IMPORT.sub(relative, script)


def _file_of(package: str) -> str:
    return package.lstrip("@").replace("/", "-") + ".js"


def _main_module(package: Contents) -> bytes:
    described = json.loads(package["package.json"])
    return package[(described.get("module") or described["main"]).removeprefix("./")]
