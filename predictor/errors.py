"""Errors whose message is written for the user and is shown without a traceback."""


class ForewordError(Exception):
    """Names the cause and, where there is one, the remedy."""


class ModelError(ForewordError):
    """A model is missing, damaged or of a format that this release cannot read."""


class NeuralError(ForewordError):
    """The neural model cannot be fetched, prepared or loaded. The n-gram model still works."""
