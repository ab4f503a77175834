import os
import re
import subprocess
import sys

import pytest

from tesela import Board, TeselaError, i18n
from tools import messages

CATALOGUE = messages.merged()
FIELD = re.compile(r"\{[^{}]*\}|%\(\w+\)s")


@pytest.mark.parametrize("area", [*messages.sources(), "starters", "click"])
def test_every_message_has_a_translation_with_the_same_fields(area):
    for message in messages.wanted(area):
        forms = (message,) if isinstance(message, str) else message
        entry = CATALOGUE.get(forms[0])
        if area == "click" and not entry:
            continue  # only those that our commands can show are translated
        assert entry, f"no Spanish for {message!r}"
        spanish = entry.string if entry.pluralizable else (entry.string,)
        assert len(spanish) == len(forms), message
        assert set(FIELD.findall(spanish[-1])) == set(FIELD.findall(forms[-1])), message


def test_the_library_speaks_the_language_chosen():
    with i18n.speaking("es"), pytest.raises(TeselaError, match="tamaños más cercanos"):
        Board(3, cells="hex", surface="torus")


@pytest.mark.parametrize("count", [0, 1, 2, 10**6])
def test_a_plural_is_spanish_at_any_count(count):
    with i18n.speaking("es"):
        said = i18n.ngettext("{0} live neighbour", "{0} live neighbours", count)
    assert said == ("{0} vecina viva" if count == 1 else "{0} vecinas vivas")


def test_help_and_clicks_own_errors_follow_the_locale():
    environment = {k: v for k, v in os.environ.items() if k not in ("LANGUAGE", "LC_ALL")}
    command = [sys.executable, "-X", "utf8", "-m", "tesela", "board", "--colour"]
    done = subprocess.run(
        command, env=environment | {"LANG": "es_MX.UTF-8"}, capture_output=True, encoding="utf-8"
    )
    assert done.stderr.startswith("Uso: tesela board")
    assert "No existe la opción" in done.stderr


@pytest.mark.parametrize(("language", "shown"), [("en", "1,234,567"), ("es", "1\xa0234\xa0567")])
def test_thousands_are_grouped_as_the_language_does(tesela, language, shown):
    assert shown in tesela("life", "run", "block", "--steps", 1234567, "--lang", language).out
    with i18n.speaking(language):
        assert i18n._("{0:,} at {1}").format(1234567, "2,3") == f"{shown} at 2,3"


def test_no_message_is_inside_an_f_string():
    """Before Python 3.12 it could not be found there, and would stay in English."""
    paths = [path for area in messages.sources().values() for path in area]
    inside = re.compile(r"""\bf["'].*\{_\(["']""")
    assert [path for path in paths if inside.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("mazes", "No existe la orden"),
        ("maze solve a b", "Sobra un argumento"),
        ("maze solve a b c", "Sobran argumentos"),
        ("maze solve --metho", "¿Querías decir"),
        ("maze solve --method x", "elige entre"),
        ("maze solve --method", "necesita un valor"),
        ("maze solve --json=1", "no lleva valor"),
        ("life run --jobs 0", "no está en el intervalo"),
        ("life run --random x", "no es un número válido"),
        ("worksheet", "Falta el argumento"),
    ],
)
def test_clicks_errors_are_wholly_spanish(arguments, said):
    command = [sys.executable, "-X", "utf8", "-m", "tesela", "--lang", "es", *arguments.split()]
    error = subprocess.run(command, capture_output=True, encoding="utf-8").stderr
    assert said in error
    assert not re.search(r"\b(is|not|of|Usage|Try|Got|Did|Invalid|Missing|Option)\b", error)


def test_the_games_use_the_handouts_words():
    """The handouts say orillas for a board's edges, and detención for the stop."""
    for area in ("cli", "life", "maze", "game2048", "worksheets", "lab", "starters", "web"):
        catalogue = (messages.PO / f"{area}.po").read_text("utf-8")
        assert re.findall(r"\b(?:bordes?|parada)\b", catalogue) == [], area
