"""What an exercise is, and the part that those with a table for an answer share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import rng
from tesela.errors import InputError
from tesela.i18n import N_, _
from tesela.lab.exercises import answers
from tesela.lab.exercises.answers import Rows
from tesela.lab.exercises.conventions import Case, Convention, Signature, as_lines
from tesela.lab.exercises.rubrics import Rubric

Matrix = NDArray[np.int64]
Places = frozenset[tuple[int, int]]  # (row, col), from 0


# A general symptom yields to a specific one. In a helper, a part of the job is no fault, and nor
# is another job, such as a move in another direction.
SymptomKind = Literal["specific", "general", "part of the job", "another job"]


class Mistake(NamedTuple):
    name: str  # for scripts: it stays English
    advice: str  # for people, once translated


class Verdict(NamedTuple):
    actual: Rows
    problem: str | None = None  # None if the answer is right
    mistakes: tuple[Mistake, ...] = ()  # those that this one answer suggests
    marks: Places = frozenset()  # the places that are wrong


class Answer(NamedTuple):
    """What was made of one case."""

    case: Case
    verdict: Verdict
    output: str = ""
    errors: str = ""


class Symptom(NamedTuple):
    """One way in which a mistake shows. It `fits` an answer that the mistake would have given."""

    mistake: Mistake
    fits: Callable[[Answer], bool]
    kind: SymptomKind = "specific"


class Panel(NamedTuple):
    """A table to show in feedback."""

    title: str
    rows: Rows
    marks: Places = frozenset()


SWAPPED = Mistake(
    "swapped-rows-and-columns",
    N_("swapped rows and columns. The first index is the row, and each line is a row."),
)
UNCHANGED = Mistake(
    "unchanged", N_("giving the board back as it came in. Print or return it once it has changed.")
)
NO_DIRECTION = Mistake(
    "missing-direction", N_("a missing direction. There are four: up, right, down and left.")
)
FROM_ZERO = Mistake(
    "counting-from-zero", N_("counting from 0. The first row and the first column are number 1.")
)


class Exercise(ABC):
    name: str
    file_name: str
    asks_for_file: ClassVar[bool] = False  # programs are typed its name, and not the case
    handout_files: ClassVar[Mapping[str, str]] = {}  # that a student may not think to hand in
    goes_by_rows: ClassVar[bool] = False  # a program may take one row of the case at a time
    rubric = Rubric()

    @abstractmethod
    def cases(self, random: rng.Stream) -> Iterator[Case]:
        """Cases without end. The first ones are made to bring the classic mistakes out."""

    @abstractmethod
    def expected(self, case: Case) -> Rows:
        """A right answer."""

    @abstractmethod
    def verdict(self, case: Case, output: str, errors: str = "") -> Verdict:
        """Judge what a program printed."""

    @abstractmethod
    def simpler(self, case: Case) -> Iterator[Case]:
        """Cases a little simpler than this one, the boldest cuts first."""

    @abstractmethod
    def symptoms(self) -> Iterator[Symptom]: ...

    @abstractmethod
    def panels(self, case: Case, verdict: Verdict) -> list[Panel]:
        """The input, the expected answer and the actual one."""

    def text(self, case: Case) -> str:
        """The case as a program gets it."""
        return as_lines(case.tolist())

    def keyboard(self, case: Case) -> str:
        """What is typed to a program."""
        return self.text(case)

    def layouts(self, strings: frozenset[str]) -> Iterator[Callable[[Case], str]]:
        """Other ways to type a case, for a program that has these strings in its source."""
        return iter(())

    def conventions(self, function: Signature) -> Iterator[Convention]:
        """The ways to call a function, if one can be the answer. Wider scopes come first."""
        return iter(())

    def narrowed(self, answer: Answer) -> Iterator[Case]:
        """The case with only what may have caused its first fault, to shrink it in one leap."""
        return iter(())

    def parts(self) -> Sequence["Exercise"]:
        """The jobs that may each have a function of their own."""
        return [self]

    def covers(self, case: Case) -> bool:
        """Whether a case belongs to this part."""
        return True

    def resized(self, size: tuple[int, int]) -> "Exercise | None":
        """The same exercise for code that has one size written into it, if that is allowed."""
        return None

    def settled(self, answers: Sequence[Answer]) -> list[Case]:
        """The cases again, held to one reading of the handout where it allows several."""
        return [answer.case for answer in answers]

    def doubt(self, answers: Sequence[Answer]) -> str | None:
        """Why a person should look at these answers, if the verdicts cannot be trusted."""
        return None

    def likeness(self, answer: Answer) -> float:
        """From 0 to 1, how near an answer is to the right one."""
        return 0.5 * bool(answer.verdict.actual) if answer.verdict.problem else 1

    def does_more(self, answer: Answer) -> bool:
        """Whether it is the right answer and then some more of the game."""
        return False

    def fitting(self, answers: Sequence[Answer]) -> list[Symptom]:
        """The symptoms that account for every one of these answers, the right ones too."""
        wrong_first = sorted(answers, key=lambda answer: not answer.verdict.problem)
        if not answers or not wrong_first[0].verdict.problem:
            return []
        return [one for one in self.symptoms() if all(map(one.fits, wrong_first))]

    def diagnosis(self, answers: Sequence[Answer]) -> Symptom | None:
        """The one mistake that the answers show. Where they fit two, neither is named."""
        fitting = self.fitting(answers)
        best = [one for one in fitting if one.kind != "general"] or fitting
        return best[0] if len({one.mistake for one in best}) == 1 else None


class TableExercise(Exercise):
    """An exercise with one right table for each case."""

    binary = False
    dimensions = 2  # of what a function returns: 0 for a number, and 1 for a list

    @abstractmethod
    def solve(self, case: Case) -> Matrix: ...

    def expected(self, case: Case) -> Rows:
        return as_rows(self.solve(case))

    def verdict(self, case: Case, output: str, errors: str = "") -> Verdict:
        rows, cols = self.solve(case).shape
        tables = (answers.table(text, rows, cols, self.binary) for text in answers.texts(output))
        verdicts = [self.judge(case, table) for table in tables]
        return min(verdicts, key=lambda one: (bool(one.problem), not one.marks))

    def judge(self, case: Case, actual: Rows) -> Verdict:
        right = self.solve(case)
        if [len(row) for row in actual] != [len(row) for row in right]:
            message = _("found no table of {0} rows and {1} columns in the answer.")
            return Verdict(actual, message.format(*right.shape))
        differs = ~np.isclose(actual, right, rtol=0, atol=self.tolerance(right))
        if not differs.any():
            return Verdict(actual)
        marks = frozenset((row, col) for row, col in np.argwhere(differs).tolist())
        problem = _("the table is wrong at row {0}, column {1}.").format(*np.add(min(marks), 1))
        return Verdict(actual, problem, (), marks)

    def tolerance(self, right: Matrix) -> float:
        return 0

    def panels(self, case: Case, verdict: Verdict) -> list[Panel]:
        return [
            self.given(case),
            Panel(_("Expected"), self.expected(case), verdict.marks),
            Panel(_("Actual"), verdict.actual, verdict.marks),
        ]

    def given(self, case: Case) -> Panel:
        return Panel(_("Input"), as_rows(case))

    def likeness(self, answer: Answer) -> float:
        """Of the cells that either table fills, the share that both fill alike."""
        right, actual = self.solve(answer.case), answer.verdict.actual
        if not answer.verdict.problem:
            return 1
        if not answer.verdict.marks:
            return 0
        filled = (right != 0) | (np.array(actual) != 0)
        return 1 - len(answer.verdict.marks) / int(filled.sum())


def as_if(
    mistake: Mistake, model: Callable[[Case], Matrix], kind: SymptomKind = "specific"
) -> Symptom:
    """The symptom of giving just what a model of the mistake gives."""

    def fits(answer: Answer) -> bool:
        try:
            return answer.verdict.actual == as_rows(model(answer.case))
        except InputError:  # not every size makes every surface
            return False

    return Symptom(mistake, fits, kind)


def table_layouts() -> Iterator[Callable[[Matrix], str]]:
    """How else a program may expect a table to be typed."""
    yield lambda table: as_lines(table.tolist()) + "\n"
    yield lambda table: as_lines(table.tolist(), ",") + "\n"
    yield lambda table: as_lines(table.reshape(-1, 1).tolist())
    yield lambda table: as_lines([table.ravel().tolist()])
    yield lambda table: f"{table.tolist()}\n"
    yield lambda table: as_lines([row] for row in table.tolist())


def as_rows(table: Matrix) -> Rows:
    return list(map(tuple, table.tolist()))


def cleared(table: Matrix, places: Iterable[int], to: int = 0) -> Iterator[Matrix]:
    """Copies with runs of these places cleared: half of them, a quarter, and so on down to one."""
    flat = list(places)
    size = len(flat)
    while size:
        size //= 2
        for start in range(0, len(flat), size or 1) if size or len(flat) == 1 else ():
            copy = table.copy()
            copy.flat[flat[start : start + (size or 1)]] = to
            yield copy
