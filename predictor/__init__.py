"""Turns the text around a caret into suggestions."""

from typing import TYPE_CHECKING

from predictor.errors import ForewordError, ModelError

if TYPE_CHECKING:
    from predictor.engine import Predictor

__all__ = ["ForewordError", "ModelError", "Predictor"]


def __getattr__(name: str) -> object:
    # The engine brings NumPy and KenLM, which the editor loads only once its window is up.
    if name == "Predictor":
        from predictor.engine import Predictor

        return Predictor
    raise AttributeError(name)
