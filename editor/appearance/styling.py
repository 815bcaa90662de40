"""Dresses the application in the chosen theme, or in the one that matches the system."""

from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from editor.appearance.options import MENU_SIZE, PAGE_TINT, THEME
from editor.appearance.themes import THEMES
from editor.settings.store import Settings
from predictor.paths import RESOURCES

_STYLE_SHEET = Template("""
QMenuBar { background: $frame; padding: 3px 6px; border: none; }
QMenuBar::item { padding: 4px 8px; border-radius: 5px; }
QMenuBar::item:selected { background: $accent; color: $on_accent; }
QMenuBar QToolButton { border: none; qproperty-icon: url("$icons/down.svg"); } /* Menus that do not fit. */
QMenu { background: $control; border: 1px solid $outline; padding: 5px; }
QMenu::item { padding: 5px 22px 5px 14px; border-radius: 4px; }
QMenu::item:selected { background: $accent; color: $on_accent; }
QMenu::separator { height: 1px; background: $rule; margin: 5px 8px; }
QTabWidget::pane { border: none; }
QTabBar::tab { color: $quiet; padding: 8px 14px; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $text; background: $page; border-bottom-color: $accent; }
QTabBar::tab:selected:focus { background: $tint; text-decoration: underline; }
QStatusBar { background: $frame; }
QStatusBar::item { border: none; }
QStatusBar QLabel { color: $quiet; padding: 0 10px 4px 10px; }
QPushButton, QLineEdit#field {
    background: $control; border: 1px solid $outline; border-radius: 6px; padding: 5px 12px;
}
QPushButton:hover, QToolButton:hover { background: $tint; }
QPushButton:focus, QLineEdit#field:focus { border: 2px solid $accent; padding: 4px 11px; }
QPushButton:default { background: $accent; color: $on_accent; border-color: $accent; }
QPushButton:default:focus { border-color: $text; }
QPushButton:disabled { background: $frame; color: $outline; border: 1px dashed $outline; }
QToolButton#close { color: $quiet; border: 1px solid transparent; border-radius: 5px; }
QToolButton#close:focus { border-color: $accent; }
QComboBox, QSpinBox, Form QLabel { min-height: 26px; }
QComboBox, Form QSpinBox {
    background: $control; border: 1px solid $outline; border-radius: 6px; padding: 1px 8px;
}
QComboBox:focus, Form QSpinBox:focus { border: 2px solid $accent; padding: 0 7px; }
QComboBox { combobox-popup: 0; }
QComboBox QAbstractItemView {
    background: $control; selection-background-color: $accent; selection-color: $on_accent;
}
QComboBox QAbstractItemView::item { padding: 6px 8px; }
QComboBox::drop-down { border: none; width: 32px; }
Form QSpinBox::up-button, Form QSpinBox::down-button {
    border: none; width: 32px; height: 28px; subcontrol-origin: border; subcontrol-position: right;
}
Form QSpinBox::down-button { right: 32px; }
QComboBox::down-arrow, Form QSpinBox::down-arrow { image: url("$icons/down.svg"); width: 11px; }
Form QSpinBox::up-arrow { image: url("$icons/up.svg"); width: 11px; }
QListWidget, QTableView, QDialog QPlainTextEdit {
    border: 1px solid $outline; border-radius: 6px; padding: 3px;
}
QListWidget::item, QFileDialog QAbstractItemView::item { padding: 4px; }
QHeaderView::section {
    background: $page; color: $quiet; padding: 4px; border: none; border-bottom: 1px solid $rule;
}
QFileDialog QToolButton { background: #d9dbde; border-radius: 5px; padding: 3px; } /* Its icons are black. */
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QCheckBox { spacing: 8px; }
QCheckBox::indicator {
    width: 16px; height: 16px; border: 1px solid $outline; border-radius: 4px; background: $control;
}
QCheckBox::indicator:checked { background: $accent; border-color: $accent; image: url("$icons/$tick"); }
QScrollBar { background: $page; border: none; }
QScrollBar:vertical { width: 14px; }
QScrollBar:horizontal { height: 14px; }
QScrollBar::handle { background: $outline; border-radius: 4px; margin: 3px; }
QScrollBar::handle:vertical { min-height: 40px; }
QScrollBar::handle:horizontal { min-width: 40px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QToolTip { color: $text; background: $control; border: 1px solid $outline; padding: 4px; }
Notice { background: $tint; border-bottom: 1px solid $rule; }
FindBar { border-bottom: 1px solid $rule; }
QLabel#heading, Form QLabel#heading { font-weight: bold; }
QLabel#note, Form QLabel#note { color: $quiet; min-height: 0; }
QPushButton:checked { background: $tint; border: 2px solid $accent; padding: 4px 11px; font-weight: bold; }
QPushButton:checked:focus { border-color: $text; }
QCheckBox:focus { text-decoration: underline; }
QToolButton#flat { border: 1px solid transparent; border-radius: 6px; padding: 4px; }
QToolButton#flat:checked { background: $tint; border-color: $accent; }
QToolButton#flat:focus { border-color: $text; }
Welcome { border-left: 1px solid $rule; border-bottom: 1px solid $rule; }
Welcome QLabel#title { font-size: 14pt; font-weight: bold; }
Welcome QPushButton { padding: 10px 4px; }
Welcome QPushButton:checked, Welcome QPushButton:focus { padding: 9px 3px; font-weight: normal; }
QPushButton#category { padding: 4px; font-weight: normal; }
Welcome QScrollBar, QDialog QScrollArea QScrollBar { background: $frame; }
QTextBrowser { border: none; }
""")
_LARGER_MENUS = Template("""
QMenuBar, QMenu, QTabBar, QToolTip, QDialog *, Notice *, FindBar *,
Toolbar *, Welcome *, QStatusBar, QStatusBar * { font-size: ${points}pt; }
QToolButton#close { font-size: 13pt; }
""")


class Styling(QObject):
    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        hints = self._hints = QApplication.styleHints()  # Kept, or PySide disowns the objects in it.
        hints.colorSchemeChanged.connect(self._apply)
        self._accessibility = hints.accessibility()
        self._accessibility.contrastPreferenceChanged.connect(self._apply)
        settings.follow(self._apply, THEME, PAGE_TINT, MENU_SIZE)

    def _system_theme(self) -> str:
        name = "dark" if self._hints.colorScheme() == Qt.ColorScheme.Dark else "light"
        if self._accessibility.contrastPreference() == Qt.ContrastPreference.HighContrast:
            return f"contrast-{name}"
        return name

    def _apply(self) -> None:
        name = self._settings[THEME] if self._settings[THEME] in THEMES else self._system_theme()
        theme = THEMES[name].tinted(self._settings[PAGE_TINT])
        tick = "tick-black.svg" if theme.dark else "tick-white.svg"
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.setPalette(theme.palette())
        sheet = _STYLE_SHEET.substitute(vars(theme), icons=(RESOURCES / "icons").as_posix(), tick=tick)
        if (size := self._settings[MENU_SIZE]) != MENU_SIZE.default:
            points = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).pointSizeF()
            sheet += _LARGER_MENUS.substitute(points=round(points * size / 100))
        app.setStyleSheet("")  # To replace a sheet, Qt restyles each widget once for each of its ancestors.
        app.setStyleSheet(sheet)
