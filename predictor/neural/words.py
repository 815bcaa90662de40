"""Turns the network's probabilities for pieces into probabilities for whole words."""

import numpy as np

from predictor.knowledge import Knowledge
from predictor.model.vocabulary import largest
from predictor.neural.network import Branch
from predictor.neural.pieces import Pieces
from predictor.neural.stream import Stream
from predictor.text.tokens import is_word

# Words that are not among the candidates weigh their frequency, or this share of it if they would need
# a capital. Unknown words weigh a little too.
_RAISED_OTHERS, _UNKNOWN_OTHERS = 0.03, 3e-8
_SURELY_WHOLE = 0.6
_LONGEST_DISCOVERY = 6


class Place:
    """Where a word may start: at the caret, or after the words of a phrase."""

    def __init__(
        self, stream: Stream, pieces: Pieces, knowledge: Knowledge, root: Branch, *, spaced: bool
    ) -> None:
        self._stream = stream
        self._pieces = pieces
        self._knowledge = knowledge
        self._root = root
        self._spaced = spaced

    def branch(self, word: str) -> Branch:
        return self._root + self._pieces.of_word(" " * self._spaced + word)

    def nominees(self, key: str, count: int) -> set[str]:
        """Words that the vocabulary has, so never a fragment."""
        words = set()
        for piece in self._likeliest(self._root, key, count, spaced=self._spaced):
            if self._knowledge.is_known(self._pieces.texts[piece]):
                words.add(self._pieces.texts[piece])
            words.add(self._pieces.commonest_word[piece])
        return words - {""}

    def beginnings(self, key: str, count: int) -> list[str]:
        """The likeliest first pieces, in lower case."""
        pieces = self._likeliest(self._root, key, count, spaced=self._spaced)
        return [self._pieces.texts[piece].lower() for piece in pieces]

    def probabilities(
        self, words: list[str], others: np.ndarray, *, starts_sentence: bool = False
    ) -> np.ndarray:
        """`others` has each word's probability from the other sources.

        A word's pieces are followed as far as the network has been run. What is left there is shared
        among the words that go on from that point, in proportion to the other sources.
        """
        known, vocabulary = self._stream.known, self._knowledge.vocabulary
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
                everyone = self._pieces.frequency.item(
                    branch[-1]
                ) + raised * self._pieces.raised_frequency.item(branch[-1])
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
        return 0 if more else self._stream.known[self._root].item(piece)

    def discover(self, typed: str, *, beyond_first_piece: bool, least: float) -> str | None:
        """Spells out the likeliest word piece by piece, and so finds words that the vocabulary lacks."""
        branch, rest, spaced = self._root, typed, self._spaced
        if beyond_first_piece and len(whole := self.branch(typed)) > len(branch) + 1:
            branch, rest, spaced = whole[:-1], self._pieces.texts[whole[-1]], False
        if not self._reach(branch):
            return None
        for piece in self._likeliest(branch, rest.lower(), 1, spaced=spaced):
            if not beyond_first_piece and self._stream.known[branch].item(piece) < least:
                return None
            branch += (piece,)
            while len(branch) <= len(self._root) + _LONGEST_DISCOVERY and self._reach(branch):
                if self._ends(branch) >= _SURELY_WHOLE:
                    word = self._pieces.decode(branch[len(self._root) :]).strip()
                    return word if is_word(word) else None
                following = self._stream.known[branch][self._pieces.continuing]
                branch += (self._pieces.continuing.item(following.argmax()),)
        return None

    def _reach(self, branch: Branch) -> bool:
        if branch not in self._stream.known:
            self._stream.look_ahead([branch])
        return branch in self._stream.known

    def _ends(self, branch: Branch) -> float:
        """The chance that the word stops here."""
        return max(1 - float(self._stream.known[branch].take(self._pieces.continuing).sum()), 1e-6)

    def _likeliest(self, branch: Branch, letters: str, count: int, *, spaced: bool) -> list[int]:
        pieces = self._pieces.starting(letters, spaced=spaced)
        likeliest: list[int] = pieces[largest(np.take(self._stream.known[branch], pieces), count)].tolist()
        return likeliest
