"""Chooses the adapter for this desktop. Each one's libraries exist only on its own system."""

import sys
from contextlib import suppress

from editor.anywhere.adapter import Adapter

if sys.platform == "win32":
    from editor.anywhere.windows.adapter import WindowsAdapter
elif sys.platform == "darwin":
    from editor.anywhere.macos.adapter import MacAdapter
else:
    from editor.anywhere.linux.gnome import GnomeAdapter
    from editor.anywhere.linux.x11 import X11Adapter
    from editor.anywhere.session import is_gnome_on_wayland, is_wayland


def make_adapter() -> Adapter:
    if sys.platform == "win32":
        return WindowsAdapter()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy skips only the branches of other systems)
        return MacAdapter()
    else:
        with suppress(OSError):
            if not is_wayland():
                return X11Adapter()
        return GnomeAdapter() if is_gnome_on_wayland() else Adapter()
