"""Editing apart from typing: the clipboard, Undo, and selections too long for Qt to remove at once."""

from functools import partial

from PySide6.QtCore import QEvent, QMimeData, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from editor.background.waiting import when_free
from editor.files import limits
from editor.files.line_ends import split_lines
from editor.page.clipboard import CopiedText
from editor.page.lines import Lines
from editor.page.long_edits import LongEdits
from editor.page.text_view import TextView
from editor.page.undo_steps import UndoSteps
from editor.settings.store import Settings

Key = QKeySequence.StandardKey
_MOST_LINES_AT_ONCE = 1000


class EditableText(TextView):
    """Adds the clipboard and Undo to the view."""

    exported = Signal(int, int)
    """The text between two positions is being copied, for use elsewhere."""
    refused = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.lines = Lines(self.document())
        self.undo_steps = UndoSteps(self.document())
        self.long_edits = LongEdits(self, self.lines, self.undo_steps)
        self.copied = (0, "")
        """The position and text of the selection that was last copied or cut, unless it was long."""

    @property
    def busy(self) -> bool:
        """Whether a long edit is under way. The window is painted meanwhile, but nothing else may edit."""
        return self.long_edits.busy or self.lines.loading

    def move_caret(self, position: int) -> None:
        self.setTextCursor(self.lines.cursor(max(0, min(position, self.lines.size))))

    def copy(self) -> None:
        self.exported.emit(*self.selection())
        super().copy()

    def copy_all(self) -> None:
        self.exported.emit(0, self.lines.size)
        QGuiApplication.clipboard().setText(self.lines.text())

    def cut(self) -> None:
        # Part of the text may be cut to be rid of it, but all of it is on its way to a mail or chat.
        if self.selection() == (0, self.lines.size):
            self.exported.emit(0, self.lines.size)
        super().copy()
        self.long_edits.replace_selection([""])

    def paste(self) -> None:
        if lines := self._fitting(QGuiApplication.clipboard().text()):
            self.long_edits.replace_selection(lines)

    def undo(self) -> None:
        self.long_edits.undo()

    def redo(self) -> None:
        self.long_edits.redo()

    def run_command(self, event: QKeyEvent) -> bool:
        """Whether the key is one of the commands above, which Qt's own handling would pass over."""
        commands = {
            Key.Copy: self.copy,
            Key.Cut: self.cut,
            Key.Paste: self.paste,
            Key.Undo: self.undo,
            Key.Redo: self.redo,
        }
        if command := next((run for key, run in commands.items() if event.matches(key)), None):
            command()
        return command is not None

    def defer_if_busy(self, event: QEvent) -> bool:
        """During a long edit the system's keys wait by themselves, but an input method's do not."""
        if self.busy:
            when_free(self, partial(QGuiApplication.sendEvent, self, event.clone()))
        return self.busy

    def remove_long_selection(self) -> bool:
        if not self.textCursor().hasSelection():
            return False
        (first, _), (last, _) = map(self.lines.locate, self.selection())
        if is_long := last - first > _MOST_LINES_AT_ONCE:
            self.long_edits.replace_selection([""])
        return is_long

    def createMimeDataFromSelection(self) -> QMimeData:
        start, end = self.selection()
        lines = self.lines.lines_between(start, end)
        self.copied = (start, "\n".join(lines) if len(lines) <= _MOST_LINES_AT_ONCE else "")
        return CopiedText(lines)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """For a drop, which Qt makes within an edit of its own."""
        if lines := self._fitting(source.text()):
            self.insertPlainText("\n".join(lines))
            self.ensureCursorVisible()

    def selection(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return cursor.selectionStart(), cursor.selectionEnd()

    def _fitting(self, text: str) -> list[str]:
        """The lines of a text that is to replace the selection, or none if that would pass a limit."""
        if not (text := text.replace("\0", "")):
            return []
        try:
            lines, (start, end) = split_lines([text])[0], self.selection()
            (first, head), (last, tail) = self.lines.locate(start), self.lines.locate(end)
            joined = [self.lines.all[first][:head] + lines[0], *lines[1:]]
            joined[-1] += self.lines.all[last][tail:]
            limits.check_size(self.lines.size - (end - start) + len(text))
            limits.check_line_count(self.blockCount() - (last - first + 1) + len(lines))
            limits.check_paragraphs(joined)
        except limits.FileError as error:
            self.refused.emit(f"Nothing was pasted, because the text would be too long. {error}")
            return []
        return lines
