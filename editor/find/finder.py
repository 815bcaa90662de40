"""Finding, marking, counting and replacing in one page."""

import re

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit

from editor.files import limits
from editor.find.search import Match, matches_in, next_match
from editor.page.lines import units
from editor.page.page import Page

_COUNTED_AT_ONCE = 20_000
_MOST_MARKS = 500
_MOST_DETAILED = 1000


class Finder(QObject):
    counted = Signal(int)

    def __init__(self, page: Page, query: re.Pattern[str]) -> None:
        super().__init__(page)
        self._page, self._query = page, query
        self._next_line = self._total = 0
        self._counter = QTimer(self, singleShot=True)
        self._counter.timeout.connect(self._count_some)
        self._marker = QTimer(self, singleShot=True, interval=30)
        self._marker.timeout.connect(self._mark)
        self._links = [
            page.lines.spliced.connect(self._recount),
            page.verticalScrollBar().valueChanged.connect(self._mark_soon),
            page.verticalScrollBar().rangeChanged.connect(self._mark_soon),
        ]
        self._recount()

    def close(self) -> None:
        for link in self._links:
            QObject.disconnect(link)
        self._counter.stop()
        self._marker.stop()
        self._page.highlight("find", [])
        self.deleteLater()

    def find(self, *, backward: bool = False, stay: bool = False) -> None:
        """Selects the next match. With `stay`, one that starts at the selection will do."""
        page, cursor = self._page, self._page.textCursor()
        place = page.lines.locate(cursor.selectionStart() if backward or stay else cursor.selectionEnd())
        if match := next_match(page.lines.all, self._query, *place, backward=backward):
            page.setTextCursor(self._cursor(match))

    def replace(self, replacement: str) -> None:
        """Replaces the selection if it is a match, and selects the next one."""
        lines, cursor = self._page.lines, self._page.textCursor()
        (line, start), (last, end) = (
            lines.locate(cursor.selectionStart()),
            lines.locate(cursor.selectionEnd()),
        )
        if line == last and Match(line, start, end) in matches_in(lines.all, line, self._query):
            cursor.insertText(replacement)
            self._page.setTextCursor(cursor)
        self.find()

    def replace_all(self, replacement: str) -> int:
        """Replaces every match in one undo step. Raises FileError if the text would pass a limit."""
        old, literal = self._page.lines.all, replacement.replace("\\", "\\\\")
        results = [self._query.subn(literal, line) for line in old]
        new = [line for line, _ in results]
        limits.check_paragraphs(new)
        limits.check_size(sum(map(len, new)))
        line, column = self._page.lines.locate(self._page.textCursor().position())
        cursor, document = self._page.textCursor(), self._page.document()
        changed = [number for number, text in enumerate(new) if text != old[number]]
        total = sum(count for _, count in results)
        if total <= _MOST_DETAILED:
            matches = (match for number in changed for match in matches_in(old, number, self._query))
            spans = [(found.anchor(), found.position()) for found in map(self._cursor, matches)]
            self._page.detail = [(start, end - start, units(replacement)) for start, end in reversed(spans)]
        cursor.beginEditBlock()
        for number in reversed(changed):
            start = document.findBlockByNumber(number).position()
            cursor.setPosition(start)
            cursor.setPosition(start + units(old[number]), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(new[number])
        cursor.endEditBlock()
        self._page.detail = []
        self._page.move_caret(self._page.lines.position(line, column))
        return total

    def _cursor(self, match: Match) -> QTextCursor:
        lines = self._page.lines
        return lines.cursor(lines.position(match.line, match.start), lines.position(match.line, match.end))

    def _recount(self) -> None:
        self._next_line = self._total = 0
        self._counter.start(150)
        self._mark_soon()

    def _count_some(self) -> None:
        lines, budget = self._page.lines.all, _COUNTED_AT_ONCE
        while self._next_line < len(lines):
            if budget < 0:
                self._counter.start(0)
                return
            self._total += len(self._query.findall(lines[self._next_line]))
            budget -= len(lines[self._next_line]) + 20
            self._next_line += 1
        self.counted.emit(self._total)

    def _mark_soon(self) -> None:
        self._marker.start()

    def _mark(self) -> None:
        """Marks only the matches in view."""
        page, view = self._page, self._page.viewport().rect()
        corners = (view.topLeft(), view.bottomRight())
        top, bottom = (page.lines.locate(page.cursorForPosition(corner).position()) for corner in corners)
        in_view = [
            match
            for number in range(top[0], bottom[0] + 1)
            for match in matches_in(page.lines.all, number, self._query)
            if (number, match.end) >= top
        ]
        marks = []
        for match in in_view[:_MOST_MARKS]:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor(match)
            mark.format.setBackground(page.palette().alternateBase())
            mark.format.setFontUnderline(True)
            marks.append(mark)
        page.highlight("find", marks)
