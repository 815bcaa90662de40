"""From a corpus to the sections of the index that `predictor.model.recurrent` reads."""

import numpy as np

from lmbuild.estimation.corpus import Corpus
from lmbuild.packing.vocabulary import lines_section, sorted_words
from lmbuild.progress import Progress
from lmbuild.recipe import Settings
from lmbuild.recurrent.training import class_frequency, train
from predictor.text.tokens import BEGIN, UNKNOWN, is_word

_MOST_WORDS, _MOST_MARKS = 30_000, 200


def recurrent_sections(corpus: Corpus, settings: Settings, progress: Progress) -> dict[str, np.ndarray]:
    words = np.array([number for _, number in sorted_words(corpus.tokens, corpus.frequency)], np.intp)
    own = np.sort(np.argsort(-corpus.frequency[words], kind="stable")[:_MOST_WORDS])
    others = (corpus.tokens[number] for number in np.argsort(-corpus.frequency, kind="stable").tolist())
    marks = list(dict.fromkeys([UNKNOWN, BEGIN, *(token for token in others if not is_word(token))]))
    marks = marks[:_MOST_MARKS]
    mark_ids = {mark: len(own) + 2 + place for place, mark in enumerate(marks)}
    ids = np.array([mark_ids.get(token, mark_ids[UNKNOWN]) for token in corpus.tokens])
    ids[words] = [len(own) + corpus.tokens[number][0].isupper() for number in words.tolist()]
    ids[words[own]] = np.arange(len(own))
    tokens = round(settings.recurrent * 1e6)
    with progress.stage("Training", tokens) as advance:
        weights = train(corpus, ids, max(tokens, 1), settings.seed, advance)
    scales = np.abs(weights.vectors).max(axis=1) / 127
    return {
        "own_words": own.astype(np.int32),
        "marks": lines_section(marks),
        "shares": class_frequency(corpus, ids),
        "vectors": np.rint(weights.vectors / scales[:, None]).astype(np.int8).ravel(),
        "scales": scales.astype(np.float16),
        "biases": weights.biases.astype(np.float16),
        "gates": weights.gates.astype(np.float16).ravel(),
        "gate_biases": weights.gate_biases,
        "projection": weights.projection.astype(np.float16).ravel(),
    }
