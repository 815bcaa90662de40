"""Gives memory back after something large has been let go."""

import ctypes
import gc
import sys
import threading

from PySide6.QtCore import QObject, QTimer

_MS_TO_LET_GO = 200


def free_unused_models(owner: QObject) -> None:
    """A predictor's caches refer back to it, so only the collector frees it, and that seldom runs."""
    QTimer.singleShot(_MS_TO_LET_GO, owner, gc.collect)


def return_freed_memory() -> None:
    """glibc would keep all that the largest document ever took."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        threading.Thread(target=trim, args=[0], name="memory").start()
