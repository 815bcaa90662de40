"""Loads predictors off the UI thread, and falls back to a shipped model."""

from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from PySide6.QtCore import QLocale, QObject, Signal

from editor.background.memory import free_unused_models
from editor.background.worker import Worker, Workers
from predictor import Predictor
from predictor.errors import ModelError
from predictor.model.catalog import DEFAULT_MODEL, installed_models

_MOST_LOADED = 4


class _Loaded(NamedTuple):
    name: str
    predictor: Predictor | None
    problem: str = ""
    """Why this is not the model that was asked for."""


class ModelLoader(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, workers: Workers) -> None:
        super().__init__(workers)
        self.predictor: Predictor | None = None
        self.loading = False
        self.default: str | None = None
        """The model for documents that have none of their own."""
        self.model = ""
        """The name or folder that was last asked for."""
        self.in_use = ""
        """The same, or the shipped model that stands in for it."""
        self._loaded: dict[str, Predictor] = {}
        self._worker = Worker("model", workers)
        self.neural_worker = Worker("neural", workers)
        """The one thread that may use a neural model, whichever host asks."""
        self._neural: WeakValueDictionary[tuple[Predictor, str], Predictor] = WeakValueDictionary()

    def with_neural(self, predictor: Predictor, model: str) -> Predictor:
        """On `neural_worker`. Hosts share one copy for as long as any of them holds it."""
        neural = self._neural.get((predictor, model)) or predictor.with_neural(model)
        self._neural[predictor, model] = neural
        return neural

    def load(self, model: str) -> None:
        """Makes a model the default, by name or folder. The empty name follows the system's language."""
        self.default = model or system_model()
        self.use(self.default)

    def use(self, model: str) -> None:
        """Switches at once to a model that was used lately, and otherwise starts loading it."""
        if model == self.model and (self.loading or model in self._loaded):
            return
        self.model = model
        if predictor := self._loaded.pop(model, None):
            self._adopt(model, _Loaded(model, predictor))
            return
        self.predictor, self.loading = None, True
        self._worker.drop_waiting()
        self._worker.submit(partial(_load, model, system_model()), partial(self._adopt, model))
        self.changed.emit()

    def _adopt(self, model: str, outcome: _Loaded) -> None:
        name, predictor, problem = outcome
        if predictor and not problem:
            self._loaded[model] = predictor
            if len(self._loaded) > _MOST_LOADED:
                del self._loaded[next(iter(self._loaded))]
                free_unused_models(self)
        if model == self.model:
            self.in_use, self.predictor, self.loading = name, predictor, False
            self.changed.emit()
            if problem:
                self.failed.emit(problem)


def system_model() -> str:
    """The model for the first of the user's languages that has one."""
    installed = installed_models()
    codes = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in codes if code in installed), DEFAULT_MODEL)


def _load(model: str, fallback: str) -> _Loaded:
    reasons = []
    for name in dict.fromkeys((model, fallback, DEFAULT_MODEL)):
        try:
            predictor = Predictor(model=name)
            # This opens the learnt words, so that a damaged store is met by one thread, and not the UI's.
            predictor.suggest("", 1)
        except ModelError as error:
            reasons.append(str(error))
        except Exception as error:  # Whatever is wrong with one model, the next may work.
            reasons.append(f"The model could not be loaded ({type(error).__name__}: {error}).")
        else:
            outcome = f"Using the shipped model, {predictor.model_name}, instead."
            return _Loaded(name, predictor, " ".join([*reasons, outcome]) if reasons else "")
    return _Loaded("", None, " ".join([*reasons, "No model is in use. You can still type and save."]))
