"""Answers the usual questions about a corpus, by changing one thing at a time in a plain model."""

import gc
import random
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from lmbuild.cleaning import pipeline as cleaning
from lmbuild.estimation.corpus import LineWeights
from lmbuild.estimation.counting import NgramCounts
from lmbuild.estimation.interpolation import Level
from lmbuild.estimation.pipeline import Estimator, read_sentences
from lmbuild.evaluation.filters import Filter, stem_filter, stop_word_filter, with_filtered_context
from lmbuild.evaluation.results import Result
from lmbuild.evaluation.scoring import score_model
from lmbuild.evaluation.smoothings import add_k, stupid_backoff
from lmbuild.evaluation.texts import Texts, held_out_texts
from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.sources import find_sources
from lmbuild.output import SENTENCES
from lmbuild.packing.pipeline import Packer
from lmbuild.progress import Advance, Progress
from lmbuild.recipe import BuildSettings, Recipe
from lmbuild.storage.workspace import Workspace

DEFAULT_SPLIT = "90/5/5"


@dataclass(frozen=True)
class _Trial:
    """One model that a study builds."""

    settings: BuildSettings
    share: float = 1
    smoothing: Callable[[Workspace, list[NgramCounts]], Iterable[Level]] | None = None
    change: Filter | None = None


def study(recipe: Recipe, part: str, words: int, progress: Progress, memory: int) -> list[Result]:
    # Every trial is exact and unpruned unless it is about pruning, so that nothing blurs a difference.
    plain = replace(recipe.settings, prune=(), max_ngrams=0, max_size=0, quantise=0, recurrent=0)
    plain = replace(plain, split=plain.split or DEFAULT_SPLIT)
    sources = find_sources(recipe, progress.note)
    progress.stages = cleaning.STAGES + 1
    with tempfile.TemporaryDirectory(prefix="lmbuild-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        with Workspace(folder, memory) as space:
            cleaned = cleaning.clean(space, sources, plain, progress)
        texts = held_out_texts(folder, part, words)
        questions = _questions(plain, cleaned, folder / SENTENCES, progress)
        trials = dict.fromkeys(trial for answers in questions.values() for trial in answers.values())
        with progress.stage(f"Trying {len(trials)} models", len(trials)) as advance:
            results = {trial: _run(trial, folder, cleaned, texts, advance, memory) for trial in trials}
    return [
        replace(results[trial], question=question, model=answer)
        for question, answers in questions.items()
        for answer, trial in answers.items()
    ]


def _questions(
    plain: BuildSettings, cleaned: cleaning.Cleaned, sentences: Path, progress: Progress
) -> dict[str, dict[str, _Trial]]:
    base = _Trial(plain)
    thresholds = {"n-grams seen once": (0, 1), "seen up to twice": (0, 2), "seen up to 5 times": (0, 5)}
    questions = {
        "Which order?": {f"order {order}": _Trial(replace(plain, order=order)) for order in range(2, 6)},
        "How much data?": {f"{share:.0%} of it": _Trial(plain, share) for share in (0.1, 0.25, 0.5, 1)},
        "How much pruning?": {
            "none": base,
            **{name: _Trial(replace(plain, prune=prune)) for name, prune in thresholds.items()},
        },
        "Which smoothing?": {
            "Kneser-Ney": base,
            "stupid back-off": _Trial(plain, smoothing=stupid_backoff),
            **{f"add-{k}": _Trial(plain, smoothing=partial(add_k, k=k)) for k in (1, 0.001)},
        },
    }
    with sentences.open(encoding="utf-8") as lines:
        filters = {
            "no stop words": stop_word_filter(cleaned.language),
            "stemmed": stem_filter(cleaned.language, lines),
        }
    answers = {name: _Trial(plain, change=change) for name, change in filters.items() if change}
    for name in filters.keys() - answers.keys():
        progress.note(f'The trial "{name}" is not available in the language {plain.language}.')
    questions["Does dropping stop words, or stemming, help?"] = {"words as written": base, **answers}
    return questions


def _run(
    trial: _Trial, folder: Path, cleaned: cleaning.Cleaned, texts: Texts, advance: Advance, memory: int
) -> Result:
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        out, sentences, weights = Path(scratch), folder / SENTENCES, cleaned.line_weights
        if trial.share < 1 or trial.change:
            weights = _rewrite(sentences, out / SENTENCES, weights, trial)
            sentences = out / SENTENCES
        start = time.perf_counter()
        with Workspace(out, memory) as space:
            _build(space, trial, CorpusFile.at(sentences), weights, cleaned)
        seconds = time.perf_counter() - start
        advance(0.5)
        result = score_model(
            out,
            "",
            texts,
            lambda share: advance(share / 2),
            has_perplexity=trial.smoothing is not stupid_backoff and not trial.change,
            adapt=partial(with_filtered_context, trial.change, cleaned.language) if trial.change else None,
        )
        gc.collect()  # Closes the model, which Windows could not delete otherwise.
    return replace(result, build_seconds=seconds)


def _build(
    space: Workspace, trial: _Trial, sentences: CorpusFile, weights: LineWeights, cleaned: cleaning.Cleaned
) -> None:
    corpus = read_sentences(space, sentences, trial.settings, Progress(), weights)
    estimator = Estimator(space, corpus, trial.settings, Progress())
    if trial.smoothing:
        model = estimator.model_from(estimator.common, trial.smoothing(space, estimator.counts))
    else:
        model = estimator.model(estimator.most_ngrams)
    Packer(space, trial.settings, cleaned.language, {}).pack_for_prediction(model, Progress())


def _rewrite(source: Path, target: Path, weights: LineWeights, trial: _Trial) -> LineWeights:
    chance = random.Random(trial.settings.seed)

    def kept(lines: Iterable[str]) -> Iterator[str]:
        # Each source's first line stays, so that no share of a tiny corpus is empty.
        for number, line in enumerate(lines):
            if chance.random() < trial.share or not number:
                yield " ".join(filter(None, map(trial.change, line.split()))) + "\n" if trial.change else line

    with source.open(encoding="utf-8") as lines, target.open("w", encoding="utf-8") as output:
        return [
            (sum(1 for line in kept(islice(lines, n)) if output.write(line)), weight) for n, weight in weights
        ]
