"""Docks a keyboard under the chips, and in any dialog that has a text field, and carries out their keys."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMenu, QWidget

from editor.access.keyboard.board import Board
from editor.access.keyboard.chances import key_chances
from editor.access.keyboard.presses import MOVES, press, starts_sentence
from editor.access.modes import Access, Mode
from editor.access.options import KEY_ORDER, KEYBOARD_HEIGHT
from editor.access.pointing.targets import is_text_field
from editor.settings.store import Setting

_DIALOG_ROW_HEIGHT = 46
_DIALOG_WIDTH = 760


class Keyboards(Mode):
    def __init__(self, access: Access) -> None:
        super().__init__(access)
        window = self.window
        self._surface = window.surface
        self.board = Board(self.settings, window.page.language.code)
        self.board.pressed.connect(self._press_in_window)
        self._menus = QMenu(self.board)
        self._menus.setAccessibleName("Menus")
        self._commands: dict[str, Callable[[], object]] = {
            "Save": lambda: window.files.saver.save(window.tabs.current),
            "Copy All": window.copy_whole_text,
            "Menus": self._open_menus,
            "Word Menu": self._open_word_menu,
        }
        self._dock()
        # The typed letter is painted first.
        self._pending = QTimer(self, singleShot=True, interval=15)
        self._pending.timeout.connect(self._follow_text)
        self._pending.start()
        window.suggestions.offered.connect(self._follow_soon)
        self.settings.changed.connect(self._setting_changed)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        self._follow_focus()

    def stop(self) -> None:
        self._surface.dock(self.board, 0)
        self.board.deleteLater()
        for dock in self.window.findChildren(_DialogDock):
            dock.remove()

    def _setting_changed(self, setting: Setting[Any]) -> None:
        if setting is KEYBOARD_HEIGHT:
            self._dock()

    def _dock(self) -> None:
        self._surface.dock(self.board, self.settings[KEYBOARD_HEIGHT] / 100)

    def _follow_soon(self) -> None:
        self._pending.start()

    def _follow_text(self) -> None:
        page, predictor = self.window.page, self.window.engine.predictor
        caret = page.caret()
        elsewhere = self._typed_in() is not page
        # Discounting the chips takes a dozen queries, which pay only where the letters move.
        chips = self.window.chips.words() if self.settings[KEY_ORDER] == "likelihood" else []
        chances = key_chances(predictor, caret, chips) if predictor and not elsewhere else {}
        shifted = not elsewhere and starts_sentence(caret.before, page.language)
        self.board.follow(page.language.code, chances, shifted=shifted)

    def _follow_focus(self) -> None:
        self._follow_soon()
        focus = QApplication.focusWidget()
        dialog = focus.window() if focus else None
        if isinstance(dialog, QDialog) and not dialog.findChild(_DialogDock) and _fields(dialog):
            board = Board(self.settings, self.window.page.language.code, in_dialog=True)
            # This also holds on to a dialog that Qt made. Were it forgotten, PySide would disown its fields.
            board.pressed.connect(partial(self._press_in_dialog, dialog, board))
            _DialogDock(dialog, board)

    def _typed_in(self) -> QWidget:
        focus = self.window.focusWidget()
        return focus if focus and is_text_field(focus) else self.window.page

    def _press_in_window(self, key: str) -> None:
        if key in self._commands:
            self._commands[key]()
        else:
            self._press(self.board, self._typed_in(), key)

    def _press_in_dialog(self, dialog: QDialog, board: Board, key: str) -> None:
        field = dialog.focusWidget()
        if not field or not is_text_field(field):
            field = next(iter(_fields(dialog)), dialog)
        self._press(board, field, key)

    def _press(self, board: Board, field: QWidget, key: str) -> None:
        if key in ("Pause", "Place Caret", "Read Aloud"):
            self.access.asked.emit(key)
            if key == "Read Aloud" and "speech" not in self.access.running:
                self.window.notices.post("To hear the text, turn on speech in Settings, under Access.")
            return
        field.setFocus()
        if isinstance(field, QLineEdit) and field.completer():
            field.setCompleter(None)  # type: ignore[arg-type]  # Its list would cover the keys.
        press(field, key, selecting="Select" in board.lit)
        if key not in MOVES:
            board.light("Select", False)

    def _open_menus(self) -> None:
        """A copy of the menu bar, which on macOS is not in the window."""
        self._menus.clear()
        self._menus.addActions(self.window.menuBar().actions())
        self._menus.popup(self.window.tabs.mapToGlobal(QPoint(40, 40)))

    def _open_word_menu(self) -> None:
        page = self.window.page
        point = page.cursorRect().center()
        event = QContextMenuEvent(
            QContextMenuEvent.Reason.Keyboard, point, page.viewport().mapToGlobal(point)
        )
        QApplication.postEvent(page, event)


class _DialogDock(QObject):
    """Keeps a keyboard in a dialog's bottom margin, whatever its layout."""

    def __init__(self, dialog: QDialog, board: Board) -> None:
        super().__init__(dialog)
        self._dialog, self._board = dialog, board
        screen = dialog.screen().availableGeometry()
        self._height = min(_DIALOG_ROW_HEIGHT * len(board.rows), screen.height() // 3)
        board.setParent(dialog)
        size = dialog.size()
        dialog.setContentsMargins(0, 0, 0, self._height)
        dialog.installEventFilter(self)
        width = min(max(size.width(), _DIALOG_WIDTH), screen.width())
        dialog.resize(width, min(size.height() + self._height, screen.height() - 40))
        dialog.move(screen.center() - dialog.frameGeometry().center() + dialog.pos())
        self._place()
        board.show()

    def remove(self) -> None:
        self._dialog.setContentsMargins(0, 0, 0, 0)
        self._board.deleteLater()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        dialog = self._dialog
        self._board.setGeometry(0, dialog.height() - self._height, dialog.width(), self._height)


def _fields(dialog: QWidget) -> list[QWidget]:
    return [widget for widget in dialog.findChildren(QWidget) if is_text_field(widget) and widget.isVisible()]
