"""Hands freed memory back to the system. glibc would keep all that the largest document ever took."""

import sys
import threading


def return_freed_memory() -> None:
    if sys.platform == "linux":
        threading.Thread(target=_trim, name="memory").start()


def _trim() -> None:
    import ctypes  # Not needed to start.

    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
