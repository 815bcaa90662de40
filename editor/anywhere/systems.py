"""Chooses the adapter for this desktop. Each one's libraries exist only on its own system."""

import os
import sys
from contextlib import suppress

from editor.anywhere.adapter import Adapter

if sys.platform == "win32":
    from editor.anywhere.windows.adapter import WindowsAdapter
elif sys.platform == "darwin":
    from editor.anywhere.macos.adapter import MacAdapter
else:
    from editor.anywhere.linux.x11 import X11Adapter


def make_adapter() -> Adapter:
    if sys.platform == "win32":
        return WindowsAdapter()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy skips only the branches of other systems)
        return MacAdapter()
    else:
        with suppress(OSError):
            if not os.environ.get("WAYLAND_DISPLAY"):
                return X11Adapter()
        return Adapter()
