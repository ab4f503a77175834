"""The lines of a file, so that an error raised while reading one says which it was."""

from collections.abc import Iterator
from typing import Self

from tesela.errors import TeselaError, blaming


class Lines:
    """Iterates over the lines that are not blank, without the spaces around them."""

    def __init__(self, text: str, file: str | None) -> None:
        self.text, self.file, self.number = text, file, 0
        self.start = self.end = 0  # of the current line, in the text

    def __iter__(self) -> Iterator[str]:
        while self.end < len(self.text):
            self.start, self.number = self.end, self.number + 1
            self.end = self.text.find("\n", self.start) + 1 or len(self.text)
            if line := self.text[self.start : self.end].strip():
                yield line

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, TeselaError):
            with blaming(self.file, self.number):
                raise error


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1
