"""The one adapter between Qt's text, counted in UTF-16 units, and Python's.

It keeps the lines of a document as Python strings and follows each edit. Suggestions, counting,
searching, saving and recovery read these, so none has to ask Qt for the whole text.
"""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument

from editor.assist.text.positions import units
from editor.background.waiting import in_slices
from editor.files.batches import batches
from predictor.editing.edits import Caret, Edit

PARAGRAPH_END = "\u2029"


def selected_text(cursor: QTextCursor) -> str:
    """Unlike Qt's plain text, this keeps no-break spaces."""
    return cursor.selectedText().replace(PARAGRAPH_END, "\n")


class Lines(QObject):
    """A document's lines as Python strings, kept in step with Qt's."""

    spliced = Signal(int, object, object)
    """The number of the first changed line, the lines that were there, and those that are now."""
    loaded = Signal()

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._document = document
        self.all = [""]
        self.edits = 0
        """Counts the changes. Qt's revision number goes back with Undo."""
        self.loading = False
        self.write: Callable[[QTextCursor, str], None] = insert_exactly
        """Replaces a cursor's selection. A formatted page has its own way."""
        self._following = True
        document.contentsChange.connect(self._follow)

    def load(
        self,
        lines: list[str],
        *,
        modified: bool = False,
        insert: Callable[[QTextCursor, slice], None] | None = None,
    ) -> None:
        """Replaces the text and forgets the undo history. `insert` appends some of the lines with formats."""
        document = self._document
        self.loading = True
        document.setUndoRedoEnabled(False)
        for part in in_slices(reversed(list(in_slices(batches(self.all))))):
            self._swap_end(part.start, [] if part.start else [""])
        start = QTextCursor(document)
        start.setBlockFormat(QTextBlockFormat())
        start.setBlockCharFormat(QTextCharFormat())
        for part in in_slices(batches(lines)):
            # Only the last batch is announced: to set its scroll bar, the page lays out the text's end.
            document.documentLayout().blockSignals(part.stop < len(lines))
            self._swap_end(part.start, lines[part], insert)
        document.setUndoRedoEnabled(True)
        document.setModified(False)
        document.setModified(modified)
        self.loading = False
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
        return "\n".join(self.lines_between(start, end))

    def lines_between(self, start: int, end: int) -> list[str]:
        (first, first_column), (last, last_column) = self.locate(start), self.locate(end)
        lines = self.all[first : last + 1]
        lines[-1] = lines[-1][:last_column]
        lines[0] = lines[0][first_column:]
        return lines

    def _swap_end(
        self, first: int, new: list[str], insert: Callable[[QTextCursor, slice], None] | None = None
    ) -> None:
        """Replaces the lines from `first` on. They are known, so they need not be read back from Qt."""
        start = self.position(first - 1, len(self.all[first - 1])) if first else 0
        self._following = False
        if insert:
            insert(self.cursor(start, self.size), slice(first, first + len(new)))
        else:
            insert_exactly(self.cursor(start, self.size), "\n".join([""] * (first > 0) + new))
        self._following = True
        self._splice(first, len(self.all), new)

    def _follow(self, position: int, _removed: int, added: int) -> None:
        if not self._following:
            return
        document = self._document
        first = document.findBlock(position)
        last = document.findBlock(min(position + added, self.size))
        cursor = QTextCursor(first)
        cursor.setPosition(last.position() + last.length() - 1, QTextCursor.MoveMode.KeepAnchor)
        new = cursor.selectedText().split(PARAGRAPH_END)
        start = first.blockNumber()
        self._splice(start, start + len(new) + len(self.all) - document.blockCount(), new)

    def _splice(self, start: int, end: int, new: list[str]) -> None:
        old = self.all[start:end]
        if old != new:
            self.all[start:end] = new
            self.edits += 1
            self.spliced.emit(start, old, new)


def insert_exactly(cursor: QTextCursor, text: str, *look: QTextCharFormat) -> None:
    """PySide takes U+FEFF or U+FFFE at the start of a string for a byte order mark, so a space leads."""
    if not text.startswith(("\ufeff", "\ufffe")):
        cursor.insertText(text, *look)
        return
    start = cursor.selectionStart()
    cursor.beginEditBlock()
    cursor.insertText(" " + text, *look)
    space = QTextCursor(cursor)
    space.setPosition(start)
    space.setPosition(start + 1, QTextCursor.MoveMode.KeepAnchor)
    space.removeSelectedText()
    cursor.endEditBlock()


def insert_unmerged(lines: Lines, cursor: QTextCursor, text: str) -> None:
    """Qt merges neighbouring insertions into one undo step, even across an edit block, but not a removal."""
    lines.write(cursor, text)
    cursor.insertText(" ")
    cursor.deletePreviousChar()


def apply_edit(lines: Lines, cursor: QTextCursor, caret: Caret, edit: Edit) -> None:
    """Makes an edit as one undo step, and leaves `cursor` where the caret belongs."""
    if not edit.changes_text:
        return
    # Starting with a removal, of one more character if need be, keeps it apart from earlier typing.
    extra = caret.before[-1:].strip("\n") if not edit.remove_before else ""
    removed = extra + caret.before[len(caret.before) - edit.remove_before :]
    position = cursor.position()
    cursor.beginEditBlock()
    cursor.setPosition(position - units(removed))
    cursor.setPosition(position + units(caret.after[: edit.remove_after]), QTextCursor.MoveMode.KeepAnchor)
    insert_unmerged(lines, cursor, extra + edit.insert + edit.trail)
    cursor.endEditBlock()
    cursor.setPosition(cursor.position() - units(edit.trail))
