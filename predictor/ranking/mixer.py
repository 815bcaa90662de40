"""Combines every source into one probability for the next word."""

from dataclasses import dataclass

from predictor.model.ngrams import NextWord
from predictor.ranking.trust import signs, trust
from predictor.sources.tally import Tally

# A source of single words knows no grammar, so the model says how well each fits this context.
_FIT_POWER = 0.7


@dataclass
class Source:
    name: str
    """Whose counts these are: `document`, for one."""
    order: int
    """1 for single words, 2 for the followers of the last word, and so on."""
    tally: Tally

    @property
    def kind(self) -> str:
        return f"{self.name}{self.order}"


class Mixture:
    """Serves all the keystrokes of one word."""

    def __init__(self, model: NextWord, sources: list[Source]) -> None:
        self.model = model
        self.sources = sources
        self.signs = [signs(source.tally, len(model.successors)) for source in sources]
        trusts = [trust(source.kind, found) for source, found in zip(sources, self.signs, strict=True)]
        self._model_share = 1 / (1 + sum(trusts))
        self._parts = [
            (source.tally.weight, weight * self._model_share / source.tally.total, source.order == 1)
            for source, weight in zip(sources, trusts, strict=True)
        ]
        self._known: dict[str, float] = {}

    def nominees(self, key: str, count: int) -> set[str]:
        """Words whose folded spelling starts with `key`, and a few tokens that are no words."""
        words = set(self.model.nominees(key, count))
        for source in self.sources:
            words.update(source.tally.heaviest(key, count))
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
