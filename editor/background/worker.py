"""A thread that runs jobs in order, and hands each result to the UI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from predictor.errors import ForewordError

T = TypeVar("T")
_Job = tuple[Future[Any], Callable[[Any], object] | None, Callable[[str], object]]


class Worker(QObject):
    failed = Signal(str)
    """A job without a `failed` of its own raised a `ForewordError`."""
    _finished = Signal(int)

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, name)
        # Callbacks stay here, so that no widget is ever freed on the other thread.
        self._jobs: dict[int, _Job] = {}
        self._submitted = 0
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(
        self,
        job: Callable[[], T],
        then: Callable[[T], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        if self._closed:
            return
        number = self._submitted = self._submitted + 1
        future = self._thread.submit(job)
        self._jobs[number] = (future, then, failed or self.failed.emit)
        future.add_done_callback(lambda _: self._finished.emit(number))

    def drop_waiting(self) -> None:
        """Cancels the jobs that have not begun."""
        for future, *_ in list(self._jobs.values()):
            future.cancel()

    def close(self) -> None:
        """Waits for the jobs, and delivers nothing more."""
        self._closed = True
        self._thread.shutdown()

    def _deliver(self, number: int) -> None:
        future, then, failed = self._jobs.pop(number)
        if self._closed or future.cancelled():
            return
        try:
            result = future.result()  # An unexpected exception surfaces here, and so is reported.
        except ForewordError as error:
            failed(str(error))
        else:
            if then:
                then(result)
