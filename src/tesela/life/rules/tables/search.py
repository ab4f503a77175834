"""Where the file of a rule is looked for. A name is never a path: it picks an entry of a folder."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tesela import files
from tesela.errors import FileError
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules.rule import Rule
from tesela.life.rules.tables import built_in, rule_file
from tesela.life.rules.tables.rule_file import RuleText

EXTENSION = ".rule"
_SEPARATORS = re.compile(r"[/\\]")  # Golly looks for a name with these as one with _
_UNSPEAKABLE = re.compile(r"[\s:$!]")  # what the header of a pattern could not carry


@dataclass(frozen=True)
class RuleSearch:
    """The places to try before the user's folder, the built-in tables and Golly's folders."""

    carried: Mapping[str, Callable[[], RuleText]] = field(default_factory=dict)  # by name
    folders: tuple[Path, ...] = ()

    def own(self, name: str) -> Rule | None:
        """The rule, if a file of the user's gives its transitions."""
        texts = self._own_texts(name)
        return self.find(name) if any(map(RuleText.has_transitions, texts)) else None

    def find(self, name: str) -> Rule | None:
        own = list(_until_transitions(self._own_texts(name)))
        texts = own
        if not any(map(RuleText.has_transitions, own)):
            name = built_in.BUILT_IN_TABLES.get(name.lower(), name)
            texts = own + list(_until_transitions(_supplied_texts(name)))
        if not texts:
            return None
        if "-" in name:  # a family of rules may keep its colours and names in one file
            shared = name.rpartition("-")[0] + "-shared"
            texts = [*texts, *self._own_texts(shared), *_supplied_texts(shared)]
        return rule_file.read(name, texts, is_portable=not own)

    def _own_texts(self, name: str) -> Iterator[RuleText]:
        if carried := self.carried.get(name) or self.carried.get(_SEPARATORS.sub("_", name)):
            yield carried()
        yield from _texts_in([*self.folders, user_rules_folder()], name)

    def all_folders(self) -> list[Path]:
        return list(dict.fromkeys([*self.folders, user_rules_folder(), *golly_folders()]))

    def names(self) -> list[str]:
        """Those of all the rule files that can be found."""
        found = (name for folder in self.all_folders() for name in _rule_names(folder))
        return list(dict.fromkeys([*self.carried, *found]))


def _supplied_texts(name: str) -> Iterator[RuleText]:
    if name in built_in.BUILT_IN_TABLES.values():
        yield RuleText(built_in.text_of(name))
    yield from _texts_in(golly_folders(), name)


def _until_transitions(texts: Iterator[RuleText]) -> Iterator[RuleText]:
    for text in texts:
        yield text
        if text.has_transitions():
            return


def _texts_in(folders: list[Path], name: str) -> Iterator[RuleText]:
    stem = _SEPARATORS.sub("_", name)
    for folder in folders:
        if stem in _rule_names(folder) and (folder / (stem + EXTENSION)).is_file():
            yield _text_at(folder / (stem + EXTENSION))


def _rule_names(folder: Path) -> list[str]:
    with suppress(OSError):
        entries = os.listdir(folder)  # noqa: PTH208 (a folder of patterns may be large)
        return sorted(one.removesuffix(EXTENSION) for one in entries if one.endswith(EXTENSION))
    return []


def _text_at(path: files.PathLike) -> RuleText:
    with suppress(OSError, ValueError):  # reading it will say what is wrong
        limits.RULE_FILE_BYTES.check(Path(path).stat().st_size, os.fspath(path))
    return RuleText(files.read_text(path), files.name_of(path))


def user_rules_folder() -> Path:
    return files.user_folder() / "rules"


def golly_folders() -> list[Path]:
    """Those that exist: first the rules that Golly's user has installed, then its own."""
    if chosen := os.environ.get("TESELA_GOLLY"):
        return [Path(chosen) / "Rules"]
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path raises if there is no home)
    homes = [home / ".golly", home / ".local/share/golly"]
    homes += [home / "Library/Application Support/Golly", home / "AppData/Roaming/Golly"]
    programs = filter(None, map(shutil.which, ("golly", "bgolly")))
    homes += [Path(program).resolve().parent for program in programs]
    homes += [Path("/usr/local/share/golly"), Path("/usr/share/golly")]
    homes += sorted(Path("/Applications").glob("[Gg]olly*"), reverse=True)
    folders = dict.fromkeys(place / "Rules" for place in homes)
    return [folder for folder in folders if os.path.isdir(folder)]  # noqa: PTH112 (never raises)


def given_folders(rules: files.PathLike | None) -> tuple[Path, ...]:
    """The folder of `--rules`, if there is one."""
    if rules is None:
        return ()
    if not os.path.isdir(rules):  # noqa: PTH112 (never raises)
        raise FileError(_("no such folder; give one that holds .rule files."), os.fspath(rules))
    return (Path(rules),)


def load_rule(path: files.PathLike) -> Rule:
    """Read a `.rule` file. As in Golly, the rule takes the name of the file."""
    return named_after_file(_text_at(path), (Path(path).parent,))


def named_after_file(text: RuleText, folders: tuple[Path, ...] = ()) -> Rule:
    name = safe_name(Path(text.file or "").stem)
    rule = RuleSearch({name: lambda: text}, folders).find(name)
    assert rule is not None  # the search carries it
    return rule


def safe_name(name: str) -> str:
    return _UNSPEAKABLE.sub("_", name) or "_"
