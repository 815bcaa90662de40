"""From a corpus to the sections of the index that `predictor.model.lstm` reads."""

import numpy as np

from lmbuild.errors import BuildError
from lmbuild.estimation.corpus import Corpus
from lmbuild.packing.vocabulary import lines_section, sorted_words
from lmbuild.progress import Progress
from lmbuild.recipe import BuildSettings
from lmbuild.recurrent.training import class_frequency, train
from predictor.model.catalog import find_model
from predictor.model.manifest import INDEX, Manifest
from predictor.model.sections import map_sections
from predictor.model.verification import verified_path
from predictor.model.vocabulary import Vocabulary
from predictor.text.tokens import BEGIN, UNKNOWN, is_word

_MOST_WORDS, _MOST_MARKS = 30_000, 200


def recurrent_sections(corpus: Corpus, settings: BuildSettings, progress: Progress) -> dict[str, np.ndarray]:
    """Empty if the settings ask for no recurrent model."""
    if not (settings.recurrent or settings.recurrent_from):
        return {}
    words = np.array([number for _, number in sorted_words(corpus.tokens, corpus.frequency)], np.intp)
    if settings.recurrent_from:
        return _taken_from(settings.recurrent_from, [corpus.tokens[number] for number in words.tolist()])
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
        "gates": -weights.gates.astype(np.float16).ravel(),
        "gate_biases": -weights.gate_biases,
        "projection": weights.projection.astype(np.float16).ravel(),
    }


def _taken_from(model: str, words: list[str]) -> dict[str, np.ndarray]:
    """Another model's sections, renumbered for the vocabulary `words`. Vectors of lost words are dropped."""
    folder = find_model(model)
    old = map_sections(verified_path(Manifest.read(folder), folder, INDEX))
    if "vectors" not in old:
        raise BuildError(f"The model {model} has no recurrent part to take.")
    old_words, new_ids = Vocabulary(old).words, {word: id_ for id_, word in enumerate(words)}
    ids = np.array([new_ids.get(old_words[id_], -1) for id_ in old["own_words"].tolist()], np.int32)
    own_rows = np.argsort(ids)[np.count_nonzero(ids < 0) :]
    rows = np.concatenate([own_rows, np.arange(len(ids), len(old["scales"]))])
    return {
        "own_words": ids[own_rows],
        "vectors": old["vectors"].reshape(len(old["scales"]), -1)[rows].ravel(),
        **{name: old[name][rows] for name in ("shares", "scales", "biases")},
        **{name: old[name].copy() for name in ("marks", "gates", "gate_biases", "projection")},
    }
