"""What went wrong in a student's code: at which line, and in plain words of their language."""

import re
import traceback
from pathlib import Path

from tesela.errors import TeselaError, UserCodeError
from tesela.i18n import N_, _
from tesela.lab.running.processes import Run
from tesela.render import wire

# The first pattern that fits Python's own words explains them.
_EXPLANATIONS = {
    r"TabError": N_("Tabs and spaces are mixed here. Indent with spaces only."),
    r"IndentationError: expected": N_("A line that ends in a colon needs an indented line below."),
    r"IndentationError": N_("This line is not indented like the others of its block."),
    r"SyntaxError: expected ':'": N_("A colon is missing at the end of this line."),
    r"SyntaxError: '(.)' was never closed": N_("The {0} on this line is never closed."),
    r"SyntaxError: unterminated": N_("A text on this line has no closing quotation mark."),
    r"SyntaxError: .*'=='": N_("To compare, write ==. A single = gives a variable a value."),
    r"SyntaxError": N_("Python cannot read this line. Look at its brackets, commas and spelling."),
    r"NameError: name '(\w+)'": N_(
        "Nothing is called {0} here. Check its spelling, or give it a value first."
    ),
    r"UnboundLocalError: .*?'(\w+)'": N_("{0} is used before this function gives it a value."),
    r"IndexError: .*empty": N_("This takes an item from a list that is empty."),
    r"IndexError": N_("An index is past the end. In a list of n items, they go from 0 to n - 1."),
    r"KeyError: (.+)": N_("The dictionary or set does not hold {0}."),
    r"ZeroDivisionError": N_("This divides by zero."),
    r"RecursionError": N_(
        "The function calls itself without end. Does it reach a case that stops?"
    ),
    r"(?:Type|Attribute)Error: .*NoneType": N_(
        "A value here is None. Does a function end without return?"
    ),
    r"AttributeError: .*attribute '(\w+)'": N_("This value has nothing called {0}."),
    r"TypeError: .*unhashable": N_("A list cannot be in a set, or be a key. Use a tuple."),
    r"TypeError: .*(?:indices|as an integer)": N_(
        "This needs a whole number. To divide and get one, write //."
    ),
    r"TypeError: (\S+)\(\) (?:takes|missing)": N_("{0} is given too many or too few arguments."),
    r"TypeError": N_("A value here is of a type that this operation does not take."),
    r"ValueError: .*unpack": N_("The number of names before = differs from the number of values."),
    r"ValueError": N_("A value here is not one that this operation takes."),
    r"ModuleNotFoundError: .*?'([\w.]+)'": N_(
        "There is no module {0} here. The workbench has Python's own, and NumPy."
    ),
    r"FileNotFoundError": N_("There is no file of this name."),
    r"EOFError": N_("The code reads more input than there is."),
    r"MemoryError": N_("The code takes more memory than there is."),
    r"AssertionError": N_("What this line asserts is false."),
    r"\w+(?:Error|Exception)\b": N_("The code stopped here with an error."),
}
_PLACE = re.compile(r'^ *File "(?P<file>[^"]*)", line (?P<line>\d+)', re.MULTILINE)
_END_OF_INPUT = re.compile(r"^EOFError.*", re.MULTILINE)  # the harness's, which has no place
_ERROR_LINE = re.compile(r"^\w.*", re.MULTILINE)


class CodeFault(Exception):
    """`detail` is what Python said, which is always English."""

    def __init__(self, text: str, line: int | None = None, detail: str = "") -> None:
        self.text, self.line, self.detail = text, line, detail

    def as_data(self) -> wire.Data:
        return {"text": self.text, "line": self.line, "detail": self.detail}


def explained(said: str, line: int | None) -> CodeFault:
    """
    >>> explained("KeyError: (0, 2)", 7).text
    'The dictionary or set does not hold (0, 2).'
    """
    for pattern, explanation in _EXPLANATIONS.items():
        if found := re.match(pattern, said):
            return CodeFault(_(explanation).format(*found.groups()), line, said)
    return CodeFault(said[:1].upper() + said[1:], line)


def of_a_run(run: Run, file_name: str, last_line: int | None) -> CodeFault:
    """For a run that did not end well. `last_line` is the last of theirs that ran."""
    if run.ending == "hang":
        message = _("The code ran for too long, and was stopped here. Does this loop ever end?")
        return CodeFault(message, last_line)
    if run.ending == "flood":
        return CodeFault(_("The code printed without end, and was stopped here."), last_line)
    places = list(_PLACE.finditer(run.errors))
    theirs = [int(place["line"]) for place in places if Path(place["file"]).name == file_name]
    said = _ERROR_LINE.search(run.errors, places[-1].end()) if places else None
    said = said or _END_OF_INPUT.search(run.errors)
    if not said:
        message = _("The code ended the program, with exit status {0}.")
        return CodeFault(message.format(run.status), last_line)
    return explained(said[0][:500], theirs[-1] if theirs else last_line)


def of_an_error(error: TeselaError, source: str) -> CodeFault:
    """For what `usercode` makes of an exception in their function, or of its answer."""
    cause = error.__cause__ if isinstance(error, UserCodeError) else None
    frames = traceback.extract_tb(cause.__traceback__) if cause else []
    theirs = [frame.lineno for frame in frames if frame.filename == source]
    said = error.message.partition("\n")[0].replace(source, Path(source).name)
    return explained(said, theirs[-1] if theirs else error.line)
