"""The widget that is typed in. It applies the rules of `predictor.editing` to real keys."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QTextEdit

from editor.assist.text.positions import units
from editor.assist.text.typing_run import TypingRun
from editor.page.composed import DEAD_KEYS, ComposedLetters
from editor.page.dotted_lines import DottedLines
from editor.page.editable_text import EditableText
from editor.page.ghost import Ghost
from editor.page.lines import apply_edit, insert_unmerged
from editor.page.savings import Savings
from editor.page.word_count import WordCount
from editor.settings.store import Settings
from editor.widgets.typed_text import typed_text
from predictor.editing.edits import Caret, Edit
from predictor.editing.spacing import type_character
from predictor.text.language import Language
from predictor.translation import tr

_ALT_GR = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_DELETE_TO_END = QKeySequence.StandardKey.DeleteEndOfLine
_MODIFIER_KEYS = {Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_Meta}


class TypingArea(EditableText):
    """Adds typing, ghost text and underlines to the editable text."""

    wrote = Signal()
    """A key, an input method or a suggestion has just finished its edit."""
    keyed = Signal(str)
    """A key or an input method has written this. It may be amended now, before `wrote` is emitted."""
    moved = Signal()
    """The caret or the text changed in some other way, which ends the run."""
    replaced = Signal(int, int, int)
    """The position of what the writer just wrote or rubbed out, and how much was removed and added."""
    menu_requested = Signal(int, QPoint)
    """For a position in the text, at a point on the screen."""
    reshaped = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.setAccessibleName(tr("Document text"))
        self.language = Language("und", "Undetermined")
        self.words = WordCount(self.lines)
        self.savings = Savings(self.undo_steps)
        self.ghost = Ghost(self, lambda: self.formatting.caret_font())
        self.underlines = DottedLines(self, self.lines)
        self.writing = False
        """True during an edit that belongs to a run, as opposed to a paste, an undo or a reload."""
        self.run = TypingRun()
        self._chip_letters = range(0)
        """Those that the last suggestion saved. Rubbing one out takes that saving back."""
        self._in_key = False
        self._preedit = ""
        self._dead_key = False
        self._composed = ComposedLetters(self, self._take_input)
        self._highlights: dict[str, list[QTextEdit.ExtraSelection]] = {}
        for signal in (self.cursorPositionChanged, self.selectionChanged, self.long_edits.finished):
            signal.connect(self._end_run)
        self.lines.spliced.connect(self._end_run)
        self.lines.loaded.connect(self._end_run)

    @property
    def composing(self) -> bool:
        return bool(self._preedit) or self._dead_key

    def caret(self) -> Caret:
        return self.run.caret(self.lines.between, self.textCursor().position())

    def write(self, edit: Edit) -> None:
        """Makes an edit that cost the writer one key or click."""
        caret, cursor = self.caret(), self.textCursor()
        start = cursor.position()
        removed = caret.before[len(caret.before) - edit.remove_before :]
        with self._continuing_run(units(removed), edit.trail):
            apply_edit(self.lines, cursor, caret, edit)
            self.setTextCursor(cursor)
            self.run.note(edit, cursor.position())
            self._chip_letters = range(start + 1, cursor.position())
            self.savings.count_key(edit.growth - 1)

    def amend(self, start: int, end: int, text: str) -> None:
        """Changes text before the caret, as an undo step of its own. The run goes on."""
        caret = self.textCursor()
        self.writing = True
        caret.beginEditBlock()  # Undo then brings the caret back here, and not to the change.
        self.lines.write(self.lines.cursor(start, end), text)
        insert_unmerged(self.lines, caret, "")
        caret.endEditBlock()
        self.setTextCursor(caret)
        self.writing = False
        self.replaced.emit(start, end - start, units(text))
        self.savings.count_gain(units(text) - (end - start))
        if not self._in_key:
            self.savings.count_key()
            self.wrote.emit()

    def correct(self, start: int, end: int, text: str) -> None:
        """Replaces a word anywhere, as one undo step. The caret stays where it is in the text."""
        word, kept = self.lines.between(start, end), self.textCursor()
        self.move_caret(end)
        with self._continuing_run(end - start):
            cursor = self.textCursor()
            apply_edit(self.lines, cursor, Caret(word), Edit(text, len(word)))
            self.run.space_end = None  # A chip's space may have been among what was replaced.
            self.setTextCursor(cursor)
        self.setTextCursor(kept)

    def finish_composing(self) -> None:
        """Makes what an input method is showing part of the text, so that it is saved with the rest."""
        if self._preedit and self.hasFocus():
            QGuiApplication.inputMethod().commit()
            QGuiApplication.inputMethod().reset()
        if self._preedit:  # Not every input method hands its text over.
            event = QInputMethodEvent()
            event.setCommitString(self._preedit)
            self._take_input(event)

    def highlight(self, layer: str, selections: list[QTextEdit.ExtraSelection]) -> None:
        """Sets one feature's marks on the text without disturbing another's."""
        self._highlights[layer] = selections
        self.setExtraSelections([mark for marks in self._highlights.values() for mark in marks])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.defer_if_busy(event):
            return
        key, text = event.key(), typed_text(event)
        press = super().keyPressEvent
        if key not in _MODIFIER_KEYS:
            self._composed.note_press()
        if key not in _MODIFIER_KEYS and self._dead_key != (key in DEAD_KEYS):
            self._dead_key = not self._dead_key
            self.moved.emit()
        if not text and self.run_command(event):  # First, since Alt+Backspace is Undo on Windows.
            return
        erases = key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
        if (text or erases) and self.formatting.clear_selection() and erases:
            return
        if self._formatting_takes(event, text):
            self.savings.count_key()
            self.ensureCursorVisible()
            return
        if key == Qt.Key.Key_Backspace:
            with self._continuing_run():
                self.run.space_end = None
                press(event)
                was_saved = self.textCursor().position() in self._chip_letters
                self.savings.count_key(-1 if was_saved else 0)
        elif text == "\n":
            # Qt would make Shift+Enter a U+2028, which few programs read as a line end.
            self._type(text, lambda: self.insertPlainText("\n"))
            self._begin_paragraph()
        elif text:
            self._type(text, lambda: press(event))
        else:
            press(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._composed.note_release(event)
        super().keyReleaseEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if self._preedit or not self._composed.hold(event):
            self._take_input(event)

    def _take_input(self, event: QInputMethodEvent) -> None:
        if self.defer_if_busy(event):
            return
        if event.commitString() or event.preeditString():
            self.formatting.clear_selection()
        compose = super().inputMethodEvent
        plain = not (self._preedit or event.preeditString() or event.replacementLength())
        self._preedit, self._dead_key = event.preeditString(), False
        if plain and event.commitString():
            self._type(event.commitString(), lambda: compose(event))
            return
        with self._one_key("" if self._preedit else event.commitString()), self._continuing_run():
            self.formatting.type("", lambda: compose(event))

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return super().event(event)
        if event.matches(QKeySequence.StandardKey.Underline):  # On Linux, Qt would delete the line.
            return False
        text = typed_text(event)
        # Windows reports AltGr as Ctrl+Alt, and its characters come before commands on those keys.
        if (
            event.modifiers() & _ALT_GR == _ALT_GR
            and text.strip()
            and not (text.isascii() and text.isalnum())
        ):
            event.accept()
            return True
        return super().event(event)

    def _formatting_takes(self, event: QKeyEvent, text: str) -> bool:
        key, shifted = event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key == Qt.Key.Key_Backtab or text in ("\n", "\t"):
            return self.formatting.takes_key(text or "\t", shifted=shifted)
        if key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) or event.matches(_DELETE_TO_END):
            is_cleared = self.formatting.clear_selection()
            return is_cleared or self.formatting.takes_erasing(backward=key == Qt.Key.Key_Backspace)
        return False

    def _begin_paragraph(self) -> None:
        if start := self.formatting.begin_paragraph():
            with self._continuing_run():
                cursor = self.textCursor()
                cursor.joinPreviousEditBlock()
                cursor.insertText(start)
                cursor.endEditBlock()

    def _type(self, text: str, as_usual: Callable[[], None]) -> None:
        with self._one_key(text):
            may_give_way = self.run.space_end is not None or self.run.has_mark
            if may_give_way and (edit := type_character(self.caret(), text, self.language)):
                self.write(edit)
                return
            with self._continuing_run():
                self.formatting.type(text, as_usual)
                if text.isspace():
                    self.run.space_end = None
                self.savings.count_key()

    @contextmanager
    def _one_key(self, text: str) -> Iterator[None]:
        """Announces a key's edit and any amendment of it together, so that the chips change once."""
        self._in_key = True
        try:
            yield
            if text:
                self.keyed.emit(text)
        finally:
            self._in_key = False
        self.wrote.emit()

    @contextmanager
    def _continuing_run(self, reach_back: int = 0, trail: str = "") -> Iterator[None]:
        """`reach_back` is how much before the caret is replaced, and `trail` what is written after it."""
        first, size = self.textCursor().selectionStart(), self.lines.size
        self.writing, self.run.has_mark = True, False
        try:
            yield
        finally:
            self.writing = False
        position = self.textCursor().position()
        growth = self.lines.size - size
        first = min(first - reach_back, position, position + units(trail) - growth)
        added = position + units(trail) - first
        self.replaced.emit(first, added - growth, added)
        self.run.extend(first)
        self._chip_letters = range(self._chip_letters.start, min(self._chip_letters.stop, position))
        self.ensureCursorVisible()
        if not self._in_key:
            self.wrote.emit()

    def _end_run(self) -> None:
        if not self.writing:
            self.run.end()
            self._chip_letters = range(0)
            self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.formatting.paint()
        self.underlines.paint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.ghost.place()
        self.reshaped.emit()

    def _keeps_caret_in_view(self, old_size: QSize) -> bool:
        """While the writer types, one resize may hide the caret before another is handled."""
        return self.run.active or super()._keeps_caret_in_view(old_size)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            cursor, point = self.textCursor(), self.viewport().mapToGlobal(self.cursorRect().bottomLeft())
        else:
            point = event.globalPos()
            inside = self.on_a_line(self.viewport().mapFromGlobal(point).toPointF())
            cursor = self.cursorForPosition(inside.toPoint())
        self.menu_requested.emit(cursor.position(), point)
