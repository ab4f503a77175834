"""What the page asks for. Nothing in it is trusted: each field is checked as it is read."""

import json
import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from tesela import i18n, rng
from tesela.errors import InputError, one_of, quoted
from tesela.geometry import REGULAR_SHAPES, Board
from tesela.i18n import N_, _
from tesela.limits import Limit
from tesela.numbers import parse_count
from tesela.web import limits

_TYPED = {  # the numbers that a person types, as a message names them
    "density": N_("the density"),
    "loops": N_("the loops"),
    "power": N_("the power of two"),
}


@dataclass(frozen=True)
class Request:
    fields: dict[str, Any]
    upload: bytes = b""

    @staticmethod
    def unpack(packet: bytes) -> "Request":
        """A line of JSON, then the bytes of a file if there is one."""
        head, _newline, upload = packet.partition(b"\n")
        try:
            fields = json.loads(head)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise _strange()
        return Request(fields, upload)

    def changed(self, **fields: object) -> "Request":
        return Request({**self.fields, **fields}, self.upload)

    @property
    def language(self) -> str:
        return self.text("lang") if self.text("lang") in i18n.LANGUAGES else "en"

    def has(self, name: str) -> bool:
        return self.fields.get(name) not in (None, "")

    def text(self, name: str, default: str = "") -> str:
        return str(self.fields[name]) if self.has(name) else default

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "1")

    def choice(self, name: str, choices: Collection[str]) -> str:
        """One of the choices; by default the first."""
        return one_of(self.text(name, next(iter(choices))), choices, name)

    def number(self, name: str, default: float, least: float, most: float) -> float:
        try:
            value = float(self.text(name, str(default)))
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            message = _(
                "found {found} for {what}; give a number from {least:,.10g} to {most:,.10g}."
            )
            found = quoted(self.text(name))
            what = _(_TYPED[name]) if name in _TYPED else name
            raise InputError(message.format(found=found, what=what, least=least, most=most))
        return value

    def whole(self, name: str, default: int, least: int, most: int) -> int:
        return int(self.number(name, default, least, most))

    def integer(self, name: str) -> int:
        """One that the page worked out, which may be far too large for a float."""
        if not re.fullmatch(r"-?[0-9]{1,4000}", self.text(name)):
            raise _strange()
        return int(self.text(name))

    def seed(self) -> int:
        """The seed given, or a new one."""
        return rng.seed_or_new(parse_count(self.text("seed")) if self.has("seed") else None)

    def parts(self, name: str) -> list["Request"]:
        """A list of small requests, such as the places along a stroke."""
        listed = self.fields.get(name)
        if not isinstance(listed, list) or not listed:
            raise _strange()
        limits.STROKE_PLACES.check(len(listed))
        return list(map(_part, listed))

    def part(self, name: str) -> "Request":
        return _part(self.fields.get(name))

    def board(self, limit: Limit, size: tuple[int, int], shape: str = "rectangle") -> Board:
        """The board described, grown by a row or a column if its surface needs that."""
        usual_shape, shape = shape, self.text("shape", shape)
        if shape == "hexagon" != usual_shape:  # its size is its side, which is half its height
            size = size[0] // 2, size[1]
        rows = max(1, parse_count(self.text("rows", str(size[0]))))
        cols = max(1, parse_count(self.text("cols", str(size[1]))))
        cols = rows if shape in REGULAR_SHAPES else cols
        limit.check(rows * cols)
        board = Board.near(
            rows,
            cols,
            cells=self.text("cells", "square"),
            surface=self.text("surface", "plane"),
            shape=shape,
        )
        limit.check(len(board))
        return board


def _part(fields: object) -> Request:
    if not isinstance(fields, dict):
        raise _strange()
    return Request(fields)


def _strange() -> InputError:
    return InputError(_("the request is not one that this page sends; reload it."))


def board_fields(board: Board) -> dict[str, object]:
    """What `Request.board` reads."""
    names = {"cells": board.cells, "surface": board.surface, "shape": board.shape}
    return {"rows": board.size[0], "cols": board.size[1], **names}
