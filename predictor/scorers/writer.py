"""The writer's learnt words, and the active topics, as a scorer."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp

from predictor.personal.counts import MEMORY, SHARED, WRITER, context_key, is_clean_context
from predictor.personal.reader import ActiveCollection, PersonalReader
from predictor.scorers.counts import CountsPrediction, Followers
from predictor.scorers.interface import Prediction, Query, Scorer
from predictor.text.words import fold

# What a use still weighs however long ago it was, where a use just now weighs 1.
_LASTING = 0.05
_MOST_FOLLOWERS = 24
_HABIT_RATE = 1e-5
_LARGE_STORE = 200_000
_CACHED = 1 << 13


class WriterScorer(Scorer):
    """Until a word is begun, it leaves out what only one document has taught."""

    depends_on_letters = True

    def __init__(self, personal: PersonalReader) -> None:
        self._personal = personal
        self._whole: list[_StoredCounts] = []
        self._shared: list[_StoredCounts] = []

    def observe(self, before: str, after: str) -> bool:
        personal = self._personal
        if not personal.refresh():
            return False
        self._whole = [_StoredCounts(personal, each, only_shared=False) for each in personal.collections]
        self._shared = [_StoredCounts(personal, each, only_shared=True) for each in personal.collections]
        return True

    def predict(self, query: Query) -> list[Prediction]:
        collections = self._whole if query.style.typed else self._shared
        return [prediction for each in collections for prediction in each.predictions(query.last_tokens(2))]

    def words_starting(self, key: str, count: int) -> list[str]:
        return [word for each in self._whole for word in each.heaviest(key, count)]

    def has_habit(self, pair: list[str]) -> bool:
        return any(each.has_habit(pair) for each in self._shared)


class _StoredPrediction(CountsPrediction):
    def nominate(self, key: str, count: int) -> list[str]:
        # A large store has words for every context and letter, and scoring many is slow.
        is_crowded = self.order > 1 or self.counts.uses > _LARGE_STORE
        return self.counts.heaviest(key, (count + 2) // 3 if is_crowded else count)


class _StoredCounts:
    """One collection's words, read from the store as they are needed."""

    def __init__(self, personal: PersonalReader, collection: ActiveCollection, *, only_shared: bool) -> None:
        id_, topic, clock, kinds = collection
        self._rows = personal.rows
        self._id = id_
        self._name = "writer" if topic == WRITER else f"topic {id_}"
        # A topic is a reference text, which the writer has switched on for the sake of its phrases.
        self._is_visible = f"origin = {SHARED}" if only_shared and topic == WRITER else "1"
        self._now = clock / MEMORY
        self.uses, self.kinds = max(clock, kinds), kinds
        self.total = MEMORY * (1 - exp(-self.uses / MEMORY)) + _LASTING * self.uses
        self._weight = lru_cache(_CACHED)(self._read_weight)
        self.heaviest = lru_cache(_CACHED // 4)(self._heaviest)
        self._followers = lru_cache(_CACHED // 4)(self._read_followers)

    def predictions(self, tokens: list[str]) -> list[Prediction]:
        predictions: list[Prediction] = [_StoredPrediction(self, "writer", 1, self._name)]
        for length in range(1, len(tokens) + 1):
            context = tokens[-length:]
            if not is_clean_context(context) or not (followers := self._followers(context_key(context))):
                break
            predictions.append(_StoredPrediction(followers, "writer", length + 1, self._name))
        return predictions

    def weights(self, words: list[str]) -> Iterable[float]:
        return map(self._weight, words)

    def has_habit(self, pair: list[str]) -> bool:
        """Whether one word has mostly followed these two, and more often than chance would have it."""
        followers = self._followers(context_key(pair))
        return followers is not None and followers.has_favourite and followers.uses > _HABIT_RATE * self.uses

    def _weigh(self, uses: int, heat: float) -> float:
        return exp(min(heat - self._now, 30)) + _LASTING * uses

    def _read_weight(self, word: str) -> float:
        query = "SELECT uses, heat FROM words WHERE collection = ? AND key = ? AND word = ?"
        rows = self._rows(f"{query} AND {self._is_visible}", self._id, fold(word), word)
        return self._weigh(*rows[0]) if rows else 0

    def _heaviest(self, key: str, count: int) -> list[str]:
        if not key:
            # These would be the commonest words of the language, which the model nominates anyway.
            return []
        if len(key) > 1:
            where = "AND key >= ?3 AND key < ?3 || char(1114111) ORDER BY +heat"
        else:
            where = "AND substr(key, 1, 1) = ?3 ORDER BY heat"
        query = f"SELECT word FROM words WHERE collection = ?1 AND {self._is_visible} {where} DESC LIMIT ?2"
        return [word for (word,) in self._rows(query, self._id, count, key)]

    def _read_followers(self, context: str) -> Followers | None:
        query = (
            f"SELECT word, uses, heat, {self._is_visible} FROM followers WHERE collection = ? AND context = ?"
            " ORDER BY heat DESC LIMIT ?"
        )
        rows = self._rows(query, self._id, context, _MOST_FOLLOWERS)
        weights = {word: self._weigh(uses, heat) for word, uses, heat, _ in rows}
        hidden = {word for word, _, _, is_visible in rows if not is_visible}
        return Followers(weights, sum(row[1] for row in rows), hidden) if len(hidden) < len(rows) else None
