"""Scores one model on each source."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lmbuild.evaluation.results import Result, Scores
from lmbuild.evaluation.texts import Texts
from lmbuild.evaluation.typist import Suggest, Typist
from lmbuild.packing.pipeline import model_bytes
from lmbuild.progress import Advance
from predictor import Predictor
from predictor.model.ngrams import NgramModel
from predictor.model.token_stream import TokenStream
from predictor.text.tokens import BEGIN, GAP, UNKNOWN, Tokeniser, is_word


def score_model(
    folder: Path,
    name: str,
    texts: Texts,
    advance: Advance,
    *,
    has_perplexity: bool = True,
    adapt: Callable[[Suggest], Suggest] | None = None,
) -> Result:
    """`advance` gets shares that add up to 1."""
    start = time.perf_counter()
    predictor = Predictor(folder, personal=False)
    load_seconds = time.perf_counter() - start
    size = sum(len(document) for documents in texts.values() for document in documents)
    sources = {}
    for source, documents in texts.items():
        typist = Typist(adapt(predictor.suggest) if adapt else predictor.suggest, predictor.language)
        for document in documents:
            typist.type(document)
            advance(len(document) / size)
        perplexity, unknown = _fit(predictor.model.ngrams, documents)
        median, slowest = np.percentile(typist.seconds, [50, 99]).tolist()
        sources[source] = Scores(
            words=typist.words,
            perplexity=perplexity if has_perplexity else None,
            unknown=unknown,
            top1=100 * typist.first / typist.words,
            top3=100 * typist.among_three / typist.words,
            savings=100 * typist.saved / typist.characters,
            median_ms=1000 * median,
            p99_ms=1000 * slowest,
        )
    return Result(name, model_bytes(folder), load_seconds, sources)


def _fit(model: NgramModel, documents: list[str]) -> tuple[float, float]:
    """The perplexity of the known tokens and sentence ends, and the percentage of words that are unknown."""
    reader = TokenStream(Tokeniser(model.manifest.language), model.vocabulary)
    scores, words, unknown = [], 0, 0
    for document in documents:
        reader.follow(document + "\n")
        for sentence in filter(str.strip, " ".join(reader.tokens).split(BEGIN)):
            tokens = sentence.split()
            known = [model.known_form(token) for token in tokens]
            words += sum(map(is_word, tokens))
            unknown += sum(
                is_word(token) and form == UNKNOWN for token, form in zip(tokens, known, strict=True)
            )
            scored = zip([*known, ""], model.kenlm.full_scores(" ".join(known)), strict=True)
            scores += [score for token, (score, *_) in scored if token not in (UNKNOWN, GAP)]
    return 10 ** -(sum(scores) / max(len(scores), 1)), 100 * unknown / max(words, 1)
