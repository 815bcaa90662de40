"""Editing apart from typing: the clipboard, Undo, and selections too long for Qt to remove at once."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, Signal
from PySide6.QtGui import QDragMoveEvent, QGuiApplication, QKeyEvent, QKeySequence

from editor.background.waiting import when_free
from editor.files import limits
from editor.files.contents import Contents, Kind, WordContents
from editor.files.line_ends import split_lines
from editor.page.formatting.exchange import PARAGRAPHS_TYPE
from editor.page.formatting.markdown import MarkdownFormatting
from editor.page.formatting.plain import Formatting
from editor.page.formatting.word import WordFormatting
from editor.page.lines import Lines
from editor.page.long_edits import LongEdits
from editor.page.text_view import TextView
from editor.page.undo_steps import UndoSteps
from editor.settings.store import Settings
from predictor.translation import tr

if TYPE_CHECKING:
    from editor.files.word.file import WordFile

Key = QKeySequence.StandardKey
_MOST_LINES_AT_ONCE = 1000


class EditableText(TextView):
    """Adds formatting, the clipboard and Undo to the view."""

    exported = Signal(int, int)
    """The text between two positions is being copied, for use elsewhere."""
    refused = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.lines = Lines(self.document())
        self.undo_steps = UndoSteps(self.document())
        self.long_edits = LongEdits(self, self.lines, self.undo_steps)
        self.formatting = Formatting(self, self.lines, self.long_edits)
        self.copied = (0, "")
        """The position and text of the selection that was last copied or cut, unless it was long."""

    @property
    def busy(self) -> bool:
        """Whether a long edit is under way. The window is painted meanwhile, but nothing else may edit."""
        return self.long_edits.busy or self.lines.loading

    def load(self, contents: Contents, *, modified: bool = False) -> None:
        """Replaces the text and its kind, and forgets the undo history."""
        if self.formatting.kind is not Kind.PLAIN or contents.kind is not Kind.PLAIN:
            self.format_as_text(Kind.PLAIN)
            self.lines.load([""], modified=self.document().isModified())
        if isinstance(contents, WordContents):
            self.format_as_word(contents.file).paragraphs.load(contents.paragraphs, modified=modified)
        else:
            self.format_as_text(contents.kind, sum(map(len, contents.lines)))
            self.lines.load(contents.lines, modified=modified)

    def format_as_text(self, kind: Kind, size: int = 0) -> None:
        """Keeps the text. `size` is that of one that is about to be loaded."""
        if kind is not self.formatting.kind:
            self.formatting.close()
            parts = (self, self.lines, self.long_edits)
            is_plain = kind is Kind.PLAIN
            self.formatting = (
                Formatting(*parts) if is_plain else MarkdownFormatting(*parts, size or self.lines.size)
            )

    def format_as_word(self, file: WordFile) -> WordFormatting:
        """Keeps the text, which must be plain, and its undo history."""
        self.formatting.close()
        self.formatting = formatting = WordFormatting(self, self.lines, self.long_edits, file)
        return formatting

    def move_caret(self, position: int) -> None:
        self.setTextCursor(self.lines.cursor(max(0, min(position, self.lines.size))))

    def copy(self) -> None:
        self.exported.emit(*self.selection())
        super().copy()

    def copy_all(self) -> None:
        self.exported.emit(0, self.lines.size)
        QGuiApplication.clipboard().setMimeData(self.formatting.copied(0, self.lines.size))

    def cut(self) -> None:
        # Part of the text may be cut to be rid of it, but all of it is on its way to a mail or chat.
        if self.selection() == (0, self.lines.size):
            self.exported.emit(0, self.lines.size)
        super().copy()
        self.formatting.replace_selection([""])

    def paste(self) -> None:
        if source := QGuiApplication.clipboard().mimeData():
            self._insert(source, self.formatting.paste)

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

    def createMimeDataFromSelection(self) -> QMimeData:
        start, end = self.selection()
        lines = self.lines.lines_between(start, end)
        self.copied = (start, "\n".join(lines) if len(lines) <= _MOST_LINES_AT_ONCE else "")
        return self.formatting.copied(start, end)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """For a drop, which Qt makes within an edit of its own."""
        self._insert(source, self.formatting.drop)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        if event.source() is not None and not self.formatting.can_drag_away():
            event.ignore()

    def selection(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return cursor.selectionStart(), cursor.selectionEnd()

    def _insert(self, source: QMimeData, insert: Callable[[QMimeData, list[str]], str]) -> None:
        text = source.text()
        # A picture that was copied here has no text.
        if lines := self._fitting(text) if text else [""] * source.hasFormat(PARAGRAPHS_TYPE):
            if left_out := insert(source, lines):
                self.refused.emit(left_out)
            self.ensureCursorVisible()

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
            self.refused.emit(
                tr("Nothing was pasted, because the text would be too long. {reason}", reason=error)
            )
            return []
        return lines
