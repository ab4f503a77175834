"""Today's pinned surface honours that of every release in released/, which never changes.

test_promises.py holds the code equal to today's pins. A pin may differ from a released one only
by what it adds at its end: an argument with a default, a choice, or a JSON key.
"""

import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
each_release = pytest.mark.parametrize(
    "release", sorted((HERE / "released").iterdir()), ids=lambda folder: folder.name
)


def lines(folder, name):
    return (folder / name).read_text("utf-8").splitlines()


def extends_signature(old, new):
    if not old.endswith(")"):
        return new == old
    if not new.startswith(old[:-1]):
        return False
    added = new[len(old) - 1 : -1]
    without_defaults = re.sub(r"=(\([^()]*\)|[^,]*)", "=", added)
    arguments = without_defaults.removeprefix(", ").split(", ")
    starts_cleanly = added.startswith(", ") or old.endswith("()")
    optional = all(one == "*" or one.endswith("=") for one in arguments)
    return not added or (starts_cleanly and optional)


def extends_list(old, new, separator):
    return new == old or new.startswith(old + separator)


@pytest.mark.parametrize(
    ("new", "honoured"),
    [
        ("f(a, b=1)", True),
        ("f(a, b=1, *, c=(1, 2), d=None)", True),
        ("f(a, b=1, *, c)", False),
        ("f(a, b=12)", False),
        ("f(a, c=0, b=1)", False),
        ("f(a)", False),
    ],
)
def test_a_signature_may_only_gain_optional_arguments(new, honoured):
    assert extends_signature("f(a, b=1)", new) == honoured


def test_a_seed_gives_the_key_of_a_worksheet_that_the_first_release_printed(tesela):
    key = tesela("worksheet", "maze", "--seed", 7).out
    assert re.findall(r"Steps: (\d+)", key) == ["24", "26", "26", "34", "32", "34"]


@each_release
def test_every_released_name_takes_its_arguments(release):
    today = lines(HERE, "api.txt")
    for old in lines(release, "api.txt"):
        assert any(extends_signature(old, new) for new in today), old


@each_release
@pytest.mark.parametrize(("pins", "separator"), [("commands.txt", "|"), ("json.txt", " ")])
def test_every_released_flag_choice_and_key_is_there(release, pins, separator):
    today = lines(HERE, pins)
    for old in lines(release, pins):
        assert any(extends_list(old, new, separator) for new in today), old
