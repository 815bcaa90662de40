import gc
import re
import time
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.window.clock import wait
from editor.appearance.styling import Styling
from editor.assist.access import options
from editor.assist.access.pointing.controls import controls_of
from editor.assist.access.pointing.dwell import Dwell
from editor.assist.access.pointing.scanner import Scanner
from editor.assist.access.presets import PLAIN, apply_preset
from editor.widgets import choosers


def pause(milliseconds=8):
    wait(milliseconds / 1000)
    # On a busy machine the time is up after one turn of the loop, and a chosen key takes more than one.
    for _ in range(3):
        QApplication.processEvents()


class User:
    """Has one kind of input. `choose` picks the first thing of that name in the front window."""

    def __init__(self, writer):
        self.writer, self.window, self.settings = writer, writer.window, writer.settings

    def settle(self):
        """Waits for what follows a choice within a blink, such as new capitals or a new scan."""
        pause()
        while any(
            timer.isActive() and timer.isSingleShot() and timer.interval() < 100
            for timer in self.window.assistant.access.findChildren(QTimer)
        ):
            pause()
        self.window.files.saver.finish()

    def write(self, text):
        """Takes the longest chip that is right, and otherwise types a letter."""
        while (written := self.writer.page.lines.text()) != text:
            if written == text + " " and text.endswith("."):  # The mark has kept a chip's space.
                return
            start = written.rfind(" ") + 1
            chips = filter(None, self.window.chips.words())
            right = [chip for chip in chips if re.match(re.escape(chip) + r"\b", text[start:])]
            if not text.startswith(written):  # A mark takes the place of a chip's space.
                assert text.startswith(written[:-1])
                self.key(text[len(written) - 1])
            elif right:
                self.choose(max(right, key=len))
            else:
                self.key(text[len(written)])
            assert self.writer.page.lines.text() != written

    def key(self, character):
        self.choose({" ": "Space", ".": "Full stop", ",": "Comma"}.get(character, character))

    def in_dialog(self, opener, *names):
        """Chooses `opener`, and then the names inside the dialog that it opens, which blocks this call."""
        faults = []

        def go_on():
            try:
                self.writer.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
                pause(150)
                gc.collect()  # It may run at any time, and nothing in Python made this dialog.
                for name in names:
                    self.choose(name)
            except Exception as fault:
                faults.append(fault)
            if dialog := QApplication.activeModalWidget():
                faults.append(AssertionError("The dialog is still open."))
                dialog.close()

        watch = QTimer(interval=20)
        watch.timeout.connect(lambda: QApplication.activeModalWidget() and (watch.stop(), go_on()))
        watch.start()
        self.choose(opener)
        watch.stop()
        if faults:
            raise faults[0]
        self.window.activateWindow()
        self.writer.qtbot.waitUntil(self.window.isActiveWindow)


class PointerUser(User):
    """Moves the real pointer, but keeps the time itself."""

    def __init__(self, writer):
        super().__init__(writer)
        apply_preset(self.settings, "pointer_only")
        self.dwell = self.window.assistant.access.running[Dwell]
        self.dwell.timer.stop()
        self.rest(self.on_page(), 300)

    def on_page(self):
        return self.writer.page.mapToGlobal(self.writer.page.rect().center())

    def find(self, name, window=None):
        window = window or self.writer.window.host.front_window()
        targets = (
            target for widget in [window, *window.findChildren(QWidget)] for target in controls_of(widget)
        )
        return (
            next(target for target in targets if target.name == name and target.widget.window() is window)
            .on_screen()
            .center()
        )

    def rest(self, point, milliseconds):
        QCursor.setPos(point)
        for _ in range(milliseconds // 50):
            self.dwell.advance(point, 50)
        self.settle()

    def choose(self, name):
        self.rest(QPoint(-50, -50), 300)
        self.rest(self.find(name), self.settings[options.DWELL_TIME] + 100)


class SwitchUser(User):
    def __init__(self, writer, preset):
        super().__init__(writer)
        apply_preset(self.settings, preset)
        self.settings[options.SWITCH_REST] = 0
        self.scanner = self.window.assistant.access.running[Scanner]
        self.presses = 0
        writer.qtbot.waitUntil(lambda: bool(self.scanner.highlighted))
        self.settle()

    def names(self):
        return [target.name for target in self.scanner.highlighted]

    def press(self, switch):
        self.presses += 1
        time.sleep(0.005)  # A press at the very moment of a release is a held key's repeat.
        QTest.keyClick(self.writer.window.host.front_window().windowHandle(), Qt.Key(self.settings[switch]))

    def step(self):
        if self.settings[options.SCANNING] == "stepped":
            self.press(options.STEP_KEY)
        else:
            with self.writer.qtbot.waitSignal(self.window.assistant.access.scanned):
                pass

    def choose(self, name):
        for _ in range(80):
            names = self.names()
            if name not in names:
                self.step()
                continue
            self.press(options.SELECT_KEY)
            if names == [name]:
                self.settle()
                return
        raise AssertionError(f"The scan never reached {name}.")


@pytest.fixture
def writer(writer, monkeypatch):
    monkeypatch.setenv("FOREWORD_SPEECH_ENGINE", "mock")
    writer.window.notices.dismiss_newest()
    yield writer
    apply_preset(writer.settings, PLAIN)


@pytest.fixture
def styled(writer, qapp):
    """The writer, with the application's style sheet."""
    palette, styling = qapp.palette(), Styling(writer.settings, writer.window)
    yield writer
    apply_preset(writer.settings, PLAIN)
    styling.deleteLater()
    qapp.setStyleSheet("")
    qapp.setPalette(palette)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where the Save As dialog starts."""
    (path := tmp_path / "letters").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(path))
    monkeypatch.setattr(choosers, "QStandardPaths", Mock(writableLocation=lambda _: str(path / "Documents")))
    return path


@pytest.fixture
def pointer(writer):
    return PointerUser(writer)


@pytest.fixture
def switches(writer):
    return lambda preset="two_switches": SwitchUser(writer, preset)
