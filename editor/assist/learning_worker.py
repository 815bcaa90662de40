"""The one thread that uses the store of learnt words, so that every host's changes are made in order."""

from threading import Event

from editor.background.worker import Worker, Workers


class LearningWorker(Worker):
    """Filling the neural model's memory takes seconds, so it gives way to whatever the writer waits for."""

    def __init__(self, parent: Workers) -> None:
        super().__init__("learning", parent)
        self.hurry = Event()
        """For the `Learner` of a job that is submitted now."""
        parent.closing.connect(self._hurry_for_good)

    def hurry_up(self) -> None:
        """The jobs that have been submitted so far leave out their slow part."""
        if not self.hurry.is_set():
            self.hurry.set()
            self.hurry = Event()

    def _hurry_for_good(self) -> None:
        self.hurry.set()
