"""A worksheet as plain data, and what each of its pages shows, in any format."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tesela.i18n import _
from tesela.scene import Scene

BLANK = "______"

Rows = tuple[tuple[str, ...], ...]  # a table, with its heading first


class Question(NamedTuple):
    prompt: str  # may have a blank to fill
    answer: str  # the prompt with the blank filled
    given: Scene
    solved: Scene
    blank: Scene | None  # where the student draws; None if that is on `given`
    blank_table: Rows = ()
    solved_table: Rows = ()
    freehand: bool = False  # the student draws on the bare paper beside `given`


QuestionSet = tuple[str, str, Iterator[Question]]  # a title, instructions and endless questions


class Sheet(NamedTuple):
    title: str
    instructions: str
    questions: list[Question]
    seed: int
    version: int  # from 1


class Card(NamedTuple):
    """A question as it is shown, with or without its answer."""

    number: int
    words: str
    scenes: list[Scene]  # an arrow leads from each to the next
    table: Rows
    leaves_room: bool  # for drawing freehand


class Side(NamedTuple):
    """A sheet's questions, or its key. It starts a new page."""

    title: str
    edition: str
    instructions: str  # the key has none, and no line for a name
    cards: list[Card]
    wide: bool  # whether each card takes the width of the page


def sides(sheets: list[Sheet], questions: bool, key: bool) -> list[Side]:
    """Every sheet's questions, then every sheet's key."""
    wanted = [False] * questions + [True] * key
    return [_side(sheet, solved) for solved in wanted for sheet in sheets]


def _side(sheet: Sheet, solved: bool) -> Side:
    cards = [_card(number, one, solved) for number, one in enumerate(sheet.questions, 1)]
    wide = any(question.freehand for question in sheet.questions)
    if not solved:
        return Side(
            sheet.title, _("Version {0}").format(sheet.version), sheet.instructions, cards, wide
        )
    # Whoever has the seed can make the key, so only the key shows it.
    edition = _("Version {0}, seed {1}").format(sheet.version, sheet.seed)
    return Side(_("{0}: answer key").format(sheet.title), edition, "", cards, wide)


def _card(number: int, question: Question, solved: bool) -> Card:
    scenes = [question.solved if solved else question.blank or question.given]
    if question.blank:
        scenes.insert(0, question.given)
    untitled = [replace(scene, title="", caption="") for scene in scenes]
    if solved:
        return Card(number, question.answer, untitled, question.solved_table, False)
    return Card(number, question.prompt, untitled, question.blank_table, question.freehand)
