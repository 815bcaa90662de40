"""The editor's own commands for other programs. The rest loads only once they are used."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from editor.anywhere.options import ANYWHERE
from editor.assist.host import Host
from editor.widgets.menus import add, add_switch
from predictor.translation import tr


class AnywhereCommands(QObject):
    """Adds the switch and Send to the Last Window to a menu."""

    send_requested = Signal(str)

    def __init__(self, host: Host, menu: QMenu) -> None:
        super().__init__(host)
        self._host = host
        add_switch(menu, tr("Suggest in &Other Programs"), host.settings, ANYWHERE)
        add(menu, tr("Send to the Last &Window"), self._send, "Ctrl+Shift+Return")

    def _send(self) -> None:
        host, target = self._host, self._host.target
        host.notices.withdraw(self)
        if not host.settings[ANYWHERE]:
            text = tr("To send text, turn on suggestions in other programs, and click where it should go.")
            host.notices.post(text, {tr("Turn On"): self._turn_on}, about=self)
            return
        start, end = target.selection if target.has_selection else (0, target.size)
        self.send_requested.emit(target.text_between(start, end))

    def _turn_on(self) -> None:
        self._host.notices.withdraw(self)
        self._host.settings[ANYWHERE] = True
