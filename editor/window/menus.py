"""The menus. Standard keys come from Qt, so that each platform gets its own."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QMessageBox

from editor.anywhere.commands import AnywhereCommands
from editor.appearance.options import TOOLBAR, WORD_WRAP, ZOOM
from editor.documents.session import RECENT_FILES
from editor.files.encodings import ENCODINGS
from editor.page.text_view import zoom
from editor.page.typing_area import TypingArea
from editor.widgets.menus import Key, add, add_choice, add_switch, literal, submenu
from editor.window.file_names import forget_closed_files
from editor.window.frame import Frame
from predictor.translation import tr

_ABOUT = tr(
    "Foreword is an editor that predicts your next word.\nNothing that you type leaves this computer."
)


def fill_menus(window: Frame) -> None:
    """The assistant and the choice of model fill the others."""
    _file(window.file_menu, window)
    _edit(window.edit_menu, window)
    for group in window.formatting.groups:
        window.format_menu.addSeparator()
        window.format_menu.addActions(group)
    _view(window.view_menu, window)
    _help(window.help_menu, window)
    _toolbar(window)


def _toolbar(window: Frame) -> None:
    check, copy = (
        QAction(tr("Check the Spelling"), window),
        QAction(tr("Copy the Selection, or the Whole Text"), window),
    )
    check.triggered.connect(lambda: window.assistant.spelling.check())
    copy.triggered.connect(window.copy_selection_or_all)
    commands = {
        "speak": (tr("Speak"), window.assistant.speech.read_aloud),
        "check": (tr("Check"), check),
        "copy": (tr("Copy"), copy),
    }
    actions = window.formatting
    formatting = [
        {"bold": actions.bold, "italic": actions.italic, "underline": actions.underline},
        {f"heading-{level}": action for level, action in enumerate(actions.headings, start=1)},
        {"bullets": actions.bullets, "numbers": actions.numbers},
    ]
    window.toolbar.fill(formatting, commands)


def _file(menu: QMenu, window: Frame) -> None:
    files, tabs = window.files, window.tabs
    add(menu, tr("&New"), tabs.new, Key.New, Key.AddTab)
    menu.addAction(window.formatting.new_word_document)
    add(menu, tr("&Open…"), files.choose_and_open, Key.Open)
    submenu(menu, tr("Open &Recent"), partial(_recent, window))
    submenu(menu, tr("Reopen with &Encoding"), partial(_encodings, window))
    menu.addSeparator()
    add(menu, tr("&Save"), lambda: files.saver.save(tabs.current), Key.Save)
    add(menu, tr("Save &As…"), lambda: files.saver.save_as(tabs.current), Key.SaveAs, "Ctrl+Shift+S")
    menu.addSeparator()
    add(menu, tr("Export as P&DF…"), lambda: window.printing.choose_and_export(tabs.current))
    add(menu, tr("&Print…"), lambda: window.printing.choose_and_print(tabs.current), Key.Print)
    menu.addSeparator()
    add(menu, tr("&Close Tab"), lambda: files.close(tabs.current), "Ctrl+W", Key.Close)
    leave = tr("E&xit") if sys.platform == "win32" else tr("&Quit")
    add(menu, leave, window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _recent(window: Frame, menu: QMenu) -> None:
    names = window.settings.latest(RECENT_FILES)
    for name in names:
        add(menu, literal(name), partial(window.files.open, Path(name)))
    menu.addSeparator()
    add(menu, tr("&Clear List"), partial(forget_closed_files, window.settings))


def _encodings(window: Frame, menu: QMenu) -> None:
    document = window.tabs.current
    for encoding, name in ENCODINGS.items():
        reopen = partial(window.files.reopen, document, encoding)
        action = add_choice(menu, name, reopen, chosen=encoding == document.format.encoding)
        action.setEnabled(document.path is not None and document.has_encoding)


def _edit(menu: QMenu, window: Frame) -> None:
    def focused() -> QLineEdit | TypingArea:
        focus = window.focusWidget()
        return focus if isinstance(focus, QLineEdit) else window.page

    undo = add(menu, tr("&Undo"), lambda: window.page.undo(), Key.Undo)
    redo = add(menu, tr("&Redo"), lambda: window.page.redo(), Key.Redo, "Ctrl+Y")
    menu.addSeparator()
    cut = add(menu, tr("Cu&t"), lambda: focused().cut(), Key.Cut)
    copy = add(menu, tr("&Copy"), lambda: focused().copy(), Key.Copy)
    add(menu, tr("Copy Whole Te&xt"), window.copy_whole_text, "Ctrl+Shift+C", "F12")
    paste = add(menu, tr("&Paste"), lambda: focused().paste(), Key.Paste)
    select_all = add(menu, tr("Select &All"), lambda: focused().selectAll(), Key.SelectAll)
    menu.addSeparator()
    add(menu, tr("&Find…"), lambda: window.find_bar.open(), Key.Find)
    add(menu, tr("Find &Next"), lambda: window.find_bar.find_next(), Key.FindNext)
    add(menu, tr("Find Pre&vious"), lambda: window.find_bar.find_previous(), Key.FindPrevious)
    replace_key = "Ctrl+Alt+F" if sys.platform == "darwin" else "Ctrl+H"
    add(menu, tr("Rep&lace…"), lambda: window.find_bar.open(replacing=True), replace_key)
    menu.addSeparator()
    AnywhereCommands(window.host, menu)
    menu.addSeparator()
    add(menu, tr("&Settings…"), window.show_settings, "Ctrl+,").setMenuRole(QAction.MenuRole.PreferencesRole)

    def enable(*, open_now: bool) -> None:
        document, field = window.page.document(), focused()
        selected = (
            field.hasSelectedText() if isinstance(field, QLineEdit) else field.textCursor().hasSelection()
        )
        usable = {
            undo: document.isUndoAvailable(),
            redo: document.isRedoAvailable(),
            cut: selected,
            copy: selected,
        }
        for action, can in usable.items():
            action.setEnabled(can or not open_now)  # A disabled item's key would be dead too.

    def add_to_context_menu(context: QMenu) -> None:
        for group in ([undo, redo], [cut, copy, paste, select_all]):
            context.addSeparator()
            context.addActions(group)
        enable(open_now=True)
        context.aboutToHide.connect(menu.aboutToHide)

    menu.aboutToShow.connect(partial(enable, open_now=True))
    menu.aboutToHide.connect(partial(enable, open_now=False))
    window.host.edit_commands_requested.connect(add_to_context_menu)


def _view(menu: QMenu, window: Frame) -> None:
    settings = window.settings
    add(menu, tr("Zoom &In"), partial(zoom, settings, 1), Key.ZoomIn, "Ctrl+=")
    add(menu, tr("Zoom &Out"), partial(zoom, settings, -1), Key.ZoomOut)
    add(menu, tr("&Actual Size"), partial(settings.__setitem__, ZOOM, ZOOM.default), "Ctrl+0")
    add_switch(menu, tr("&Word Wrap"), settings, WORD_WRAP)
    add_switch(menu, tr("&Toolbar"), settings, TOOLBAR)
    # Neither dwell nor a switch can reach the title bar's button.
    fill = add_choice(menu, tr("&Fill the Screen"), partial(_toggle_maximised, window), chosen=False)
    menu.aboutToShow.connect(lambda: fill.setChecked(window.isMaximized()))
    menu.addSeparator()
    add(menu, tr("&Next Tab"), partial(window.tabs.step, 1), Key.NextChild, "Ctrl+PgDown")
    add(menu, tr("&Previous Tab"), partial(window.tabs.step, -1), Key.PreviousChild, "Ctrl+PgUp")
    add(menu, tr("Switch Between Text and &Chips"), window.switch_focus, "F6", "Shift+F6")


def _toggle_maximised(window: Frame) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowMaximized)


def _help(menu: QMenu, window: Frame) -> None:
    add(menu, tr("&Welcome"), window.welcome_requested.emit)
    add(menu, tr("&Manual"), lambda: window.help_dialog.open_at(keys=False))
    add(menu, tr("&Keys"), lambda: window.help_dialog.open_at(keys=True), "Ctrl+/")
    menu.addSeparator()
    about = add(menu, tr("&About Foreword"), partial(_about, window))
    about.setMenuRole(QAction.MenuRole.AboutRole)


def _about(window: Frame) -> None:
    QMessageBox.about(window, tr("About Foreword"), _ABOUT)
