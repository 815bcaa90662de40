"""The neural model as a scorer. It is slow, so it rescores the others' candidates and adds a few."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from predictor.loaded_model import LoadedModel
from predictor.model.vocabulary import prefix_range
from predictor.neural.catalog import TOKENIZER
from predictor.neural.context_window import ContextWindow
from predictor.neural.passage_scorer import PassageScorer
from predictor.neural.state_reader import StateReader
from predictor.neural.subwords import Subwords
from predictor.neural.transformer import Branch, Transformer
from predictor.neural.word_scorer import WordScorer
from predictor.personal.reader import PersonalReader
from predictor.personal.store import Store
from predictor.scorers.interface import Query, Rescorer, Rescoring
from predictor.scorers.neighbours import Neighbours, Votes
from predictor.text.casing import CaseStyle
from predictor.text.tokens import is_word, joined
from predictor.text.words import fold, straighten

# Knowing nothing, the model expects a textbook or a web page. Longer samples help the first few words
# more, but hinder the rest. The writer's earlier texts have no place here: it would quote them.
PREFACE = "Messages, emails, reviews and forum posts:\n\nThanks for letting me know.\n\n"
_WORD_STARTS, _FRAGMENTS, _STARTS_IN_A_PAUSE = 10, 3, 12
# The share of the probability that makes a word or phrase worth running. Within a word it takes a
# likelier one, whose step is then often no extra: the next word would have needed it.
_LIKELY, _LIKELY_WITHIN_WORD, _LIKELY_PHRASE = 0.03, 0.2, 0.25
# A word is spelt out if its first subword is this many times likelier than any candidate.
_UNEXPLAINED = 1.1


class TransformerScorer(Rescorer):
    def __init__(self, model: LoadedModel, folder: Path, store: Store | None) -> None:
        transformer = Transformer(folder)
        self._model = model
        self._subwords = Subwords(folder / TOKENIZER, transformer.shape.tokens, model.vocabulary)
        self._window = ContextWindow(transformer, self._subwords)
        self._before = ""
        self.passages = PassageScorer(transformer.with_own_cache(), self._subwords, PREFACE)
        self.states = StateReader(transformer.with_own_cache(), self._subwords, PREFACE)
        self._neighbours = Neighbours(PersonalReader(store, model.language.code), transformer.fingerprint)

    def observe(self, before: str, after: str) -> bool:
        self._before = straighten(before)
        self._neighbours.refresh()
        return False

    def predict(self, query: Query) -> list[Rescoring]:
        # It cuts capitals into scraps, and predicts them worse than the other models do.
        if query.style.shouting:
            return []
        at_caret = self._words_after((), spaced=self._before.endswith(" "))
        if not query.phrase:
            self._window.follow(PREFACE + self._before.rstrip(" "), query.deadline)
            votes = self._neighbours.votes(self._window.known[()].state, only_shared=not query.style.typed)
            return [_TransformerPrediction(self._window, at_caret, votes, self._model, query.style)]
        branch = at_caret.branch(joined(query.phrase, self._model.language))
        if len(query.phrase) > 1 and query.share >= _LIKELY_PHRASE:
            self._window.reach(branch)
        if branch not in self._window.known:
            return []
        votes = self._neighbours.votes(self._window.known[branch].state, only_shared=True)
        words = self._words_after(branch, spaced=True)
        return [_TransformerPrediction(self._window, words, votes, self._model, None)]

    def _words_after(self, root: Branch, *, spaced: bool) -> WordScorer:
        return WordScorer(self._window, self._subwords, self._model, root, spaced=spaced)


class _TransformerPrediction(Rescoring):
    name = "transformer"

    def __init__(
        self,
        window: ContextWindow,
        words: WordScorer,
        votes: Votes,
        model: LoadedModel,
        style: CaseStyle | None,
    ) -> None:
        """`style` is None after a phrase."""
        self._window = window
        self._words = words
        self._votes = votes
        self._model = model
        self._is_at_caret = style is not None
        self._style = style or CaseStyle("")

    def nominate(self, key: str, count: int) -> set[str]:
        remembered = (word for word in self._votes.weights if is_word(word) and fold(word).startswith(key))
        return self._words.nominees(key, count).union(remembered)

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
        return self._votes.mixed_with(words, chances)

    def look_ahead(self, shares: dict[str, float]) -> None:
        style = self._style
        # A likely piece may begin a word that nothing has nominated.
        likely = self._words.first_pieces(style.typed, _FRAGMENTS) | {
            self._words.branch(word): share for word, share in shares.items() if style.is_start_of(word)
        }
        waiting = [
            branch for branch in likely if likely[branch] >= _LIKELY and branch not in self._window.known
        ]
        waiting.sort(key=likely.__getitem__, reverse=True)
        if waiting and (not style.typed or likely[waiting[0]] >= _LIKELY_WITHIN_WORD):
            self._window.look_ahead(waiting)

    def discover(self, words: list[str], prior: np.ndarray) -> set[str]:
        key = fold(self._style.typed)
        if not key.isascii():
            return set()
        completions = self.score(words, prior)[list(map(self._style.is_start_of, words))]
        is_new = len(key) > 3 and not range(*prefix_range(self._model.vocabulary.keys, key))
        least = _UNEXPLAINED * completions.max(initial=0)
        unknown = self._words.discover(self._style.typed, beyond_first_piece=is_new, least=least)
        return self._words.longer_words(key).union(filter(None, [unknown]))

    def read_ahead(self) -> Iterator[None]:
        return self._window.read_ahead(self._words.first_pieces(self._style.typed, _STARTS_IN_A_PAUSE))
