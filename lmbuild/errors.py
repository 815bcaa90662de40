from predictor.errors import ForewordError


class BuildError(ForewordError):
    """The corpus, the settings or the output folder cannot be used."""
