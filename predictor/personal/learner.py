"""Learns from text, and from how well each source would have predicted it."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import islice

from predictor.context import Context
from predictor.knowledge import Knowledge
from predictor.personal.counts import WRITER, Collection
from predictor.personal.decisions import State, decide, decision_on
from predictor.personal.my_words import MyWords, topic_name
from predictor.personal.recent import ERA_QUERY
from predictor.secrets.blotting import without_secrets
from predictor.sources.reader import Reader
from predictor.text.tokens import is_word
from predictor.text.words import WORD

# Large batches are learnt faster, but make other copies wait longer. So only a long text gets them.
_FIRST_BATCH, _LARGEST_BATCH = 60_000, 480_000
_CONTEXT_CHARACTERS = 2000
# Short lines, like "Thanks,", are habits. Longer ones that come again are copies.
_SHORTEST_COPY = 8
_WORDS_TO_JUDGE_BY = 200
_LEANING_STEP, _MOST_LEANING = 0.01, 1.5

_Passage = tuple[list[str], int]


class Learner:
    """Slow, so keep it off the UI thread. Use it from one thread at a time."""

    def __init__(self, knowledge: Knowledge, my_words: MyWords) -> None:
        self._knowledge = knowledge
        self._store = my_words.store
        self._my_words = my_words
        self._context = Context(knowledge, self._store)

    def learn(self, text: str, before: str = "") -> None:
        """Learns typed text. It follows `before`, of which only two words of context are kept."""
        if self._my_words.paused or not WORD.search(text):
            return
        before = before[-_CONTEXT_CHARACTERS:]
        whole = without_secrets(before + text)
        self._adapt(whole, len(before))
        for number, lines in enumerate(_batches(whole[len(before) :].splitlines())):
            self._keep(lines, "" if number else whole[: len(before)], WRITER, skip_copies=False)
        with self._store.reading() as connection:
            era = connection.execute(ERA_QUERY).fetchall()
        self._store.recent = self._store.recent.with_passage(whole[len(before) :], era)

    def learn_from(self, texts: Iterable[str], topic: str | None = None) -> Iterator[int]:
        """Learns old texts, into a topic if one is named. A paragraph is never learnt twice.

        Each step of the iterator stores a little more, and gives the number of new words in it.
        """
        name = WRITER if topic is None else topic_name(topic)
        for text in texts:
            for lines in _batches(without_secrets(text).splitlines()):
                if self._my_words.paused:
                    return
                yield self._keep(lines, "", name, skip_copies=True)

    def _keep(self, lines: list[str], before: str, topic: str, *, skip_copies: bool) -> int:
        passages = [self._read(line, "" if number else before) for number, line in enumerate(lines)]
        unknown = filter(self._is_unknown, {token for tokens, start in passages for token in tokens[start:]})
        # Judging is slow, so it is done before other copies have to wait for this one.
        with self._store.reading() as connection:
            undecided = sorted(word for word in unknown if decision_on(connection, word) is None)
        doubtful = set(filter(self._knowledge.speller.looks_misspelt, undecided))
        with self._store.changing() as connection:
            collection = Collection(connection, topic, self._knowledge.language.code)
            passages = [passage for passage in passages if _is_new(collection, passage) or not skip_copies]
            _use_chosen_cases(connection, passages, self._knowledge)
            collection.count(passages)
            learnt = Counter(
                token for tokens, start in passages for token in tokens[start:] if is_word(token)
            )
            for word in filter(learnt.__contains__, undecided):
                # A reference text is trusted on the spelling of its own terms, if it uses them again.
                is_waiting = word in doubtful and (topic == WRITER or learnt[word] < 2)
                decide(connection, word, State.WAITING if is_waiting else State.LEARNT, overrule=False)
        return learnt.total()

    def _read(self, line: str, before: str) -> _Passage:
        reader = Reader(self._knowledge.tokeniser, self._knowledge.vocabulary)
        reader.follow(before)
        start = len(reader.tokens)
        reader.follow(before + line)
        return reader.tokens, start

    def _is_unknown(self, token: str) -> bool:
        return is_word(token) and not self._knowledge.is_known(token)

    def _adapt(self, text: str, start: int) -> None:
        """Leans towards the sources that gave the writer's words more than their share."""
        steps: dict[str, float] = {}
        for word in islice(WORD.finditer(text, start), _WORDS_TO_JUDGE_BY):
            mixture, _ = self._context.read(text[: word.start()])
            for source, surprise in mixture.merits(self._context.reader.in_usual_case(word[0])):
                steps[source] = steps.get(source, 0) + _LEANING_STEP * surprise
        with self._store.changing() as connection:
            connection.executemany(
                "INSERT INTO leanings VALUES (?1, max(-?3, min(?3, ?2)))"
                " ON CONFLICT DO UPDATE SET leaning = max(-?3, min(?3, leaning + ?2))",
                ((source, step, _MOST_LEANING) for source, step in steps.items()),
            )


def _batches(lines: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size, limit = 0, _FIRST_BATCH
    for line in lines:
        batch.append(line)
        size += len(line) + 1
        if size > limit:
            yield batch
            batch, size, limit = [], 0, min(2 * limit, _LARGEST_BATCH)
    if batch:
        yield batch


def _is_new(collection: Collection, passage: _Passage) -> bool:
    tokens, start = passage
    if len(tokens) - start < _SHORTEST_COPY:
        return True
    return collection.is_new(blake2b(" ".join(tokens[start:]).lower().encode(), digest_size=8).digest())


def _use_chosen_cases(connection: sqlite3.Connection, passages: list[_Passage], knowledge: Knowledge) -> None:
    chosen = {
        token: found.word
        for token in {token for tokens, _ in passages for token in tokens}
        if (found := decision_on(connection, token)) and found.state == State.APPROVED
        if not knowledge.is_other_word(token, found.word)
    }
    for tokens, _ in passages if chosen else ():
        tokens[:] = [chosen.get(token, token) for token in tokens]
