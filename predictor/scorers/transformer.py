"""The neural model as a scorer. It is slow, so it rescores the others' candidates and adds a few."""

from pathlib import Path

import numpy as np

from predictor.loaded_model import LoadedModel
from predictor.model.vocabulary import prefix_range
from predictor.neural.catalog import TOKENIZER
from predictor.neural.context_window import ContextWindow
from predictor.neural.passage_scorer import PassageScorer
from predictor.neural.subwords import Subwords
from predictor.neural.transformer import Branch, Transformer
from predictor.neural.word_scorer import WordScorer
from predictor.scorers.interface import Query, Rescorer, Rescoring
from predictor.text.casing import CaseStyle
from predictor.text.words import fold, straighten

# Knowing nothing, the model expects a textbook or a web page. Longer samples help the first few words
# more, but hinder the rest. The writer's earlier texts have no place here: it would quote them.
_PREFACE = "Messages, emails, reviews and forum posts:\n\nThanks for letting me know.\n\n"
_WORD_STARTS = 10
# The share of the probability that makes a word or phrase worth running. Within a word it takes a
# likelier one, whose step is then often no extra: the next word would have needed it.
_LIKELY, _LIKELY_WITHIN_WORD, _LIKELY_PHRASE = 0.03, 0.37, 0.3
# A word is spelt out if its first subword is this many times likelier than any candidate.
_UNEXPLAINED = 1.1


class TransformerScorer(Rescorer):
    def __init__(self, model: LoadedModel, folder: Path) -> None:
        transformer = Transformer(folder)
        self._model = model
        self._subwords = Subwords(folder / TOKENIZER, transformer.shape.tokens, model.vocabulary)
        self._window = ContextWindow(transformer, self._subwords)
        self._before = ""
        self.passages = PassageScorer(transformer.with_own_cache(), self._subwords, _PREFACE)

    def observe(self, before: str, after: str) -> bool:
        self._before = straighten(before)
        return False

    def predict(self, query: Query) -> list[Rescoring]:
        # It cuts capitals into scraps, and predicts them worse than the other models do.
        if query.style.shouting:
            return []
        at_caret = self._words_after((), spaced=self._before.endswith(" "))
        if not query.phrase:
            self._window.follow(_PREFACE + self._before.rstrip(" "), query.deadline)
            return [_TransformerPrediction(at_caret, self._model, query.style)]
        branch = at_caret.branch(" ".join(query.phrase))
        if len(query.phrase) > 1 and query.share >= _LIKELY_PHRASE:
            at_caret.reach(branch)
        if branch not in self._window.known:
            return []
        return [_TransformerPrediction(self._words_after(branch, spaced=True), self._model, None)]

    def _words_after(self, root: Branch, *, spaced: bool) -> WordScorer:
        return WordScorer(self._window, self._subwords, self._model, root, spaced=spaced)


class _TransformerPrediction(Rescoring):
    name = "transformer"

    def __init__(self, words: WordScorer, model: LoadedModel, style: CaseStyle | None) -> None:
        """`style` is None after a phrase."""
        self._words = words
        self._model = model
        self._is_at_caret = style is not None
        self._style = style or CaseStyle("")

    def nominate(self, key: str, count: int) -> set[str]:
        return self._words.nominees(key, count)

    def word_starts(self, key: str) -> list[str]:
        return self._words.beginnings(key, _WORD_STARTS)

    def score(self, words: list[str], prior: np.ndarray) -> np.ndarray:
        style = self._style
        chances = self._words.probabilities(words, prior, starts_sentence=style.starts_sentence)
        if self._is_at_caret and not style.typed:
            # A writer whom it expects to skip the capital still means the word.
            for place, word in enumerate(words):
                if style.starts_sentence or word == "I":
                    chances[place] += self._words.whole_piece(word.lower())
        return chances

    def discover(self, words: list[str], prior: np.ndarray) -> str | None:
        key = fold(self._style.typed)
        if not key.isascii():
            return None
        completions = self.score(words, prior)[list(map(self._style.is_start_of, words))]
        is_new = len(key) > 3 and not range(*prefix_range(self._model.vocabulary.keys, key))
        least = _UNEXPLAINED * completions.max(initial=0)
        return self._words.discover(self._style.typed, beyond_first_piece=is_new, least=least)

    def look_ahead(self, shares: dict[str, float]) -> bool:
        likely = [
            word for word, share in shares.items() if share >= _LIKELY and self._style.is_start_of(word)
        ]
        is_worth_a_step = not self._style.typed or any(
            shares[word] >= _LIKELY_WITHIN_WORD and not self._words.has_run(word) for word in likely
        )
        return is_worth_a_step and self._words.run(likely)
