"""Small tools for making menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from editor.settings.store import Setting, Settings

Key = QKeySequence.StandardKey


def add(menu: QMenu, text: str, run: Callable[[], object], *keys: Key | str) -> QAction:
    action = menu.addAction(text)
    found = [QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)] for key in keys]
    # The same sequence twice would be ambiguous, and do nothing.
    # No key is marked "Backtab", which is Qt's name for Tab with Shift.
    names = dict.fromkeys(key.toString().replace("Backtab", "Tab") for group in found for key in group)
    action.setShortcuts(list(map(QKeySequence, names)))
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.triggered.connect(lambda: run())
    return action


def add_choice(menu: QMenu, text: str, run: Callable[[], object], *, chosen: bool) -> QAction:
    action = add(menu, text, run)
    action.setCheckable(True)
    action.setChecked(chosen)
    return action


def add_switch(menu: QMenu, text: str, settings: Settings, setting: Setting[bool]) -> None:
    action = add_choice(
        menu, text, lambda: settings.__setitem__(setting, not settings[setting]), chosen=False
    )
    settings.follow(lambda: action.setChecked(settings[setting]), setting)


def submenu(menu: QMenu, title: str, fill: Callable[[QMenu], None]) -> None:
    """Adds a submenu that is filled afresh each time it opens."""
    inner = QMenu(title, menu)
    menu.addMenu(inner)
    inner.aboutToShow.connect(inner.clear)
    inner.aboutToShow.connect(partial(fill, inner))


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def literal(text: str) -> str:
    """Keeps an ampersand from marking a menu's key."""
    return text.replace("&", "&&")


def quoted(text: str) -> str:
    return f"“{literal(text)}”"


def without_mnemonic(label: str) -> str:
    """A menu item's or a button's text, as it is shown."""
    return "&".join(part.replace("&", "") for part in label.partition("\t")[0].split("&&"))
