"""The assistant with no main window, writing into a string that no widget shows."""

import pytest
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from editor.assist.access.presets import PLAIN, apply_preset
from editor.assist.assistant import Assistant
from editor.assist.host import Host
from editor.assist.model_loader import ModelLoader
from editor.assist.text.target import TextTarget
from editor.background.worker import Worker, Workers
from editor.settings.store import Settings
from predictor.editing.edits import Edit
from predictor.editing.spacing import type_character


class PlainTarget(TextTarget):
    """Its caret is always at the end."""

    secret = False

    def __init__(self, text=""):
        super().__init__()
        self.text, self.underlined, self.spoken = text, [], []

    @property
    def size(self):
        return len(self.text)

    position = size

    def read(self, start, end):
        assert not self.secret
        return self.text[start:end]

    def rect_at(self, position):
        return QRect(10 * position, 10, 1, 20)

    def apply(self, edit):
        start = self.size - edit.remove_before
        self.text = self.text[:start] + edit.insert
        self.run.extend(start)
        self.run.note(edit, self.size)
        self.typed.note_writing(start, edit.remove_before, len(edit.insert))
        self.text_changed.emit()
        self.wrote.emit()

    def replace(self, start, end, text):
        self.text = self.text[:start] + text + self.text[end:]
        self.run.end()
        self.typed.note_change(start, end - start, len(text))
        self.text_changed.emit()
        self.moved.emit()

    def send_key(self, event):
        if self.key_filter(event) or event.type() != QEvent.Type.KeyPress:
            return
        if event.key() == Qt.Key.Key_Backspace:
            self.apply(Edit(remove_before=1))
        else:
            self.apply(type_character(self.caret(), event.text(), self.language) or Edit(event.text()))

    def visible_span(self):
        return 0, self.size

    def underline(self, spans, doubtful=()):
        self.underlined = [self.text[start:end] for start, end in spans]

    def mark_spoken(self, span):
        if span:
            self.spoken.append(self.text[slice(*span)])


class Bar(QWidget):
    """The least that a program must do to be a host."""

    def __init__(self, qtbot):
        super().__init__()
        self.qtbot, self.settings, self.workers = qtbot, Settings(), Workers()
        self.loader = ModelLoader(self.workers)
        self.host = Host(self.settings, self.loader, self.workers, self)
        self.assistant = Assistant(self.host)
        self.chips, self.suggestions = self.assistant.chips, self.assistant.suggestions
        column = QVBoxLayout(self)
        column.setMenuBar(self.host.menu_bar)
        column.addWidget(self.host.notices)
        column.addWidget(self.chips)
        self.host.dock_requested.connect(lambda board, share: column.addWidget(board, round(share * 10)))
        self.assistant.start()
        self.loader.load("en")
        self.resize(760, 560)
        self.show()
        self.activateWindow()
        qtbot.waitUntil(self.isActiveWindow)
        self.settle()

    def enter(self, text="", *, secret=False):
        target = PlainTarget(text)
        target.secret = secret
        self.host.open(target)
        self.host.switch_to(target)
        self.suggestions.refresh()
        return target

    def press(self, key, modifiers=Qt.KeyboardModifier.NoModifier, text=""):
        self.host.target.send_key(QKeyEvent(QEvent.Type.KeyPress, key, modifiers, text))
        QApplication.processEvents()

    def type(self, text):
        for character in text:
            self.press(ord(character.upper()), text=character)

    def settle(self):
        self.qtbot.waitUntil(lambda: not any(worker.pending for worker in self.workers.findChildren(Worker)))

    def learnt(self):
        self.settle()
        return {entry.word for entry in self.loader.predictor.my_words.entries()}


@pytest.fixture
def bar(qtbot, monkeypatch):
    monkeypatch.setenv("FOREWORD_SPEECH_ENGINE", "mock")
    bar = Bar(qtbot)
    yield bar
    apply_preset(bar.settings, PLAIN)
    bar.workers.close()
    bar.settings.sync()
    for owner in (bar, bar.workers, bar.settings):
        owner.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
