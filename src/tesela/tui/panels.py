"""The text around a scene: its caption, the list of keys, and the pseudocode.

Each breaks its own lines. Textual would break them at a no-break space, as inside 114 564.
"""

import textwrap

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from tesela.cleaning import printable

_NARROWEST_CODE = 30  # columns


class TextPanel(Widget):
    """As many rows as its lines take."""

    DEFAULT_CSS = "TextPanel { height: auto; text-wrap: nowrap; }"

    def lines(self, width: int) -> list[Text]:
        raise NotImplementedError

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render(self) -> Text:
        return Text("\n").join(self.lines(self.size.width))


class Caption(TextPanel):
    words = ""

    def show(self, words: str) -> None:
        if words != self.words:
            self.words = words
            self.refresh(layout=True)

    def lines(self, width: int) -> list[Text]:
        paragraphs = printable(self.words).splitlines()
        wrapped = [textwrap.wrap(one, max(width, 1)) or [""] for one in paragraphs]
        return [Text(line) for lines in wrapped for line in lines]


class KeyList(TextPanel):
    """Lines break between one key's meaning and the next key, and nowhere else."""

    def __init__(self, keys: list[tuple[str, str]]) -> None:
        super().__init__(id="keys")
        self.entries = [Text.assemble((key, "bold"), " ", meaning) for key, meaning in keys]

    def lines(self, width: int) -> list[Text]:
        lines: list[Text] = []
        for entry in self.entries:
            if lines and lines[-1].cell_len + 2 + entry.cell_len <= width:
                lines[-1] = Text.assemble(lines[-1], "  ", entry)
            else:
                lines.append(entry)
        return lines


class CodeListing(TextPanel):
    """Pseudocode with its running line marked. It takes the columns that the board leaves."""

    def __init__(self, code: tuple[str, ...]) -> None:
        super().__init__(id="code")
        self.code = [printable(line) for line in code]
        self.running: int | None = None

    def show(self, running: int | None, spare_columns: int) -> None:
        self.running = running
        wanted = max(map(len, self.code)) + len(" > ") + 1
        self.styles.width = min(wanted, max(spare_columns, _NARROWEST_CODE))
        self.refresh()

    def lines(self, width: int) -> list[Text]:
        rows, running_ends = [], 0
        for number, line in enumerate(self.code):
            is_running = number == self.running
            mark, style = (">", "reverse") if is_running else (" ", "")
            indent = " " * (len(line) - len(line.lstrip()) + 2)
            parts = textwrap.wrap(line, max(width - 2, 20), subsequent_indent=indent)
            rows += [Text(f"{mark} {part}", style) for part in parts]
            if is_running:
                running_ends = len(rows)
        first = max(0, running_ends - self.size.height)  # a short screen still shows that line
        return rows[first:]
