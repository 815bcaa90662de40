"""Turns the neural model's probabilities for pieces into probabilities for whole words."""

import numpy as np

from predictor.loaded_model import LoadedModel
from predictor.model.vocabulary import largest, prefix_range
from predictor.neural.context_window import ContextWindow
from predictor.neural.subwords import Subwords
from predictor.neural.transformer import Branch
from predictor.text.tokens import is_word
from predictor.text.words import capitalise, fold

# Words that are not among the candidates weigh their frequency, or this share of it if they would need
# a capital. Unknown words weigh a little too.
_RAISED_OTHERS, _UNKNOWN_OTHERS = 0.03, 3e-8
_SURELY_WHOLE, _HARDLY_GOES_ON = 0.6, 0.97
_LONGEST_DISCOVERY = 6
_ENDINGS = 3
_NEGLIGIBLE, _LIKELY_POSSESSIVE = 1e-4, 0.03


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

    def longer_words(self, key: str) -> set[str]:
        """Words that go on from the pieces that have been run, as `Madam` does from `Mad`."""
        words = set()
        for branch, known in self._window.known.items():
            start = self._word_start(branch) if known.ends < _HARDLY_GOES_ON else ""
            if start and start.lower()[: len(key)] == key[: len(start)]:
                for piece in self._likeliest(branch, key[len(start) :], _ENDINGS, spaced=False):
                    words.add(self._whole_word(start + self._subwords.texts[piece]))
                if known.probabilities[self._subwords.of_word("'s")[0]] > _LIKELY_POSSESSIVE:
                    words.add(f"{start}'s" if self._model.is_known(start) or start.istitle() else "")
        return words - {""}

    def beginnings(self, key: str, count: int) -> list[str]:
        """The likeliest first pieces, in lower case."""
        pieces = self._likeliest(self._root, key, count, spaced=self._spaced)
        return [self._subwords.texts[piece].lower() for piece in pieces]

    def first_pieces(self, typed: str, count: int) -> dict[Branch, float]:
        """The likeliest that fit the letters, and the share that each has of the words that do."""
        probabilities = self._window.known[self._root].probabilities
        pieces = self._starting(self._root, typed.lower(), spaced=self._spaced)
        # The letters may also run past the end of a piece.
        shorter = (self.branch(typed[:end])[len(self._root) :] for end in range(1, len(typed)))
        pieces = np.append(pieces, np.array([branch[0] for branch in shorter if len(branch) == 1], np.intp))
        chances = probabilities[pieces]
        total = float(chances.sum()) + 1e-30 if typed else 1
        return {(*self._root, pieces.item(at)): chances.item(at) / total for at in largest(chances, count)}

    def probabilities(
        self, words: list[str], others: np.ndarray, *, starts_sentence: bool = False
    ) -> np.ndarray:
        """`others` has each word's probability from the other sources. Marks count as words.

        A word's pieces are followed as far as the neural model has been run. What is left there is shared
        among the words that go on from that point, in proportion to the other sources.
        """
        known, vocabulary = self._window.known, self._model.vocabulary
        raised = 1 if starts_sentence else _RAISED_OTHERS
        rivals, result = dict(zip(words, others.tolist(), strict=True)), dict[str, float]()
        sharing: dict[Branch, list[str]] = {}
        for word in rivals:
            if word in self._subwords.marks:
                result[word] = float(known[self._root].probabilities[self._subwords.marks[word]].sum())
                continue
            branch, chance = self.branch(word), 1.0
            for end in range(len(self._root), len(branch)):
                chance *= known[branch[:end]].probabilities.item(branch[end])
                if branch[: end + 1] not in known:
                    sharing.setdefault(branch[: end + 1], []).append(word)
                    break
            else:
                chance *= known[branch].ends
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
        # It is given that the word before has ended.
        return np.array(list(result.values())) / (known[self._root].ends if self._spaced else 1)

    def whole_piece(self, word: str) -> float:
        """The probability of a word that is one piece, and otherwise 0."""
        piece, *more = self.branch(word)[len(self._root) :]
        return 0 if more else self._window.known[self._root].probabilities.item(piece)

    def discover(self, typed: str, *, beyond_first_piece: bool, least: float) -> str | None:
        """Spells out the likeliest word piece by piece, and so finds words that the vocabulary lacks."""
        branch, rest, spaced, known = self._root, typed, self._spaced, self._window.known
        if beyond_first_piece and len(whole := self.branch(typed)) > len(branch) + 1:
            branch, rest, spaced = whole[:-1], self._subwords.texts[whole[-1]], False
        if not self._window.reach(branch):
            return None
        for piece in self._likeliest(branch, rest.lower(), 1, spaced=spaced):
            if not beyond_first_piece and known[branch].probabilities.item(piece) < least:
                return None
            branch += (piece,)
            while len(branch) <= len(self._root) + _LONGEST_DISCOVERY and self._window.reach(branch):
                if known[branch].ends >= _SURELY_WHOLE:
                    word = self._subwords.decode(branch[len(self._root) :]).strip()
                    return word if is_word(word) else None
                following = known[branch].probabilities[self._subwords.continuing]
                branch += (self._subwords.continuing.item(following.argmax()),)
        return None

    def _word_start(self, branch: Branch) -> str:
        """The letters of a branch that holds the start of one word here. Otherwise nothing."""
        pieces, starts_word = list(branch[len(self._root) :]), self._subwords.starts_word
        if not pieces or branch[: len(self._root)] != self._root:
            return ""
        letters = "".join(self._subwords.texts[piece] for piece in pieces)
        is_one_word = starts_word[pieces[0]] == self._spaced and not starts_word[pieces[1:]].any()
        return letters if is_one_word and letters.isascii() and letters.isalpha() else ""

    def _whole_word(self, start: str) -> str:
        """The letters if they are a word, or else the commonest word that they begin."""
        if self._model.is_known(start):
            return start
        vocabulary = self._model.vocabulary
        for id_ in vocabulary.likeliest(*prefix_range(vocabulary.keys, fold(start)), 1):
            return capitalise(vocabulary.words[id_]) if start[0].isupper() else vocabulary.words[id_]
        return ""

    def _likeliest(self, branch: Branch, letters: str, count: int, *, spaced: bool) -> list[int]:
        pieces = self._starting(branch, letters, spaced=spaced)
        chances = np.take(self._window.known[branch].probabilities, pieces)
        likeliest: list[int] = pieces[largest(chances, count)].tolist()
        return likeliest

    def _starting(self, branch: Branch, letters: str, *, spaced: bool) -> np.ndarray:
        if letters:
            return self._subwords.starting(letters, spaced=spaced)
        # With no letters every piece fits, and sorting them all is slow.
        pieces = np.flatnonzero(self._window.known[branch].probabilities > _NEGLIGIBLE)
        fits = self._subwords.is_letters[pieces] & (self._subwords.starts_word[pieces] == spaced)
        return pieces.compress(fits)
