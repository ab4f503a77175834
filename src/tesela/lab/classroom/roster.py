"""Who handed in what: the submissions in a folder or a zip, as Moodle and Gradescope name them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tesela import files, zips
from tesela.errors import FileError
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.classroom.unpacking import Member, in_folder, in_zip, is_zip, normal
from tesela.lab.running.sources import is_litter

_MOODLE = re.compile(
    r"(?P<prefix>(?P<who>(?P<student>.+?)(?:_(?P<participant>\d+))?)_assignsubmission_"
    r"(?P<plugin>[a-z]+))_?(?P<file>.*)",
    re.DOTALL,
)
_METADATA = "submission_metadata.yml"
_SUBMITTER = re.compile(r"^(submission_\d+):|^ +(?:- )?:name: *['\"]?(.*?)['\"]?$", re.MULTILINE)


class Submission(NamedTuple):
    name: str  # of its top-level file or folder
    student: str
    participant: str | None  # Moodle's number for the student in this assignment
    members: Callable[[], Iterable[Member]]
    path: Path | None = None  # where it already stands by itself on the disk


class Entry(NamedTuple):
    """Something at the top of the class. Its members' paths start with its name."""

    name: str
    members: Callable[[], Iterable[Member]]
    path: Path | None = None


@contextmanager
def roster(source: Path, skip: Collection[files.PathLike] = ()) -> Iterator[list[Submission]]:
    if source.is_dir():
        yield _submissions(_entries_on_disk(source, skip), source)
    elif source.is_file() and is_zip(source):
        with in_zip(source) as members:
            limits.CLASS_BYTES.check(sum(member.size for member in members), source.name)
            yield _submissions(_entries_in_zip(members), source)
    else:
        message = _("no such folder or zip; give the one that holds the submissions.")
        raise FileError(message, str(source))


def alone(path: Path) -> Submission:
    """One student's folder or zip."""
    return _submission([_on_disk(path)], {})


def is_a_class(path: Path) -> bool:
    """Whether a folder or a zip has several students' work, by Moodle's or Gradescope's names."""
    with suppress(FileError), roster(path) as submissions:
        return sum(_is_one_students(one.name) for one in submissions) > 1
    return False


def _on_disk(path: Path) -> Entry:
    name = normal(path.name or path.resolve().name)
    return Entry(name, partial(in_folder, path, (name,)), path)


def _entries_on_disk(folder: Path, skip: Collection[files.PathLike]) -> list[Entry]:
    ours = {Path(path).resolve() for path in skip}
    paths = [path for path in folder.iterdir() if path.resolve() not in ours]
    paths = [path for path in paths if not is_litter(path.name)]
    if len(paths) == 1 and paths[0].is_dir() and not _is_one_students(paths[0].name):
        inner = _entries_on_disk(paths[0], skip)
        if any(_is_one_students(entry.name) for entry in inner):
            return inner
    return list(map(_on_disk, paths))


def _entries_in_zip(members: list[Member]) -> list[Entry]:
    by_name: dict[str, list[Member]] = {}
    for member in members:
        by_name.setdefault(member.parts[0], []).append(member)
    inner = [one._replace(parts=one.parts[1:]) for one in members if len(one.parts) > 1]
    if len(by_name) == 1 and inner and not _is_one_students(members[0].parts[0]):
        return _entries_in_zip(inner)  # a folder was zipped, and not its contents
    return [Entry(name, group.copy) for name, group in by_name.items()]


def _is_one_students(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or re.fullmatch(r"submission_\d+", name))


def _submissions(entries: list[Entry], source: Path) -> list[Submission]:
    submitters = {}
    groups: dict[str, list[Entry]] = {}  # Moodle may give each of a student's files by itself
    for entry in sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name)):
        moodle = _MOODLE.fullmatch(entry.name)
        if entry.name == _METADATA:
            submitters = _submitters(entry)
        else:
            groups.setdefault(moodle["who"] if moodle else f"/{entry.name}", []).append(entry)
    if not groups:
        raise FileError(_("it is empty; put a file or a folder in it per student."), str(source))
    limits.CLASS_SUBMISSIONS.check(len(groups), str(source))
    return [_submission(group, submitters) for group in groups.values()]


def _submission(group: list[Entry], submitters: dict[str, str]) -> Submission:
    group = [entry for entry in group if "_assignsubmission_file" in entry.name] or group
    name, _members, path = group[0]
    moodle = _MOODLE.fullmatch(name)

    def members() -> Iterator[Member]:
        return map(_as_handed_in, chain.from_iterable(entry.members() for entry in group))

    if not moodle:
        return Submission(name, submitters.get(name, name), None, members, path)
    if len(group) > 1:
        name, path = moodle["prefix"], None
    return Submission(name, moodle["student"], moodle["participant"], members, path)


def _as_handed_in(member: Member) -> Member:
    """A file gets its own name back, which Octave and Pascal need to find it."""
    top, *below = member.parts
    moodle = _MOODLE.fullmatch(top)
    own_name = moodle["file"] if moodle else top
    if not below:
        is_nameless = not own_name or own_name.startswith(".")
        return member._replace(parts=(f"main{own_name}" if is_nameless else own_name,))
    return member._replace(parts=(own_name, *below) if moodle and own_name else tuple(below))


def _submitters(metadata: Entry) -> dict[str, str]:
    """Gradescope's file of who made each submission. Only the names are wanted from it."""
    names: dict[str, list[str]] = {}
    for member in metadata.members():
        if member.open is None:
            continue
        limits.SUBMISSION_BYTES.check(member.size, metadata.name)
        with zips.as_damage(metadata.name), member.open() as file:
            text = files.decode(file.read())
        listed: list[str] = []
        for folder, name in _SUBMITTER.findall(text):
            listed = names.setdefault(folder, []) if folder else listed
            listed += [name] * bool(name)
    return {folder: ", ".join(dict.fromkeys(found)) for folder, found in names.items() if found}
