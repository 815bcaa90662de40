"""A thread that runs jobs in order, and hands each result to the UI thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from editor.background.waiting import is_waiting, wait_for, when_free
from predictor.errors import ForewordError

Job = tuple[Future[Any], Callable[[Any], object] | None, Callable[[str], object]]


class Workers(QObject):
    """The parent of every `Worker`, which stops them all when the program ends."""

    closing = Signal()
    """The last moment to give a worker a job, and the time to stop other processes."""

    def close(self) -> None:
        self.closing.emit()
        for worker in self.findChildren(Worker):
            worker.close()


class Worker(QObject):
    failed = Signal(str)
    """A job without a `failed` of its own raised a `ForewordError`."""
    _finished = Signal()

    def __init__(self, name: str, parent: Workers) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, name)
        self.pending: deque[Job] = deque()
        """Undelivered jobs. Callbacks stay here, so that no widget is ever freed on the other thread."""
        self._closed = False
        self._finished.connect(self._deliver_when_free, Qt.ConnectionType.QueuedConnection)

    def submit[T](
        self,
        job: Callable[[], T],
        then: Callable[[T], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        if self._closed:
            return
        future = self._thread.submit(job)
        self.pending.append((future, then, failed or self.failed.emit))
        future.add_done_callback(lambda _: self._finished.emit())

    def drop_waiting(self) -> None:
        """Cancels the jobs that have not begun."""
        for future, *_ in self.pending:
            future.cancel()

    def finish(self) -> None:
        """Waits for the jobs, and for any that their results lead to, and delivers them."""
        while self.pending and not self._closed:
            wait_for(self._thread.submit(lambda: None))
            self._deliver()

    def close(self) -> None:
        """Waits for the jobs, and delivers nothing more."""
        self._closed = True
        self._thread.shutdown()

    def _deliver_when_free(self) -> None:
        if is_waiting():
            when_free(self, self._deliver)
        else:
            self._deliver()

    def _deliver(self) -> None:
        while self.pending and self.pending[0][0].done():
            future, then, failed = self.pending.popleft()
            if self._closed or future.cancelled():
                continue
            try:
                result = future.result()  # An unexpected exception surfaces here, and so is reported.
            except ForewordError as error:
                failed(str(error))
            else:
                if then:
                    then(result)
