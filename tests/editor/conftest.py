from functools import partial

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAccessibleAnnouncementEvent, QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QTabWidget

from benchmarks.window.stage import is_idle
from editor.assist.model_loader import ModelLoader
from editor.assist.suggestions.options import AUTOMATIC
from editor.background.worker import Workers
from editor.page.clipboard import hand_over_clipboard
from editor.settings.store import Settings
from editor.window.main import MainWindow


class Writer:
    """Uses a real window with the shipped model. In a text, `|` marks the caret."""

    def __init__(self, qtbot, paths=(), model="", newcomer=False):
        self.qtbot = qtbot
        self.settings, self.workers = Settings(), Workers()
        self.settings.is_new &= newcomer
        self.loader = ModelLoader(self.workers)
        self.window = MainWindow(self.settings, self.loader, self.workers)
        self.loader.load(model)
        self.window.start(paths)
        self.window.activateWindow()
        qtbot.waitUntil(lambda: not self.loader.loading and self.window.isActiveWindow())
        self.settle()
        self.window.suggestions.refresh()
        self.questions = []

    @property
    def page(self):
        return self.window.page

    @property
    def text(self):
        caret = self.page.caret()
        return f"{caret.before}|{caret.after}"

    def begin(self, text):
        before, after = text.split("|")
        self.page.lines.load((before + after).split("\n"))
        self.page.move_caret(len(before.encode("utf-16-le")) // 2)
        self.window.suggestions.refresh()

    def type(self, text):
        for character in text:
            self.rush(character)
            QApplication.processEvents()

    def rush(self, text):
        """Types keys that have queued up, so that nothing is painted or suggested between them."""
        for character in text:
            self.send(Qt.Key.Key_Return if character == "\n" else ord(character.upper()), text=character)

    def send(self, key, modifiers=Qt.KeyboardModifier.NoModifier, text="", scan_code=0):
        event = QKeyEvent(QEvent.Type.KeyPress, key, modifiers, scan_code, 0, 0, text)
        QApplication.sendEvent(self.window.focusWidget(), event)

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.window.focusWidget(), QKeySequence(key))
            self.window.files.saver.finish()
            QApplication.processEvents()

    def take(self, word):
        chip = self.window.chips.chips[self.window.chips.words().index(word)]
        self.qtbot.mouseClick(chip, Qt.MouseButton.LeftButton)

    def answer(self, name, *later):
        """Clicks a button of the next message box, and of those after it."""

        def click():
            if not (box := QApplication.activeModalWidget()):
                QTimer.singleShot(5, self.window, click)
                return
            assert isinstance(box, QMessageBox)
            self.questions.append(box.text() + box.informativeText())
            next(button for button in box.buttons() if button.text().replace("&", "") == name).click()
            QTimer.singleShot(0, self.window, self.window.activateWindow)
            if later:
                self.answer(*later)

        QTimer.singleShot(0, click)

    def settle(self):
        """Waits until the workers have nothing left to do, and the underlines are up to date."""
        self.qtbot.waitUntil(lambda: is_idle(self.window))
        QApplication.processEvents()

    def menu(self):
        """The context menu, once it has opened."""
        self.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
        return QApplication.activePopupWidget()

    def choose(self, name, menu=None):
        """Clicks the item that has `name` in it, in a menu or else in the context menu."""
        menu = menu or self.menu()
        menu.aboutToShow.emit()
        action = next(action for action in menu.actions() if name in action.text().replace("&", ""))
        menu.close()
        action.trigger()
        self.window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is not None)
        self.settle()

    def show_settings(self, page):
        self.window.show_settings()
        pages = self.window.settings_dialog.findChild(QTabWidget)
        pages.setCurrentIndex([pages.tabText(index) for index in range(pages.count())].index(page))
        return self.window.settings_dialog

    def right_click(self, widget, point=None):
        point = point or widget.rect().center()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
        QApplication.sendEvent(widget, event)

    def quit(self):
        self.window.stopping = True
        self.window.close()
        self.workers.close()
        self.settings.sync()

    def delete(self):
        self.quit()
        hand_over_clipboard()
        for owner in (self.window, self.workers, self.settings):
            owner.deleteLater()


@pytest.fixture
def qtbot(qtbot):
    """Waits longer than usual, so that a busy machine fails nothing."""
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=60_000)
    return qtbot


@pytest.fixture
def start(qtbot):
    writers = []

    def start_one(*paths, model="en", newcomer=False):
        writers.append(Writer(qtbot, paths, model, newcomer))
        return writers[-1]

    yield start_one
    for writer in writers:
        writer.delete()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # An access mode that was left on has set this for the whole application.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs, False)


@pytest.fixture
def writer(start):
    return start()


@pytest.fixture
def announced(monkeypatch):
    """What the announcer gives a screen reader."""
    texts = []

    def announcement(source, text):
        texts.append(text)
        return QAccessibleAnnouncementEvent(source, text)

    monkeypatch.setattr("editor.assist.access.announcer.QAccessibleAnnouncementEvent", announcement)
    return texts


@pytest.fixture
def as_typed(home):
    """Turns automatic capitals, spaces and full stops off. It must come before `writer`."""
    settings = Settings()
    for setting in AUTOMATIC.values():
        settings[setting] = False
    settings.sync()
