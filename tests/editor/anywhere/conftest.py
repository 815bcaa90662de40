"""The real controller, bar and assistant, over a program that is only two strings."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtWidgets import QApplication

from editor.anywhere.adapter import Adapter, Key
from editor.anywhere.controller import Controller
from editor.anywhere.snapshot import AFTER, BEFORE, Obstacle, Snapshot
from editor.anywhere.tray import Tray
from editor.assist.access.presets import PLAIN, apply_preset
from editor.assist.model_loader import ModelLoader
from editor.background.worker import Worker, Workers
from editor.settings.store import Settings


class PretendAdapter(Adapter):
    def __init__(self):
        super().__init__()
        self.field, self.windows = Snapshot(Obstacle.NO_FIELD), {}
        self.claimed, self.blocked, self.login, self.reads = frozenset(), None, None, 0
        self.after_keys = lambda: None

    def obstacle(self):
        return self.blocked

    def request_permission(self):
        self.blocked = None

    def claim_keys(self, keys):
        self.claimed = keys

    def starts_at_login(self):
        return self.login is not None

    def set_start_at_login(self, command):
        self.login = command

    def snapshot(self, gate):
        self.reads += 1
        field = self.field
        if obstacle := field.obstacle or gate(field.program):
            return replace(field, obstacle=obstacle, before="", after="")
        return replace(field, before=field.before[-BEFORE:], after=field.after[:AFTER])

    def activate(self, window):
        self.field = self.windows[window]

    def type_text(self, text):
        self.put(self.field.before + text, self.field.after)

    def press(self, key, times=1):
        before, after = self.field.before, self.field.after
        self.put(
            *{
                Qt.Key.Key_Backspace: (before[:-times], after),
                Qt.Key.Key_Delete: (before, after[times:]),
                Qt.Key.Key_Left: (before[:-times], before[-times:] + after),
                Qt.Key.Key_Right: (before + after[:times], after[times:]),
                Qt.Key.Key_Return: (before + ("\n" if key.modifiers else "<sent>"), after),
            }[key.code]
        )

    def put(self, before, after):
        self.field = self.windows[self.field.window] = replace(self.field, before=before, after=after)
        self.after_keys()
        self.changed.emit()


class Desk:
    """In a text, `|` marks the caret."""

    def __init__(self, qtbot):
        self.qtbot, self.settings, self.workers = qtbot, Settings(), Workers()
        self.loader, self.adapter = ModelLoader(self.workers), PretendAdapter()
        self.loader.load("en")
        self.controller = Controller(self.settings, self.loader, self.workers, self.adapter)
        self.tray, self.bar = Tray(self.controller), self.controller.bar
        self.suggestions = self.controller.assistant.suggestions
        self.controller.start()
        self.settle()

    @property
    def text(self):
        return f"{self.adapter.field.before}|{self.adapter.field.after}"

    @property
    def messages(self):
        return " ".join(self.controller.host.notices.texts())

    def focus(self, text, program="mail", **more):
        before, after = text.split("|")
        field = Snapshot(None, program, program, program, before, after, caret=QRect(100, 100, 1, 20))
        self.adapter.field = self.adapter.windows[program] = replace(field, **more)
        self.adapter.changed.emit()
        self.settle()

    def type(self, text):
        for character in text:
            self.adapter.type_text(character)
            self.settle()

    def press(self, code, *, settle=True):
        assert Key(code) in self.adapter.claimed
        for is_down in (True, False):
            self.adapter.hot_key.emit(Key(code), is_down)
        if settle:
            self.settle()

    def take(self, word, **options):
        self.press(Qt.Key(Qt.Key.Key_F1 + self.suggestions.slots.index(word)), **options)

    def choose(self, name):
        self.tray.menu.aboutToShow.emit()
        next(
            action for action in self.tray.menu.actions() if name in action.text().replace("&", "")
        ).trigger()
        self.settle()

    def until(self, condition):
        self.qtbot.waitUntil(condition, timeout=30_000)

    def settle(self):
        def is_idle():
            is_busy = any(worker.pending for worker in self.workers.findChildren(Worker))
            return not is_busy and not self.suggestions.waiting

        for _ in range(3):
            QApplication.processEvents()
            if not is_idle():
                self.until(is_idle)

    def learnt(self):
        self.focus("|", "another")
        return {entry.word for entry in self.loader.predictor.my_words.entries()}


@pytest.fixture
def desk(qtbot, monkeypatch):
    monkeypatch.setenv("FOREWORD_SPEECH_ENGINE", "mock")
    desk = Desk(qtbot)
    yield desk
    apply_preset(desk.settings, PLAIN)
    desk.workers.close()
    desk.settings.sync()
    for owner in (desk.controller, desk.bar, desk.workers, desk.settings):
        owner.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
