"""The English that Click does not translate: the words that stand for a value, such as FILE."""

import re
from copy import copy

import click

from tesela.i18n import N_, _

WORDS = (
    N_("ADDRESS"),
    N_("ARGS"),
    N_("BOARD"),
    N_("COL"),
    N_("COMMAND"),
    N_("DENSITY"),
    N_("DIR"),
    N_("DIRECTION"),
    N_("DIRECTORY"),
    N_("EXERCISE"),
    N_("FILE"),
    N_("FLOAT"),
    N_("FOLDER"),
    N_("FOLDER_OR_ZIP"),
    N_("IN"),
    N_("INTEGER"),
    N_("NAME"),
    N_("OPTIONS"),
    N_("OUT"),
    N_("PATH"),
    N_("PATTERN"),
    N_("PLAYER"),
    N_("RANGE"),
    N_("ROW"),
    N_("ROWSxCOLS"),
    N_("RULE"),
    N_("SAVE"),
    N_("SECONDS"),
    N_("SHARE"),
    N_("SIDES"),
    N_("SIZE"),
    N_("TEXT"),
)
_NUMBER_TYPES = {
    "integer": N_("integer"),
    "integer range": N_("integer"),
    "float": N_("number"),
    "float range": N_("number"),
}


def translate(parameter: click.Parameter, context: click.Context) -> None:
    """Reword a parameter, as help and errors show it."""
    english = parameter.make_metavar(context)
    if translated(english) != english:
        parameter.metavar = translated(english)
    if parameter.type.name in _NUMBER_TYPES:
        parameter.metavar = parameter.metavar or english  # or it would follow the type's name
        parameter.type = copy(parameter.type)  # Click shares one among all parameters
        parameter.type.name = _(_NUMBER_TYPES[parameter.type.name])


def translated(usage: str) -> str:
    return re.sub(r"\w+", lambda word: _(word[0]) if word[0] in WORDS else word[0], usage)
