"""Work that the next key must wait for, such as opening a file or a large paste.

The window goes on painting and its timers run. Keys and clicks stay in the system's queue, so they
take effect afterwards and in order. Whatever else acts for the writer goes through `when_free`.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, QTimer

_SLICE_SECONDS = 0.008
_waits = 0


def is_waiting() -> bool:
    return _waits > 0


def when_free(owner: QObject, action: Callable[[], object]) -> None:
    """Runs an action from the event loop, once no such work is under way."""
    delay = round(1000 * _SLICE_SECONDS) if _waits else 0
    QTimer.singleShot(delay, owner, lambda: when_free(owner, action) if _waits else action())


def in_slices[T](steps: Iterable[T]) -> Iterator[T]:
    """For work on the UI thread, in short steps that each leave everything in order."""
    started = began = time.monotonic()
    for step in steps:
        if time.monotonic() - began > _SLICE_SECONDS:
            attend_to_window()
            began = time.monotonic()
        yield step
    if time.monotonic() - started > _SLICE_SECONDS:  # So that what follows starts with a slice of its own.
        attend_to_window()


def wait_for[T](future: futures.Future[T]) -> T:
    while not futures.wait([future], _SLICE_SECONDS).done:
        attend_to_window()
    return future.result()


def on_a_thread[T](job: Callable[[], T]) -> T:
    with futures.ThreadPoolExecutor(1) as thread:
        return wait_for(thread.submit(job))


def attend_to_window() -> None:
    """Between two parts of such work, each of which may take long."""
    global _waits
    _waits += 1
    try:
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    finally:
        _waits -= 1
