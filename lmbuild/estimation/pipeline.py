"""Runs the estimation, from a file of sentences to a model."""

from collections.abc import Iterable
from functools import cached_property

from lmbuild.estimation.corpus import Corpus, LineWeights, read_corpus
from lmbuild.estimation.counting import count_ngrams
from lmbuild.estimation.discounts import FALLBACK, estimate_discounts
from lmbuild.estimation.interpolation import Level, interpolate
from lmbuild.estimation.pruning import Ranking, common_enough, count_kept, kept_tables
from lmbuild.estimation.tables import BackoffModel
from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.reading import file_lines
from lmbuild.progress import Progress
from lmbuild.recipe import BuildSettings
from lmbuild.storage.columns import Rows
from lmbuild.storage.workspace import Workspace
from predictor.text.tokens import BEGIN
from predictor.translation import tr

STAGES = 2
"""Reading the sentences, and counting."""


def read_sentences(
    space: Workspace,
    file: CorpusFile,
    settings: BuildSettings,
    progress: Progress,
    line_weights: LineWeights = (),
) -> Corpus:
    with progress.stage("Reading sentences", file.size) as advance:
        return read_corpus(space, file_lines(file, advance, progress.note), str(file), settings, line_weights)


class Estimator:
    """Counts once, and then gives models of any size."""

    def __init__(self, space: Workspace, corpus: Corpus, settings: BuildSettings, progress: Progress) -> None:
        self.space = space
        with progress.stage("Counting", 1) as advance:
            self.counts = count_ngrams(space, corpus, settings.order, advance)
        self._tokens, self._frequency = corpus.tokens, corpus.frequency
        self._discounts, fell_back = estimate_discounts(space, self.counts, corpus.first_seen)
        if fell_back:
            progress.note(
                tr(
                    "The text is too small or too repetitive to estimate discounts for {orders}, so the "
                    "fallback discounts {discounts} were used. The model works; more text would improve it.",
                    orders=", ".join(tr("{order}-grams", order=order) for order in fell_back),
                    discounts=", ".join(map(str, FALLBACK)),
                )
            )
        self.common = common_enough(self.counts, settings)
        self.most_ngrams = sum(count_kept(space, keep) for keep in self.common[1:])
        """How many above unigrams pass the pruning thresholds."""

    def model(self, max_ngrams: int) -> BackoffModel:
        kept = self.common if max_ngrams >= self.most_ngrams else self._ranking.best(max_ngrams)
        return self.model_from(kept, interpolate(self.space, self.counts, self._discounts, kept))

    def model_from(self, kept: list[Rows], levels: Iterable[Level]) -> BackoffModel:
        tables = kept_tables(self.space, self.counts, kept, levels)
        # <s> is given, never predicted.
        unigram = tables[0].log_probability[:].copy()
        unigram[self._tokens.index(BEGIN)] = 0
        tables[0].log_probability = unigram
        return BackoffModel(self._tokens, self._frequency, tables)

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self.space, self.counts, self._discounts, self.common)
