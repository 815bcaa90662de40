"""The icon in the tray or menu bar, and the menu that it shares with the bar."""

from functools import partial
from textwrap import wrap

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from editor.anywhere.controller import Controller
from editor.anywhere.keys import PAUSE, command_key_name
from editor.anywhere.options import ANYWHERE, BAR_PLACE, LEARN_ANYWHERE, TURNED_OFF
from editor.anywhere.snapshot import Obstacle
from editor.assist.access.options import KEYBOARD
from editor.background.programs import command
from editor.widgets.menus import add, add_choice, add_switch, literal
from predictor.translation import os_reason, tr

_STATUS_WIDTH = 48
_STATUS_LINES = 6


class Tray(QObject):
    editor_requested = Signal()
    quit_requested = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.controller, self._settings = controller, controller.settings
        host, settings = controller.host, controller.settings
        self.menu = menu = QMenu("&Foreword", host.window)
        self._status = [menu.addAction("") for _ in range(_STATUS_LINES)]
        menu.addSeparator()
        self._pause = add_choice(menu, "", controller.toggle_pause, chosen=False)
        self._here = add(menu, "", lambda: self._toggle_program(controller.follower.last.program))
        self._turned_off = menu.addMenu(tr("Turn &Back On In"))
        self._follow = add(
            menu, tr("Let the Bar &Follow the Caret"), partial(settings.__setitem__, BAR_PLACE, [])
        )
        add_switch(menu, tr("On-Screen &Keyboard"), settings, KEYBOARD)
        add_switch(menu, tr("Learn What I &Type in Other Programs"), settings, LEARN_ANYWHERE)
        self._login = add_choice(menu, tr("Start When I Log &In"), self._toggle_login, chosen=False)
        menu.addSeparator()
        menu.addMenu(host.learning_menu)
        menu.addMenu(host.speech_menu)
        add(menu, tr("Open the &Editor"), self.editor_requested.emit)
        menu.addSeparator()
        add(menu, tr("Turn &Off in All Other Programs"), partial(settings.__setitem__, ANYWHERE, False))
        add(menu, tr("&Quit Foreword"), self.quit_requested.emit)
        host.menu_bar.insertMenu(host.learning_menu.menuAction(), menu)

        self.icon = QSystemTrayIcon(QApplication.windowIcon(), self)
        self.icon.setContextMenu(menu)
        self._shown: tuple[object, ...] = ()
        button = controller.bar.menu_button
        button.clicked.connect(lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))
        menu.aboutToShow.connect(self._fill)
        controller.state_changed.connect(self._follow_state)

    def greet(self) -> None:
        """With no tray, nothing else would show that it has started."""
        if not self.icon.isVisible() and not self.controller.host.notices.texts():
            self.controller.tell(tr("Foreword now suggests in other programs. Click in a text field."))

    def _follow_state(self) -> None:
        """Some desktops draw the menu themselves, and never say that it is about to show."""
        controller = self.controller
        state = (
            controller.on,
            controller.status(),
            controller.follower.last.program,
            self._settings[BAR_PLACE],
        )
        if state != self._shown:
            self._shown = state
            self.icon.setToolTip(controller.status())
            self.icon.setVisible(controller.on and QSystemTrayIcon.isSystemTrayAvailable())
            self._fill()

    def _fill(self) -> None:
        controller, turned_off = self.controller, self._settings[TURNED_OFF]
        lines = wrap(controller.status(), _STATUS_WIDTH, max_lines=_STATUS_LINES, placeholder="…")
        for number, action in enumerate(self._status):
            action.setEnabled(False)
            action.setVisible(number < len(lines))
            action.setText(literal("".join(lines[number : number + 1])))
        self._pause.setText(tr("&Pause") + "\t" + command_key_name(PAUSE, self._settings))
        self._pause.setChecked(controller.paused)
        last = controller.follower.last
        self._here.setText(tr("Turn Off in {program}", program=literal(last.program)))
        is_off = last.program in turned_off or last.obstacle is Obstacle.PASSWORD_MANAGER
        self._here.setVisible(bool(last.program) and not is_off)
        self._turned_off.clear()
        for program in map(str, turned_off):
            add(self._turned_off, literal(program), partial(self._toggle_program, program))
        self._turned_off.menuAction().setVisible(bool(turned_off))
        self._follow.setVisible(bool(self._settings[BAR_PLACE]))
        self._login.setChecked(controller.adapter.starts_at_login())

    def _toggle_program(self, program: str) -> None:
        self._settings[TURNED_OFF] = sorted({*map(str, self._settings[TURNED_OFF])} ^ {program})

    def _toggle_login(self) -> None:
        self.set_start_at_login(not self.controller.adapter.starts_at_login())

    def set_start_at_login(self, on: bool) -> None:
        try:
            self.controller.adapter.set_start_at_login([*command("foreword"), "--anywhere"] if on else None)
        except OSError as error:
            self.controller.tell(
                tr("Starting at log-in could not be changed: {cause}", cause=os_reason(error))
            )
