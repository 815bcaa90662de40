"""Gives memory back after something large has been let go, and keeps the collector's pauses short."""

import ctypes
import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer

_MS_TO_LET_GO = 200


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes a great many objects. Walking them all would hold up every thread."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def free_unused_models(owner: QObject) -> None:
    """A predictor's caches refer back to it, so only the collector frees it, and that seldom runs."""
    QTimer.singleShot(_MS_TO_LET_GO, owner, gc.collect)


def return_freed_memory() -> None:
    """glibc would keep all that the largest document ever took."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        threading.Thread(target=trim, args=[0], name="memory").start()
