"""Runs the estimation, from a file of sentences to a model in memory."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lmbuild.estimation.corpus import read_corpus
from lmbuild.estimation.counting import count_ngrams
from lmbuild.estimation.discounts import FALLBACK, estimate_discounts
from lmbuild.estimation.interpolation import kept_tables
from lmbuild.estimation.pruning import choose_ngrams
from lmbuild.estimation.tables import Model
from lmbuild.progress import Progress
from lmbuild.recipe import Settings
from predictor.text.tokens import BEGIN

STAGES = 3


def estimate(
    sentences: Path, settings: Settings, progress: Progress, line_weights: Sequence[tuple[int, float]] = ()
) -> Model:
    with progress.stage("Reading sentences", sentences.stat().st_size) as advance:
        corpus = read_corpus(sentences, settings, line_weights, advance)
    with progress.stage("Counting", settings.order - 1) as advance:
        counts = count_ngrams(corpus, settings.order, advance)
    discounts, fell_back = estimate_discounts(counts, corpus.first_seen)
    if fell_back:
        progress.note(
            f"The text is too small or too repetitive to estimate discounts for "
            f"{', '.join(f'{order}-grams' for order in fell_back)}, so the fallback discounts "
            f"{', '.join(map(str, FALLBACK))} were used. The model works; more text would improve it."
        )
    with progress.stage("Smoothing", 2) as advance:
        kept = choose_ngrams(counts, discounts, settings)
        advance(1)
        tables = kept_tables(counts, discounts, kept)
    # <s> is given, never predicted.
    tables[0].log_probability[corpus.tokens.index(BEGIN)] = 0
    frequency = np.bincount(corpus.numbers, corpus.weights, minlength=len(corpus.tokens))
    return Model(corpus.tokens, (frequency / frequency.sum()).astype(np.float32), tables)
