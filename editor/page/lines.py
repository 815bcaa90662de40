"""The one adapter between Qt's text, counted in UTF-16 units, and Python's.

It keeps the lines of a document as Python strings and follows each edit. Suggestions, counting,
searching, saving and recovery read these, so none has to ask Qt for the whole text.
"""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument

from predictor.editing.edits import Caret, Edit

PARAGRAPH_END = "\u2029"


def units(text: str) -> int:
    """The length of a text as Qt counts it."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def selected_text(cursor: QTextCursor) -> str:
    """Unlike Qt's plain text, this keeps no-break spaces."""
    return cursor.selectedText().replace(PARAGRAPH_END, "\n")


class Lines(QObject):
    spliced = Signal(int, object, object)
    """The number of the first changed line, the lines that were there, and those that are now."""
    loaded = Signal()

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._document = document
        self._loading = False
        self.all = [""]
        document.contentsChange.connect(self._follow)

    def load(self, lines: list[str]) -> None:
        """Replaces the text and forgets the undo history."""
        self._loading = True
        self._document.setPlainText("\n".join(lines))
        self._loading = False
        old, self.all = self.all, list(lines)
        self.spliced.emit(0, old, lines)
        self.loaded.emit()

    @property
    def size(self) -> int:
        return self._document.characterCount() - 1

    def text(self) -> str:
        return "\n".join(self.all)

    def is_empty(self) -> bool:
        return self.all == [""]

    def locate(self, position: int) -> tuple[int, int]:
        """The line number of a Qt position, and its index in that line's string."""
        block = self._document.findBlock(max(0, min(position, self.size)))
        number, column = block.blockNumber(), max(0, position - block.position())
        line = self.all[number]
        if len(line) != block.length() - 1:
            head = line.encode("utf-16-le", "surrogatepass")[: 2 * column]
            column = len(head.decode("utf-16-le", "surrogatepass"))
        return number, column

    def position(self, number: int, column: int) -> int:
        return self._document.findBlockByNumber(number).position() + units(self.all[number][:column])

    def cursor(self, start: int, end: int | None = None) -> QTextCursor:
        cursor = QTextCursor(self._document)
        cursor.setPosition(start)
        cursor.setPosition(start if end is None else end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def between(self, start: int, end: int) -> str:
        (first, first_column), (last, last_column) = self.locate(start), self.locate(end)
        lines = self.all[first : last + 1]
        lines[-1] = lines[-1][:last_column]
        lines[0] = lines[0][first_column:]
        return "\n".join(lines)

    def _follow(self, position: int, _removed: int, added: int) -> None:
        if self._loading:
            return
        document = self._document
        first = document.findBlock(position)
        last = document.findBlock(min(position + added, self.size))
        cursor = QTextCursor(first)
        cursor.setPosition(last.position() + last.length() - 1, QTextCursor.MoveMode.KeepAnchor)
        new = cursor.selectedText().split(PARAGRAPH_END)
        start = first.blockNumber()
        end = start + len(new) + len(self.all) - document.blockCount()
        old = self.all[start:end]
        if old != new:
            self.all[start:end] = new
            self.spliced.emit(start, old, new)


def apply_edit(cursor: QTextCursor, caret: Caret, edit: Edit) -> None:
    """Makes an edit as one undo step, and leaves `cursor` where the caret belongs."""
    if edit == Edit():
        return
    # Qt merges neighbouring insertions into one undo step, even across an edit block. So the block
    # starts and ends with a removal: of one more character, and of a spare one.
    extra = caret.before[-1:].strip("\n") if not edit.remove_before else ""
    removed = extra + caret.before[len(caret.before) - edit.remove_before :]
    position = cursor.position()
    cursor.beginEditBlock()
    cursor.setPosition(position - units(removed))
    cursor.setPosition(position + units(caret.after[: edit.remove_after]), QTextCursor.MoveMode.KeepAnchor)
    cursor.insertText(extra + edit.insert + edit.trail + " ")
    cursor.deletePreviousChar()
    cursor.endEditBlock()
    cursor.setPosition(cursor.position() - units(edit.trail))
