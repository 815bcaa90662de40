"""The document as a scorer: counts of its words, the nearest weighing most."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from predictor.model.token_stream import TokenStream
from predictor.model.vocabulary import Vocabulary, largest, prefix_range
from predictor.scorers.counts import CountsPrediction, Followers
from predictor.scorers.interface import Prediction, Query, Scorer
from predictor.text.letters import OPENING
from predictor.text.tokens import BEGIN, Tokeniser, is_word
from predictor.text.words import fold

_MOST_TOKENS = 1 << 15
_NEARNESS = (np.arange(_MOST_TOKENS, dtype=np.float64) / 40 + 1) ** -0.7
# The words next to the caret are the least likely to come again.
_NEARNESS[:3] = 0.02, 0.15, 0.4
# What a word of a greeting counts for, since the letter is unlikely to use it again.
_IN_GREETING = 0.02
# The model nominates words as common as this by itself.
_COMMON = 1e-3
_CHARACTERS_A_STEP = 3000
_LONGEST_CONTEXT = 3


class DocumentScorer(Scorer):
    def __init__(self, tokeniser: Tokeniser, vocabulary: Vocabulary) -> None:
        self.behind = DocumentCounts(tokeniser, vocabulary, before_caret=True)
        self._ahead = DocumentCounts(tokeniser, vocabulary, before_caret=False)
        self.stream = self.behind.stream
        self.tokens_ahead = self._ahead.stream.tokens

    def approach(self, before: str, after: str) -> Iterator[None]:
        yield from self.behind.approach(before)
        yield from self._ahead.approach(after)

    def observe(self, before: str, after: str) -> bool:
        return self.behind.follow(before) | self._ahead.follow(after)

    def predict(self, query: Query) -> Sequence[Prediction]:
        words = [
            CountsPrediction(side, "document", 1) for side in (self.behind, self._ahead) if side.uses > 1
        ]
        followers = self.behind.followers(query.last_tokens(_LONGEST_CONTEXT))
        return words + [
            CountsPrediction(counts, "document", order) for order, counts in enumerate(followers, 2)
        ]

    def words_starting(self, key: str, count: int) -> list[str]:
        return self.behind.heaviest(key, count) + self._ahead.heaviest(key, count)

    def has_used(self, word: str) -> bool:
        return any(any(side.weights([word, word.lower()])) for side in (self.behind, self._ahead))


class DocumentCounts:
    """The words on one side of the caret."""

    _numbers: np.ndarray

    def __init__(self, tokeniser: Tokeniser, vocabulary: Vocabulary, *, before_caret: bool) -> None:
        self.stream = TokenStream(tokeniser, vocabulary)
        self._vocabulary = vocabulary
        self._before_caret = before_caret
        self._text: str | None = None
        self._forget_tokens()
        self.follow("")

    def approach(self, text: str) -> Iterator[None]:
        """Reads in short steps, until little is left for `follow`."""
        for end in range(self.stream.characters_read(text), len(text), _CHARACTERS_A_STEP)[1:]:
            self.follow(text[:end])
            self._text = None  # So that the next `follow` tells of the change, even if this was all.
            yield

    def follow(self, text: str) -> bool:
        """Returns whether the text is different."""
        if text == self._text:
            return False
        self._text = text
        unchanged = self.stream.follow(text)
        if unchanged <= 1:
            self._forget_tokens()
            unchanged = 0
        new = [self._number(token) for token in self.stream.tokens[unchanged:_MOST_TOKENS]]
        self._numbers = np.concatenate([self._numbers[:unchanged], np.array(new, dtype=np.intp)])
        self._caseless_numbers = np.array(self._caseless, dtype=np.intp)[self._numbers]
        self.uses = len(self._numbers)
        self._nearness = _NEARNESS[: self.uses][:: -1 if self._before_caret else 1]
        if greeting := self._greeting():
            self._nearness = self._nearness.copy()
            self._nearness[greeting] *= _IN_GREETING
        self._weights = np.bincount(self._numbers, self._nearness, len(self._tokens))
        self.total = float(self._nearness.sum())
        self.kinds = int(np.count_nonzero(self._weights))
        return True

    def weights(self, words: list[str]) -> list[float]:
        weight = self._weights.item
        return [0 if number is None else weight(number) for number in map(self._numbering.get, words)]

    def heaviest(self, key: str, count: int) -> list[str]:
        start, stop = prefix_range(self._keys, key)
        numbers = self._by_key[start:stop]
        if len(numbers) > count:
            numbers = [numbers[place] for place in largest(self._weights[numbers], count).tolist()]
        return [self._tokens[number] for number in numbers if self._weights.item(number)]

    def followers(self, context: list[str]) -> list[Followers]:
        """What has followed the last token, the last two, and so on while anything has. Case is ignored."""
        found = []
        for length, token in enumerate(reversed(context[-self.uses :]), start=1):
            number = self._caseless_numbering.get(token.lower())
            if number is None:
                break
            if length == 1:
                places = (self._caseless_numbers[:-1] == number).nonzero()[0] + 1
            else:
                places = places[(places >= length) & (self._caseless_numbers[places - length] == number)]
            if not len(places):
                break
            weights: dict[str, float] = {}
            for number, near in zip(
                self._numbers[places].tolist(), self._nearness[places].tolist(), strict=True
            ):
                token = self._tokens[number]
                weights[token] = weights.get(token, 0) + near
            found.append(Followers(weights, len(places)))
        return found

    def _greeting(self) -> list[int]:
        """The places of the words in the first greeting, other than names."""
        tokens = self.stream.tokens
        if OPENING not in self._numbering or OPENING not in tokens[: self.uses]:
            return []
        line = takewhile(lambda place: tokens[place] != BEGIN, reversed(range(tokens.index(OPENING) - 1)))
        return [place for place in line if tokens[place].islower()]

    def _forget_tokens(self) -> None:
        self._numbers = np.zeros(0, dtype=np.intp)
        self._tokens: list[str] = []
        self._numbering: dict[str, int] = {}
        self._caseless: list[int] = []
        self._caseless_numbering: dict[str, int] = {}
        # The words worth nominating, by folded spelling.
        self._keys: list[str] = []
        self._by_key: list[int] = []

    def _number(self, token: str) -> int:
        number = self._numbering.get(token)
        if number is None:
            number = self._numbering[token] = len(self._tokens)
            self._tokens.append(token)
            self._caseless.append(self._caseless_numbering.setdefault(token.lower(), number))
            if is_word(token) and self._vocabulary.frequency(token) < _COMMON:
                place = bisect_left(self._keys, fold(token))
                self._keys.insert(place, fold(token))
                self._by_key.insert(place, number)
        return number
