"""The formatting of plain text, which is none. The other kinds override what they add."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QPlainTextEdit

from editor.files.contents import Kind
from editor.files.formatted import Marker, Shape, Style
from editor.page.clipboard import CopiedText
from editor.page.lines import Lines
from editor.page.long_edits import LongEdits

_MOST_LINES_AT_ONCE = 1000


class Formatting(QObject):
    kind = Kind.PLAIN

    def __init__(self, page: QPlainTextEdit, lines: Lines, long_edits: LongEdits) -> None:
        super().__init__(page)
        self._page, self._lines, self._long_edits = page, lines, long_edits

    def close(self) -> None:
        """Another kind is taking over the page."""
        self.deleteLater()

    # The writer's commands.

    def at_caret(self) -> tuple[Style, Shape]:
        return Style(), Shape()

    def toggle(self, emphasis: str) -> None:
        """Switches one of `EMPHASES` for the selection, the word around the caret, or what is typed next."""

    def set_heading(self, level: int) -> None:
        """Level 0 is body text."""

    def set_list(self, marker: Marker) -> None:
        pass

    def indent(self, levels: int) -> None:
        """Moves items of a list in or out."""

    # Keys. Each of the first three says whether it has used the key.

    def takes_key(self, text: str, *, shifted: bool) -> bool:
        """For Enter and Tab, which in a list or a table may do something other than write."""
        return False

    def takes_erasing(self, *, backward: bool) -> bool:
        return False

    def clear_selection(self) -> bool:
        """Removes the selection, if Qt must not be left to."""
        cursor = self._page.textCursor()
        if not cursor.hasSelection():
            return False
        (first, _), (last, _) = map(self._lines.locate, (cursor.selectionStart(), cursor.selectionEnd()))
        if is_long := last - first > _MOST_LINES_AT_ONCE:
            self.replace_selection([""])
        return is_long

    def type(self, text: str, as_usual: Callable[[], None]) -> None:
        as_usual()

    def begin_paragraph(self) -> str:
        """Follows Enter, and gives the text that the new paragraph starts with."""
        return ""

    # The clipboard and paper.

    def replace_selection(self, lines: list[str]) -> None:
        self._long_edits.replace_selection(lines)

    def can_drag_away(self) -> bool:
        """Whether Qt may remove the selection, as it does when that is dropped elsewhere."""
        return True

    def copied(self, start: int, end: int) -> QMimeData:
        lines = self._lines.lines_between(start, end)
        return CopiedText(lambda: lines)

    def paste(self, source: QMimeData, lines: list[str]) -> str:
        """`lines` are its plain text. Gives a message, if something had to be left out."""
        self.replace_selection(lines)
        return ""

    def drop(self, source: QMimeData, lines: list[str]) -> str:
        """Like `paste`, but within an edit of Qt's own."""
        self._page.insertPlainText("\n".join(lines))
        return ""

    def for_paper(self, start: int, end: int) -> Callable[[], str] | None:
        """What makes the HTML of the text as it is now, on any thread. Plain text needs none."""
        return None

    # Drawing.

    def caret_font(self) -> QFont:
        return self._page.font()

    def paint(self) -> None:
        pass
