"""A document's page, as the assistant sees it."""

from collections.abc import Collection

from PySide6.QtCore import QRect
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QTextEdit

from editor.assist.text.target import Span, TextTarget
from editor.documents.document import Document
from editor.page.typed import PageTypedText
from predictor.editing.edits import Edit
from predictor.text.language import Language


class PageTarget(TextTarget):
    shows_ghost = True

    def __init__(self, document: Document) -> None:
        page = document.page
        super().__init__(page)
        self._document, self._page = document, page
        self.run, self.typed = page.run, PageTypedText(page)
        page.wrote.connect(self.wrote)
        page.keyed.connect(self.keyed)
        page.document().contentsChange.connect(self.spliced)
        page.moved.connect(self.moved)
        page.lines.spliced.connect(self.text_changed)
        page.reshaped.connect(self.scrolled)
        page.verticalScrollBar().valueChanged.connect(self.scrolled)
        page.menu_requested.connect(self.menu_requested)
        page.exported.connect(self._keep_exported)
        document.saved.connect(self._keep_saved)
        document.discarded.connect(self.typed.clear)

    @property
    def language(self) -> Language:
        return self._page.language

    @language.setter
    def language(self, language: Language) -> None:
        self._page.language = language

    @property
    def secret(self) -> bool:
        return False

    @property
    def size(self) -> int:
        return self._page.lines.size

    @property
    def position(self) -> int:
        return self._page.textCursor().position()

    @property
    def selection(self) -> Span:
        return self._page.selection()

    @property
    def composing(self) -> bool:
        return self._page.composing

    @property
    def busy(self) -> bool:
        return self._page.busy

    @property
    def name(self) -> str:
        return str(self._document.path or "")

    @property
    def model(self) -> str:
        return self._document.model

    def read(self, start: int, end: int) -> str:
        return self._page.lines.between(start, end)

    def aligned(self, position: int) -> int:
        return self._page.lines.position(*self._page.lines.locate(position))

    def rect_at(self, position: int) -> QRect:
        rect = self._page.cursorRect(self._page.lines.cursor(position))
        return QRect(self._page.viewport().mapToGlobal(rect.topLeft()), rect.size())

    def apply(self, edit: Edit) -> None:
        self._page.write(edit)

    def replace(self, start: int, end: int, text: str) -> None:
        self._page.correct(start, end, text)

    def amend(self, start: int, end: int, text: str) -> None:
        self._page.amend(start, end, text)

    def send_key(self, event: QKeyEvent) -> None:
        QApplication.sendEvent(self._page, event)

    def visible_span(self) -> Span:
        view = self._page.viewport().rect()
        top, bottom = map(self._page.cursorForPosition, (view.topLeft(), view.bottomRight()))
        top.movePosition(QTextCursor.MoveOperation.StartOfLine)
        bottom.movePosition(QTextCursor.MoveOperation.EndOfLine)
        return top.position(), bottom.position()

    def reveal(self, position: int) -> None:
        self._page.reveal(self._page.lines.cursor(position))

    def show_ghost(self, rest: str, whole: str = "", *, ends_line: bool = True) -> None:
        self._page.ghost.display(rest, whole, ends_line=ends_line)

    def underline(self, spans: list[Span], doubtful: Collection[Span] = ()) -> None:
        self._page.underlines.show(spans, doubtful)

    def mark_spoken(self, span: Span | None) -> None:
        self._mark("speech", span)

    def mark_corrected(self, span: Span | None) -> None:
        self._mark("correction", span)

    def _mark(self, layer: str, span: Span | None) -> None:
        page = self._page
        if span is None:
            page.highlight(layer, [])
            return
        # Inside a selection, which has the accent's colour, the word must still stand out.
        mark = QTextEdit.ExtraSelection()
        mark.cursor = page.lines.cursor(*span)
        mark.format.setBackground(page.palette().text())
        mark.format.setForeground(page.palette().base())
        mark.format.setFontUnderline(True)
        page.highlight(layer, [mark])

    def _keep_exported(self, start: int, end: int) -> None:
        self.kept.emit(start, end, True)

    def _keep_saved(self) -> None:
        self.kept.emit(0, self.size, False)
