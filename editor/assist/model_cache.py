"""Holds the models that are in use, and lets go of the others."""

import threading
import time
from collections.abc import Container
from typing import NamedTuple

from predictor import Predictor
from predictor.errors import ModelError
from predictor.model.catalog import DEFAULT_MODEL
from predictor.translation import tr


class Loaded(NamedTuple):
    name: str
    predictor: Predictor | None
    problem: str = ""
    """Why this is not the model that was asked for."""


class ModelCache:
    """Any thread may use it. Only `get` waits."""

    def __init__(self, fallback: str) -> None:
        self._fallback = fallback
        self._loaded: dict[str, Loaded] = {}
        self._last_used: dict[str, float] = {}
        self._loading = threading.Lock()

    def peek(self, model: str) -> Loaded | None:
        self._last_used[model] = time.monotonic()
        return self._loaded.get(model)

    def get(self, model: str) -> Loaded:
        if loaded := self.peek(model):
            return loaded
        with self._loading:
            loaded = self._loaded[model] = self.peek(model) or self._load(model)
        return loaded

    def drop(self, model: str) -> None:
        self._loaded.pop(model, None)

    def trim(self, kept: Container[str], most: int, idle_seconds: float) -> bool:
        """Drops idle models, and those used longest ago if there are too many. Says whether it did."""
        newest = sorted(self._loaded.copy(), key=lambda model: (model not in kept, -self._last_used[model]))
        limit = time.monotonic() - idle_seconds
        unused = [
            model
            for place, model in enumerate(newest)
            if model not in kept and (place >= most or self._last_used[model] < limit)
        ]
        for model in unused:
            self.drop(model)
        return bool(unused)

    def _load(self, model: str) -> Loaded:
        reasons = []
        for name in dict.fromkeys((model, self._fallback, DEFAULT_MODEL)):
            try:
                stand_in = self._loaded.get(name)
                predictor = (stand_in and stand_in.predictor) or _opened(name)
            except ModelError as error:
                reasons.append(str(error))
            except Exception as error:  # Whatever is wrong with one model, the next may work.
                reason = f"{type(error).__name__}: {error}"
                reasons.append(tr("The model could not be loaded ({reason}).", reason=reason))
            else:
                outcome = tr("Using the shipped model, {name}, instead.", name=predictor.model_name)
                return Loaded(name, predictor, " ".join([*reasons, outcome]) if reasons else "")
        return Loaded("", None, " ".join([*reasons, tr("No model is in use. You can still type and save.")]))


def _opened(name: str) -> Predictor:
    predictor = Predictor(model=name)
    # This opens the learnt words, so that a damaged store is met by one thread, and not the UI's.
    predictor.suggest("", 1)
    return predictor
