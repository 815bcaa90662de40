"""Loads the predictor off the UI thread, and falls back to the shipped model."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from predictor.errors import ModelError

if TYPE_CHECKING:
    from predictor import Predictor


class Engine(QObject):
    changed = Signal()
    failed = Signal(str)
    _loaded = Signal(object, str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.predictor: Predictor | None = None
        self.loading = False
        self._worker = ThreadPoolExecutor(1, "model")
        self._loaded.connect(self._adopt)

    def load(self, model: str) -> None:
        """Starts loading a model by name or folder. The empty name is the shipped one."""
        self.loading = True
        self._worker.submit(lambda: self._loaded.emit(*_load(model)))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _adopt(self, predictor: Predictor | None, problem: str) -> None:
        self.predictor, self.loading = predictor, False
        self.changed.emit()
        if problem:
            self.failed.emit(problem)


def _load(model: str) -> tuple[Predictor | None, str]:
    reasons = []
    for name in dict.fromkeys((model, "")):
        try:
            from predictor import Predictor

            predictor = Predictor(model=name or None)
        except ModelError as error:
            reasons.append(str(error))
        except Exception as error:  # A worker's exception would otherwise vanish unseen.
            reasons.append(f"The model could not be loaded ({type(error).__name__}: {error}).")
        else:
            outcome = f"Using the shipped model, {predictor.model_name}, instead."
            return predictor, " ".join([*reasons, outcome]) if reasons else ""
    return None, " ".join([*reasons, "No model is in use. You can still type and save."])
