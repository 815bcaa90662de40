"""Combines every source into one probability for the next word."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from predictor.model.ngrams import NextWord
from predictor.ranking.trust import signs, trust
from predictor.sources.tally import Source
from predictor.text.tokens import is_word
from predictor.text.words import fold

# A source of single words knows no grammar, so the model says how well each fits this context.
_FIT_POWER = 0.7
_LARGE_STORE = 200_000


class Mixture:
    """Serves all the keystrokes of one word."""

    def __init__(self, model: NextWord, sources: list[Source], leanings: Mapping[str, float]) -> None:
        """`leanings` say, by name, how much better or worse than usual a source has served this writer."""
        self.model = model
        self.sources = sources
        self.signs = [signs(source.tally, model) for source in sources]
        trusts = [
            trust(source.kind, found, leanings.get(source.name, 0))
            for source, found in zip(sources, self.signs, strict=True)
        ]
        self._model_share = 1 / (1 + sum(trusts))
        self._shares = [weight * self._model_share for weight in trusts]
        self._parts = [
            (source.tally.weight, share / source.tally.total, source.order == 1)
            for source, share in zip(sources, self._shares, strict=True)
        ]
        self._known: dict[str, float] = {}

    def nominees(self, key: str, count: int) -> set[str]:
        """Words whose folded spelling starts with `key`, and a few tokens that are no words."""
        words = set(self.model.nominees(key, count))
        for source in self.sources:
            # A large store has words for every context and letter, and scoring many would slow each request.
            is_crowded = source.family == "writer" and (source.order > 1 or source.tally.uses > _LARGE_STORE)
            words.update(source.tally.heaviest(key, (count + 2) // 3 if is_crowded else count))
        return words

    def probability(self, word: str) -> float:
        probability = self._known.get(word)
        if probability is None:
            own, fit = self._model_view(word)
            probability = self._model_share * own
            for weight_of, scale, needs_fit in self._parts:
                if weight := weight_of(word):
                    probability += weight * scale * fit if needs_fit else weight * scale
            self._known[word] = probability
        return probability

    def personal(self, word: str) -> float:
        """The part of the probability that comes from what has been learnt."""
        if not self.sources or self.sources[-1].family != "writer":
            return 0
        parts = zip(self.sources, self._shares, self.opinions(word)[1:], strict=True)
        return sum(share * opinion for source, share, opinion in parts if source.family == "writer")

    @cached_property
    def habit(self) -> tuple[str, float] | None:
        """The likeliest word that the writer has used after the last two, with its probability."""
        words = {word for source in self.sources if source.order > 2 for word in source.tally.heaviest("", 2)}
        best = max(sorted(filter(is_word, words)), key=self.probability, default=None)
        return None if best is None else (best, min(self.probability(best), 1))

    def is_in_document(self, word: str) -> bool:
        """Whether the word has followed the last one in this document."""
        return any(
            source.tally.weight(word)
            for source in self.sources
            if source.order == 2 and source.family == "document"
        )

    def merits(self, word: str) -> list[tuple[str, float]]:
        """Each source's part in the word that came, less its part in all the words that start alike."""
        if not self.probability(word):
            return []
        shares = np.array([self._model_share, *self._shares])
        meant = shares * self.opinions(word)
        rivals = shares * np.sum(
            [self.opinions(rival) for rival in sorted({word, *self.nominees(fold(word)[:1], 10)})], axis=0
        )
        merits = meant / meant.sum() - rivals / rivals.sum()
        return list(zip((source.name for source in self.sources), merits[1:].tolist(), strict=True))

    def opinions(self, word: str) -> list[float]:
        """The probability that the model gives the word, and then that each source does."""
        own, fit = self._model_view(word)
        return [own] + [
            (source.tally.weight(word) or 0) / source.tally.total * (fit if source.order == 1 else 1)
            for source in self.sources
        ]

    def _model_view(self, word: str) -> tuple[float, float]:
        """The model's probability, and how much likelier than usual this context makes the word."""
        vocabulary = self.model.vocabulary
        own = self.model.probability(word)
        if frequency := vocabulary.frequency(word):
            return own, (own / frequency) ** _FIT_POWER
        return 0, (own / vocabulary.unknown_frequency) ** _FIT_POWER
