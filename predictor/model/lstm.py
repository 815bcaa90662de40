"""The small LSTM that a model folder may hold beside its n-grams.

N-grams see three words back, and only word for word. This sees the whole passage, and knows which
words are alike. Its ids are the commonest words in the vocabulary's order, then one for all rarer
words in lower case and one for those with a capital, and then the marks.
"""

from bisect import bisect_left
from functools import lru_cache

import numpy as np

from predictor.model.lstm_cell import LstmState, LstmWeights, gated
from predictor.model.sections import words_in
from predictor.model.vocabulary import Vocabulary, largest, prefix_range
from predictor.text.letters import LETTER_MARKS
from predictor.text.tokens import UNKNOWN, is_word
from predictor.text.words import compound_parts

# How many of the commonest words are searched for nominees, by the number of letters typed.
_SEARCHED = (400, 5000)
_MOST_LOG_LIFT = 20


class Lstm:
    """Holds the weights, and no state."""

    def __init__(self, sections: dict[str, np.ndarray], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        own_words, scales = sections["own_words"], sections["scales"].astype(np.float32)
        self._own_words = own_words.data
        marks = words_in(sections["marks"])
        self._marks = {mark: id_ for id_, mark in enumerate(marks, start=len(own_words) + 2)}
        vectors = sections["vectors"].reshape(len(own_words) + 2 + len(marks), -1) * scales[:, None]
        width = vectors.shape[1]
        self._weights = LstmWeights(
            vectors=vectors,
            biases=sections["biases"].astype(np.float32),
            # The file holds the gates' weights negated.
            gates=-sections["gates"].astype(np.float32).reshape(2 * width, -1),
            gate_biases=-sections["gate_biases"],
            projection=sections["projection"].astype(np.float32).reshape(-1, width),
        )
        self.has_read_letters = not LETTER_MARKS.isdisjoint(marks)
        self.mark_frequencies = {mark: sections["shares"].item(id_) for mark, id_ in self._marks.items()}
        self._token_gates, self._hidden_gates = np.split(self._weights.gates, 2)
        self._token_sums = lru_cache(1 << 9)(self._sums_of)
        self.blank = LstmState.blank(self._weights)
        self.id = lru_cache(1 << 15)(self._id)
        priors = (self._weights.biases + np.log(sections["shares"]))[: len(own_words)]
        buckets = [np.sort(largest(priors, size)) for size in _SEARCHED]
        self._buckets = [(own_words[ids].data, vectors[ids], priors[ids]) for ids in buckets]
        self._buckets.append((own_words.data, vectors, priors))

    def read(self, state: LstmState, token: str) -> LstmState:
        if token in LETTER_MARKS and token not in self._marks:  # The corpus had no letters.
            return state
        for part in self._parts(token):
            sums = self._token_sums(self.id(part)) + state.hidden @ self._hidden_gates
            state = gated(self._weights, state, sums)[0]
        return state

    def lifts(self, state: LstmState, tokens: list[str]) -> np.ndarray:
        """How many times likelier than usual each token is to come next."""
        ids = np.fromiter(map(self.id, tokens), np.intp, len(tokens))
        logs = self._weights.vectors.take(ids, axis=0) @ state.hidden + self._weights.biases.take(ids)
        lifts: np.ndarray = np.exp(np.minimum(logs, _MOST_LOG_LIFT), dtype=np.float64)
        return lifts

    def likeliest(self, state: LstmState, key: str, count: int) -> list[str]:
        """Among the words whose folded spelling starts with `key`."""
        ids, vectors, priors = self._buckets[min(len(key), len(_SEARCHED))]
        start, stop = (bisect_left(ids, end) for end in prefix_range(self._vocabulary.keys, key))
        if start == stop:
            return []
        places = largest(vectors[start:stop] @ state.hidden + priors[start:stop], count)
        return [self._vocabulary.words[ids[start + place]] for place in places.tolist()]

    def _sums_of(self, id_: int) -> np.ndarray:
        """The half of a step that depends on the token alone, and so is worth remembering."""
        sums: np.ndarray = self._weights.vectors[id_] @ self._token_gates + self._weights.gate_biases
        return sums

    def _parts(self, token: str) -> list[str]:
        """A hyphenated word with no vector of its own is read in parts."""
        return compound_parts(token) if "-" in token and self._own_id(token) is None else [token]

    def _id(self, token: str) -> int:
        if not is_word(token):
            return self._marks.get(token) or self._marks[UNKNOWN]
        first = self._parts(token)[0]
        own_id = self._own_id(first)
        return len(self._own_words) + first[0].isupper() if own_id is None else own_id

    def _own_id(self, token: str) -> int | None:
        vocabulary, own_words = self._vocabulary, self._own_words
        word = vocabulary.id(token if vocabulary.frequency(token) else vocabulary.usual_case(token) or token)
        place = len(own_words) if word is None else bisect_left(own_words, word)
        return place if place < len(own_words) and own_words[place] == word else None
