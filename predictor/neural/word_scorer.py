"""Turns the neural model's probabilities for pieces into probabilities for whole words."""

import numpy as np

from predictor.loaded_model import LoadedModel
from predictor.model.vocabulary import largest
from predictor.neural.context_window import ContextWindow
from predictor.neural.subwords import Subwords
from predictor.neural.transformer import Branch
from predictor.text.tokens import is_word

# Words that are not among the candidates weigh their frequency, or this share of it if they would need
# a capital. Unknown words weigh a little too.
_RAISED_OTHERS, _UNKNOWN_OTHERS = 0.03, 3e-8
_SURELY_WHOLE = 0.6
_LONGEST_DISCOVERY = 6


class WordScorer:
    """Scores the words that may start at one place: the caret, or the end of a phrase."""

    def __init__(
        self, window: ContextWindow, subwords: Subwords, model: LoadedModel, root: Branch, *, spaced: bool
    ) -> None:
        self._window = window
        self._subwords = subwords
        self._model = model
        self._root = root
        self._spaced = spaced

    def branch(self, word: str) -> Branch:
        return self._root + self._subwords.of_word(" " * self._spaced + word)

    def nominees(self, key: str, count: int) -> set[str]:
        """Words that the vocabulary has, so never a fragment."""
        words = set()
        for piece in self._likeliest(self._root, key, count, spaced=self._spaced):
            if self._model.is_known(self._subwords.texts[piece]):
                words.add(self._subwords.texts[piece])
            words.add(self._subwords.commonest_word[piece])
        return words - {""}

    def beginnings(self, key: str, count: int) -> list[str]:
        """The likeliest first pieces, in lower case."""
        pieces = self._likeliest(self._root, key, count, spaced=self._spaced)
        return [self._subwords.texts[piece].lower() for piece in pieces]

    def probabilities(
        self, words: list[str], others: np.ndarray, *, starts_sentence: bool = False
    ) -> np.ndarray:
        """`others` has each word's probability from the other sources.

        A word's pieces are followed as far as the neural model has been run. What is left there is shared
        among the words that go on from that point, in proportion to the other sources.
        """
        known, vocabulary = self._window.known, self._model.vocabulary
        raised = 1 if starts_sentence else _RAISED_OTHERS
        rivals, result = dict(zip(words, others.tolist(), strict=True)), dict[str, float]()
        sharing: dict[Branch, list[str]] = {}
        for word in rivals:
            branch, chance = self.branch(word), 1.0
            for end in range(len(self._root), len(branch)):
                chance *= known[branch[:end]].item(branch[end])
                if branch[: end + 1] not in known:
                    sharing.setdefault(branch[: end + 1], []).append(word)
                    break
            else:
                chance *= self._ends(branch)
            result[word] = chance
        for branch, sharers in sharing.items():
            total = 0.0
            if len(branch) == len(self._root) + 1:
                first = branch[-1]
                everyone = self._subwords.frequency.item(first)
                everyone += raised * self._subwords.raised_frequency.item(first)
                counted = sum(
                    vocabulary.frequency(word) or raised * vocabulary.frequency(word.lower())
                    for word in sharers
                )
                total += max(everyone - counted, 0) + _UNKNOWN_OTHERS
            weights = [rivals[word] + _UNKNOWN_OTHERS for word in sharers]
            total += sum(weights)
            for word, weight in zip(sharers, weights, strict=True):
                result[word] *= weight / total
        return np.array(list(result.values()))

    def whole_piece(self, word: str) -> float:
        """The probability of a word that is one piece, and otherwise 0."""
        piece, *more = self.branch(word)[len(self._root) :]
        return 0 if more else self._window.known[self._root].item(piece)

    def discover(self, typed: str, *, beyond_first_piece: bool, least: float) -> str | None:
        """Spells out the likeliest word piece by piece, and so finds words that the vocabulary lacks."""
        branch, rest, spaced = self._root, typed, self._spaced
        if beyond_first_piece and len(whole := self.branch(typed)) > len(branch) + 1:
            branch, rest, spaced = whole[:-1], self._subwords.texts[whole[-1]], False
        if not self.reach(branch):
            return None
        for piece in self._likeliest(branch, rest.lower(), 1, spaced=spaced):
            if not beyond_first_piece and self._window.known[branch].item(piece) < least:
                return None
            branch += (piece,)
            while len(branch) <= len(self._root) + _LONGEST_DISCOVERY and self.reach(branch):
                if self._ends(branch) >= _SURELY_WHOLE:
                    word = self._subwords.decode(branch[len(self._root) :]).strip()
                    return word if is_word(word) else None
                following = self._window.known[branch][self._subwords.continuing]
                branch += (self._subwords.continuing.item(following.argmax()),)
        return None

    def has_run(self, word: str) -> bool:
        return self.branch(word) in self._window.known

    def run(self, words: list[str]) -> bool:
        """Runs as many of the words as there is time for. Returns whether it ran any."""
        return self._window.look_ahead([self.branch(word) for word in words])

    def reach(self, branch: Branch) -> bool:
        if branch not in self._window.known:
            self._window.look_ahead([branch])
        return branch in self._window.known

    def _ends(self, branch: Branch) -> float:
        """The chance that the word stops here."""
        return max(1 - float(self._window.known[branch].take(self._subwords.continuing).sum()), 1e-6)

    def _likeliest(self, branch: Branch, letters: str, count: int, *, spaced: bool) -> list[int]:
        pieces = self._subwords.starting(letters, spaced=spaced)
        likeliest: list[int] = pieces[largest(np.take(self._window.known[branch], pieces), count)].tolist()
        return likeliest
