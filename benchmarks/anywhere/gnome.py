"""A private GNOME on Wayland, with no screen. Its keys come through Mutter's remote desktop."""

from contextlib import suppress

from benchmarks.anywhere.desktop import Desktop, until
from editor.anywhere.linux.bus import FAULTS, Bus, Remote

_REMOTE = "org.gnome.Mutter.RemoteDesktop"


class Gnome(Desktop):
    def __init__(self) -> None:
        super().__init__(x_server=False)
        self.environment |= {
            "DBUS_SYSTEM_BUS_ADDRESS": self.new_bus("system"),
            "XDG_CURRENT_DESKTOP": "GNOME",
        }
        log = self.folder / "shell.log"
        with log.open("w") as file:
            self.start(
                "gnome-shell",
                "--headless",
                "--wayland",
                "--virtual-monitor",
                "1280x900",
                stderr=file,
                stdout=file,
            )
        until(lambda: "GNOME Shell started" in log.read_text())
        self.environment |= {
            "WAYLAND_DISPLAY": "wayland-0",
            "DISPLAY": log.read_text().partition("public X11 display ")[2].partition(",")[0],
            "XAUTHORITY": str(next(self.folder.glob(".mutter-Xwaylandauth*"))),
            "QT_QPA_PLATFORM": "wayland",
            "MOZ_ENABLE_WAYLAND": "1",
        }
        self._bus = Bus(self.environment["DBUS_SESSION_BUS_ADDRESS"], patience=30)
        path = self._bus.call(Remote(_REMOTE, "/org/gnome/Mutter/RemoteDesktop"), f"{_REMOTE}.CreateSession")
        self._session = Remote(_REMOTE, path)
        self._bus.call(self._session, f"{_REMOTE}.Session.Start")
        self.press(0xFFE1, 0xFF1B)  # Shift makes the keyboard, and Escape leaves the overview.

    def __exit__(self, *_: object) -> None:
        with suppress(*FAULTS):
            self._bus.close()
        super().__exit__()

    def press(self, *keysyms: int) -> None:
        for keysym in keysyms:
            for is_down in (True, False):
                self._bus.call(
                    self._session, f"{_REMOTE}.Session.NotifyKeyboardKeysym", "ub", keysym, is_down
                )

    def type(self, text: str) -> None:
        self.press(*map(ord, text))
