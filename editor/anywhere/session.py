"""What kind of Linux desktop this is, known before any window is made."""

import os


def is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY"))


def is_gnome_on_wayland() -> bool:
    return is_wayland() and "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
