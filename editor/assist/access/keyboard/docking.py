"""Docks a keyboard in the host, and in any dialog that has a text field, and carries out their keys."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMenu, QWidget

from editor.assist.access.keyboard.board import Board
from editor.assist.access.keyboard.chances import key_chances
from editor.assist.access.keyboard.presses import MOVES, key_events, starts_sentence
from editor.assist.access.modes import Access, Mode
from editor.assist.access.options import KEY_ORDER, KEYBOARD, KEYBOARD_HEIGHT, SCANNING
from editor.assist.access.pointing.controls import is_text_field
from editor.assist.commands import Command
from editor.background.waiting import when_free
from editor.settings.store import Setting
from predictor.translation import tr

_DIALOG_ROW_HEIGHT = 46
_DIALOG_WIDTH = 760
_FOR_OTHER_MODES = (
    Command.PAUSE,
    Command.PLACE_CARET,
    Command.READ_ALOUD,
    Command.SAY_SENTENCE,
    Command.PHRASES,
)


class KeyboardDock(Mode):
    switched_by = (KEYBOARD, SCANNING)

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self.board = Board(self.settings, self.host.target.language.code)
        self.board.pressed.connect(self._press_in_window)
        self._menus = QMenu(self.board)
        self._menus.setAccessibleName(tr("Menus"))
        self._dock()
        # The typed letter is painted first.
        self._pending = QTimer(self, singleShot=True, interval=15)
        self._pending.timeout.connect(self._follow_text)
        self._pending.start()
        self.suggestions.offered.connect(self._follow_soon)
        self.settings.changed.connect(self._setting_changed)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        self._follow_focus()

    def stop(self) -> None:
        self.host.dock_requested.emit(self.board, 0)
        self.board.deleteLater()
        for dock in self.host.window.findChildren(_DialogDock):
            dock.remove()

    def _setting_changed(self, setting: Setting[Any]) -> None:
        if setting is KEYBOARD_HEIGHT:
            self._dock()

    def _dock(self) -> None:
        self.host.dock_requested.emit(self.board, self.settings[KEYBOARD_HEIGHT] / 100)

    def _follow_soon(self) -> None:
        self._pending.start()

    def _follow_text(self) -> None:
        target, predictor = self.host.target, self.host.loader.predictor
        caret = target.caret()
        in_text = self._other_field() is None and not target.secret
        # Discounting the chips takes a dozen queries, which pay only where the letters move.
        chips = self.suggestions.slots if self.settings[KEY_ORDER] == "likelihood" else []
        chances = key_chances(predictor, caret, chips) if predictor and in_text else {}
        shifted = in_text and starts_sentence(caret.before, target.language)
        self.board.follow(target.language.code, chances, shifted=shifted)

    def _follow_focus(self) -> None:
        self._follow_soon()
        focus = QApplication.focusWidget()
        dialog = focus.window() if focus else None
        if isinstance(dialog, QDialog) and not dialog.findChild(_DialogDock) and _fields(dialog):
            board = Board(self.settings, self.host.target.language.code, in_dialog=True)
            # The partial also keeps the dialog's wrapper alive, without which PySide invalidates its fields.
            board.pressed.connect(partial(self._press_in_dialog, dialog, board))
            _DialogDock(dialog, board)

    def _other_field(self) -> QWidget | None:
        """A field of the host's, such as a search box, that has the focus in place of the target."""
        focus = self.host.window.focusWidget()
        return focus if focus and is_text_field(focus) and focus is not self.host.target.widget else None

    def _press_in_window(self, key: str) -> None:
        match key:
            case Command.SAVE | Command.COPY_ALL:
                self.host.commanded.emit(key)
            case Command.MENUS:
                self._open_menus()
            case Command.WORD_MENU:
                target = self.host.target
                target.menu_requested.emit(target.position, target.rect_at(target.position).bottomLeft())
            case _:
                self._press(self.board, self._other_field(), key)

    def _press_in_dialog(self, dialog: QDialog, board: Board, key: str) -> None:
        field = dialog.focusWidget()
        if not field or not is_text_field(field):
            field = next(iter(_fields(dialog)), dialog)
        self._press(board, field, key)

    def _press(self, board: Board, field: QWidget | None, key: str) -> None:
        """With no `field`, the key goes to the target."""
        if key in _FOR_OTHER_MODES:
            self.access.asked.emit(key)
            return
        if isinstance(field, QLineEdit) and field.completer():
            field.setCompleter(None)  # type: ignore[arg-type]  # Its list would cover the keys.
        target = self.host.target
        if field:
            field.setFocus()
        else:
            target.take_focus()
        for event in key_events(key, selecting=Command.SELECT in board.lit):
            if field:
                QApplication.postEvent(field, event)
            else:  # Later, since the key may start a long edit, and the keyboard is still in its click.
                when_free(target, partial(target.send_key, event))
        if key not in MOVES:
            board.light(Command.SELECT, False)

    def _open_menus(self) -> None:
        """A copy of the menu bar, which on macOS is not in the window."""
        self._menus.clear()
        self._menus.addActions(self.host.menu_bar.actions())
        self._menus.popup(self.host.window.mapToGlobal(QPoint(40, 70)))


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
