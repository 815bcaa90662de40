"""Finding, marking, counting and replacing in one page."""

from collections.abc import Iterator

import regex
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit

from editor.background.waiting import in_slices
from editor.files import limits
from editor.files.batches import batches
from editor.files.contents import Kind
from editor.find.search import Match, matches_in, next_match
from editor.page.long_edits import Change
from editor.page.typing_area import TypingArea

_COUNTED_AT_ONCE = 20_000
_MOST_MARKS = 500
# Matches are replaced one by one, so that the words between them still count as typed, unless that
# would have Qt lay out more characters than this.
_MOST_LAID_OUT, _LEAST_LAID_OUT = 500_000, 500


class Finder(QObject):
    """One query in one page."""

    counted = Signal(int)

    def __init__(self, page: TypingArea, query: regex.Pattern[str]) -> None:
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
            lines.write(cursor, replacement)
            self._page.setTextCursor(cursor)
        self.find()

    def replace_all(self, replacement: str) -> int:
        """Replaces every match in one undo step. Raises FileError if the text would pass a limit."""
        page, literal = self._page, replacement.replace("\\", "\\\\")
        old, new = page.lines.all, list[str]()
        total = laid_out = 0
        for line in in_slices(old):
            replaced, count = self._query.subn(literal, line)
            new.append(replaced)
            total += count
            laid_out += count * max(len(line), _LEAST_LAID_OUT)
        # A paragraph that was opened or typed past the limit is in the way only if it would grow.
        limits.check_paragraphs([line for line, was in zip(new, old, strict=True) if len(line) > len(was)])
        limits.check_size(sum(map(len, new)))
        caret = page.lines.locate(page.textCursor().position())
        one_by_one = (
            laid_out <= _MOST_LAID_OUT or page.formatting.kind is Kind.WORD
        )  # A batch has no formats.
        changes = self._by_match(new, replacement) if one_by_one else self._by_batch(new)
        page.long_edits.edit(changes, lambda: page.lines.position(*caret))
        return total

    def _by_match(self, new: list[str], replacement: str) -> Iterator[Change]:
        """Like `_by_batch`, it works from the end, since a replacement may add lines."""
        lines = self._page.lines
        for number in reversed([number for number, line in enumerate(lines.all) if line != new[number]]):
            for _, start, end in reversed(matches_in(lines.all, number, self._query)):
                yield Change(lines.position(number, start), lines.position(number, end), replacement)

    def _by_batch(self, new: list[str]) -> Iterator[Change]:
        lines = self._page.lines
        for part in reversed(list(in_slices(batches(new)))):
            if changed := [at for at in range(part.start, part.stop) if lines.all[at] != new[at]]:
                first, last = changed[0], changed[-1]
                start, end = lines.position(first, 0), lines.position(last, len(lines.all[last]))
                yield Change(start, end, "\n".join(new[first : last + 1]))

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
