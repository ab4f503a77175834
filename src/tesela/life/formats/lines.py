"""The lines of a file, so that an error raised while reading one says which it was."""

from collections.abc import Iterator
from typing import Self

from tesela.errors import FileError, InputError, TeselaError


class Lines:
    """Iterates over the lines that are not blank, without the spaces around them."""

    def __init__(self, text: str, file: str | None, number: int | None = None) -> None:
        self.text, self.file, self.number = text, file, number
        self.start = self.end = 0  # of the current line, in the text

    def __iter__(self) -> Iterator[str]:
        while self.end < len(self.text):
            self.start, self.number = self.end, (self.number or 0) + 1
            self.end = self.text.find("\n", self.start) + 1 or len(self.text)
            if line := self.text[self.start : self.end].strip():
                yield line

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            raise FileError(error.message, self.file, self.number) from None
        if isinstance(error, TeselaError):
            error.file, error.line = error.file or self.file, error.line or self.number


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1
