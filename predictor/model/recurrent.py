"""The small recurrent model that a model folder may hold beside its n-grams.

N-grams see three words back, and only word for word. This sees the whole passage, and knows which
words are alike. Its ids are the commonest words in the vocabulary's order, then one for all rarer
words in lower case and one for those with a capital, and then the marks.
"""

from bisect import bisect_left
from functools import lru_cache

import numpy as np

from predictor.model.cell import State, Weights, step
from predictor.model.vocabulary import Vocabulary, largest
from predictor.text.tokens import UNKNOWN, is_word

# How many of the commonest words are searched for nominees, by the number of letters typed.
_SEARCHED = (400, 5000)
_MOST_LOG_LIFT = 20


class Recurrent:
    def __init__(self, sections: dict[str, np.ndarray], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        own_words, scales = sections["own_words"], sections["scales"].astype(np.float32)
        self._own_words = own_words.data
        marks = str(sections["marks"].data, "utf-8").split()
        self._marks = {mark: id_ for id_, mark in enumerate(marks, start=len(own_words) + 2)}
        vectors = sections["vectors"].reshape(len(own_words) + 2 + len(marks), -1) * scales[:, None]
        width = vectors.shape[1]
        self._weights = Weights(
            vectors=vectors,
            biases=sections["biases"].astype(np.float32),
            gates=sections["gates"].astype(np.float32).reshape(2 * width, -1),
            gate_biases=sections["gate_biases"],
            projection=sections["projection"].astype(np.float32).reshape(-1, width),
        )
        self.blank = State.blank(self._weights)
        self.id = lru_cache(1 << 15)(self._id)
        priors = (self._weights.biases + np.log(sections["shares"]))[: len(own_words)]
        shelves = [np.sort(largest(priors, size)) for size in _SEARCHED]
        self._shelves = [(own_words[ids].data, vectors[ids], priors[ids]) for ids in shelves]
        self._shelves.append((own_words.data, vectors, priors))

    def read(self, state: State, token: str) -> State:
        return step(self._weights, state, self._weights.vectors[self.id(token)])[0]

    def lifts(self, state: State, tokens: list[str]) -> np.ndarray:
        """How many times likelier than usual each token is to come next."""
        ids = np.fromiter(map(self.id, tokens), np.intp, len(tokens))
        logs = self._weights.vectors.take(ids, axis=0) @ state.output + self._weights.biases.take(ids)
        lifts: np.ndarray = np.exp(np.minimum(logs, _MOST_LOG_LIFT), dtype=np.float64)
        return lifts

    def likeliest(self, state: State, letters: int, start: int, stop: int, count: int) -> list[int]:
        """Among the vocabulary's ids from `start` to `stop`, which are those of so many typed letters."""
        ids, vectors, priors = self._shelves[min(letters, len(_SEARCHED))]
        start, stop = bisect_left(ids, start), bisect_left(ids, stop)
        places = largest(vectors[start:stop] @ state.output + priors[start:stop], count)
        return [ids[start + place] for place in places.tolist()]

    def _id(self, token: str) -> int:
        if not is_word(token):
            return self._marks.get(token) or self._marks[UNKNOWN]
        vocabulary, own_words = self._vocabulary, self._own_words
        word = vocabulary.id(token if vocabulary.frequency(token) else vocabulary.usual_case(token) or token)
        place = len(own_words) if word is None else bisect_left(own_words, word)
        if place < len(own_words) and own_words[place] == word:
            return place
        return len(own_words) + token[0].isupper()
