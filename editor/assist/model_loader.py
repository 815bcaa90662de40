"""Loads predictors off the UI thread, and says which one is in use."""

from functools import partial
from weakref import WeakValueDictionary

from PySide6.QtCore import QLocale, QObject, QTimer, Signal

from editor.assist.learning_worker import LearningWorker
from editor.assist.model_cache import Loaded, ModelCache
from editor.assist.neural_worker import NeuralWorker
from editor.background.memory import free_unused_models
from editor.background.worker import Worker, Workers
from predictor import Predictor
from predictor.model.catalog import DEFAULT_MODEL, installed_models

_MOST_LOADED, _IDLE_SECONDS = 4, 300
_TRIM_MS = 30_000


class ModelLoader(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, workers: Workers) -> None:
        super().__init__(workers)
        self.predictor: Predictor | None = None
        self.loading = False
        """Whether there is no predictor until a model has loaded."""
        self.default: str | None = None
        """The model for documents that have none of their own."""
        self.model = ""
        """The name or folder that was last switched to."""
        self.in_use = ""
        """The same, or the shipped model that stands in for it."""
        self.codes: dict[str, str] = {}
        """The language of each model that has been in use."""
        self._wanted = ""
        self._spelling, self._school = "", False
        self._cache = ModelCache(system_model())
        self.worker = Worker("model", workers)
        self.neural_worker = NeuralWorker(workers)
        self.learning_worker = LearningWorker(workers)
        self._neural: WeakValueDictionary[tuple[Predictor, str], Predictor] = WeakValueDictionary()
        self.twin: Predictor | None = None
        """The predictor with the neural model, while that is on, whichever language is in use."""
        trimmer = QTimer(self, interval=_TRIM_MS)
        trimmer.timeout.connect(self._trim)
        trimmer.start()

    def with_neural(self, predictor: Predictor, model: str) -> Predictor:
        """On `neural_worker`. Hosts share one copy for as long as any of them holds it."""
        neural = self._neural.get((predictor, model)) or predictor.with_neural(model)
        self._neural[predictor, model] = neural
        return neural

    @property
    def twin_name(self) -> str:
        """The neural model that `twin` runs, or nothing."""
        return next((model for (_, model), neural in self._neural.items() if neural is self.twin), "")

    def predictor_for(self, model: str) -> Predictor | None:
        """On any worker. It waits for the model to load, and does not switch to it."""
        return self._configured(self._cache.get(model).predictor)

    def learning_predictor_for(self, model: str) -> Predictor | None:
        """The same, or its neural twin, whose learner also fills the neural model's memory."""
        predictor, twin = self.predictor_for(model), self.twin
        return twin if predictor and twin and twin.model is predictor.model else predictor

    def set_spelling(self, spelling: str) -> None:
        self._spelling = spelling
        self._configured(self.predictor)

    def set_school(self, school: bool) -> None:
        self._school = school
        self._configured(self.predictor)

    def load(self, model: str) -> None:
        """Makes a model the default, by name or folder. The empty name follows the system's language."""
        self.default = model or system_model()
        self.use(self.default)

    def use(self, model: str) -> None:
        """Switches at once to a model that was used lately, and otherwise starts loading it."""
        self._wanted = model
        loaded = self._cache.peek(model)
        if loaded and not loaded.problem:
            self._adopt(model, loaded)
        elif not (self.loading and model == self.model):
            self._cache.drop(model)  # One that failed gets another try.
            self.model, self.predictor, self.loading = model, None, True
            self._fetch(model)
            self.changed.emit()

    def use_when_ready(self, model: str) -> None:
        """Like `use`, but the present model serves until the other has loaded."""
        is_new, self._wanted = model != self._wanted, model
        if loaded := self._cache.peek(model):
            self._adopt(model, loaded)
        elif is_new:
            self._fetch(model)

    def _fetch(self, model: str) -> None:
        self.worker.submit(partial(self._get_if_wanted, model), partial(self._adopt, model))

    def _get_if_wanted(self, model: str) -> Loaded | None:
        return self._cache.get(model) if model == self._wanted else None

    def _adopt(self, model: str, loaded: Loaded | None) -> None:
        if not loaded or model != self._wanted or (model == self.model and not self.loading):
            return
        self.model, self.in_use, self.loading = model, loaded.name, False
        self.predictor = self._configured(loaded.predictor)
        if self.predictor:
            self.codes[model] = self.predictor.language.code
        self._trim()
        self.changed.emit()
        if loaded.problem:
            self.failed.emit(loaded.problem)

    def _configured(self, predictor: Predictor | None) -> Predictor | None:
        if predictor:
            predictor.set_spelling(self._spelling)
            predictor.audience.school = self._school
        return predictor

    def _trim(self) -> None:
        if self._cache.trim((self.model, self.default or ""), _MOST_LOADED, _IDLE_SECONDS):
            free_unused_models(self)


def system_model() -> str:
    """The model for the first of the user's languages that has one."""
    installed = installed_models()
    codes = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in codes if code in installed), DEFAULT_MODEL)
