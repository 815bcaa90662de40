"""Prunes a model to a size in MB."""

from collections.abc import Callable
from dataclasses import replace

from lmbuild.errors import BuildError
from lmbuild.estimation.pipeline import Estimator
from lmbuild.estimation.tables import BackoffModel
from lmbuild.recipe import BuildSettings

# Leaves about two thirds of the size for the longer n-grams.
_WORDS_A_MEGABYTE = 5000
_BYTES_AN_NGRAM = 10
_CLOSE_ENOUGH = 0.98
_TRIES = 8


def with_affordable_vocabulary(settings: BuildSettings) -> BuildSettings:
    if not settings.max_size or settings.vocabulary or settings.coverage:
        return settings
    return replace(settings, vocabulary=max(1, int(settings.max_size * _WORDS_A_MEGABYTE)))


def model_within_limits(
    estimator: Estimator, settings: BuildSettings, size_of: Callable[[BackoffModel], int]
) -> BackoffModel:
    """The size is nearly linear in the number of n-grams, so a few trials find the most that fit."""
    most = min(estimator.most_ngrams, settings.max_ngrams or estimator.most_ngrams)
    if not settings.max_size:
        return estimator.model(most)
    limit = settings.max_size * 1e6
    aim = limit * (1 + _CLOSE_ENOUGH) / 2
    fitting, too_many = -1, most + 1
    ngrams = min(most, int(limit / _BYTES_AN_NGRAM))
    earlier = None
    for tried in range(1, most + _TRIES + 2):
        model = estimator.model(ngrams)
        size = size_of(model)
        if size <= limit and (size >= _CLOSE_ENOUGH * limit or ngrams + 1 == too_many or tried >= _TRIES):
            return model
        del model
        fitting, too_many = (ngrams, too_many) if size <= limit else (fitting, ngrams)
        if too_many == 0:
            break
        slope = (size - earlier[1]) / (ngrams - earlier[0]) if earlier else _BYTES_AN_NGRAM
        earlier = ngrams, size
        if fitting >= 0 and (tried >= _TRIES or fitting + 1 == too_many):
            return estimator.model(fitting)
        ngrams = min(max(int(ngrams + (aim - size) / max(slope, 1)), fitting + 1), too_many - 1)
    what = "with the recurrent model" if settings.recurrent else "alone"
    raise BuildError(
        f"The vocabulary {what} takes {size / 1e6:.3g} MB, which is over {settings.max_size:g} MB. "
        "Raise --max-size, or lower --vocabulary or --coverage."
    )
