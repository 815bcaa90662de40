"""The commands that format text, as actions for menus and toolbars. They show the state at the caret."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction, QKeySequence

from editor.documents.document import Document
from editor.documents.saving import Saver
from editor.documents.tabs import Tabs
from editor.files.contents import Kind
from editor.files.formatted import Marker
from editor.page.formatting.plain import Formatting
from editor.widgets.notices import Notices
from predictor.translation import tr


class FormatActions(QObject):
    def __init__(self, tabs: Tabs, saver: Saver, notices: Notices) -> None:
        super().__init__(tabs)
        self._tabs, self._saver, self._notices = tabs, saver, notices
        add = self._add
        self.bold = add(tr("&Bold"), "Ctrl+B", lambda text: text.toggle("bold"))
        self.italic = add(tr("&Italic"), "Ctrl+I", lambda text: text.toggle("italic"))
        self.underline = add(
            tr("&Underline"), "Ctrl+U", lambda text: text.toggle("underline"), needs_word=True
        )
        self.body = add(tr("Normal &Text"), "Ctrl+Shift+N", self._to_body)
        self.headings = [
            add(tr("Heading &{level}", level=level), f"Ctrl+Alt+{level}", partial(_toggle_heading, level))
            for level in (1, 2, 3)
        ]
        self.bullets = add(tr("Bulleted &List"), "Ctrl+Shift+8", partial(_toggle_list, Marker.BULLET))
        self.numbers = add(tr("&Numbered List"), "Ctrl+Shift+7", partial(_toggle_list, Marker.NUMBER))
        self.indent = add(tr("&Move Item In"), "Ctrl+]", lambda text: text.indent(1))
        self.outdent = add(tr("Move Item &Out"), "Ctrl+[", lambda text: text.indent(-1))
        self.indent.setCheckable(False)
        self.outdent.setCheckable(False)
        self.groups = [
            [self.bold, self.italic, self.underline],
            [self.body, *self.headings],
            [self.bullets, self.numbers, self.indent, self.outdent],
        ]
        self.new_word_document = self._action(tr("New &Word Document"), "Ctrl+Alt+N")
        self.new_word_document.triggered.connect(lambda: tabs.new().become_word())
        # A keystroke must not wait for a toolbar.
        self._timer = QTimer(self, singleShot=True, interval=40)
        self._timer.timeout.connect(self._show_state)
        tabs.added.connect(self._watch)
        tabs.changed.connect(self._show_state_soon)

    def _action(self, text: str, key: str) -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(key))
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setAutoRepeat(False)
        return action

    def _add(
        self, text: str, key: str, command: Callable[[Formatting], None], *, needs_word: bool = False
    ) -> QAction:
        action = self._action(text, key)
        action.setCheckable(True)
        action.triggered.connect(lambda: self._run(command, needs_word))
        return action

    def _run(self, command: Callable[[Formatting], None], needs_word: bool) -> None:
        document = self._tabs.current
        page = document.page
        if page.busy:
            return
        page.finish_composing()
        is_idle = document.kind is Kind.PLAIN and command is self._to_body
        if document.kind is Kind.PLAIN and document.path is None and not document.saving and not is_idle:
            document.become_word()
        if document.kind is Kind.WORD or (document.kind is Kind.MARKDOWN and not needs_word):
            command(page.formatting)
            page.ghost.place()
        elif not is_idle:
            is_plain = document.kind is Kind.PLAIN
            self._notices.post(
                tr("A plain text file cannot hold formatting.")
                if is_plain
                else tr("Markdown has no underlining."),
                {tr("Save as a Word Document…"): partial(self._saver.save_as, document, Kind.WORD)},
                about=document,
            )
        self._show_state()

    @staticmethod
    def _to_body(text: Formatting) -> None:
        text.set_heading(0)

    def _watch(self, document: Document) -> None:
        document.page.cursorPositionChanged.connect(self._show_state_soon)
        document.page.textChanged.connect(self._show_state_soon)

    def _show_state_soon(self) -> None:
        self._timer.start()

    def _show_state(self) -> None:
        if not self._tabs.count() or self._tabs.current.page.busy:
            return
        style, shape = self._tabs.current.page.formatting.at_caret()
        states = {
            self.bold: style.bold,
            self.italic: style.italic,
            self.underline: style.underline,
            self.body: not (shape.heading or shape.is_title),
            **{action: shape.heading == level for level, action in enumerate(self.headings, start=1)},
            self.bullets: shape.marker == Marker.BULLET,
            self.numbers: shape.marker == Marker.NUMBER,
        }
        for action, is_on in states.items():
            action.setChecked(is_on)


def _toggle_heading(level: int, text: Formatting) -> None:
    text.set_heading(0 if text.at_caret()[1].heading == level else level)


def _toggle_list(marker: Marker, text: Formatting) -> None:
    text.set_list(Marker.NONE if text.at_caret()[1].marker == marker else marker)
