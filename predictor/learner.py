"""Learns from text, and from how well each source would have predicted it."""

import sqlite3
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import compress, islice, pairwise, takewhile

from predictor.loaded_model import LoadedModel
from predictor.model.token_stream import TokenStream
from predictor.personal.counts import WRITER, WordCollection
from predictor.personal.decisions import WordStatus, decide, decision_on
from predictor.personal.documents import new_name, origin_of
from predictor.personal.my_words import MyWords, topic_name
from predictor.ranking.context import Context
from predictor.secrets.blotting import without_secrets
from predictor.state_learner import StateLearner
from predictor.text.casing import CaseStyle
from predictor.text.letters import OPENING, mark_at_end
from predictor.text.tokens import BEGIN, is_word
from predictor.text.words import WORD

# Large batches are learnt faster, but make other copies wait longer. So only a long text gets them.
_FIRST_BATCH, _LARGEST_BATCH = 60_000, 480_000
_CONTEXT_CHARACTERS = 2000
# Short lines, like "Thanks,", are habits. Longer ones that come again are copies.
_SHORTEST_COPY = 8
_LONGEST_HABIT = 200
_WORDS_TO_JUDGE_BY = 200
# The neural model reads about a thousand characters a second.
_CHARACTERS_REMEMBERED = 20_000
_LEARNING_RATE, _MOST_BIAS = 0.01, 1.5

_Passage = tuple[list[str], int]


class Learner:
    """Slow, so keep it off the UI thread. Use it from one thread at a time."""

    def __init__(self, model: LoadedModel, my_words: MyWords, states: StateLearner | None = None) -> None:
        """With `states`, it fills a neural model's memory too."""
        self._model = model
        self._store = my_words.store
        self._my_words = my_words
        self._context = Context(model, self._store)
        self._states = states
        self.hurry = threading.Event()
        """While this is set, the neural model's memory is left out, since that is the slow part."""

    def learn(self, text: str, before: str = "", names: Sequence[str] = ()) -> None:
        """Learns typed text. It follows `before`, of which only two words of context are kept.

        `names` are those that its document has had. With none, the text is a document of its own.
        """
        if self._my_words.paused or not WORD.search(text):
            return
        names = names or [_name_for(text)]
        before = before[-_CONTEXT_CHARACTERS:]
        whole = without_secrets(before + text)
        self._adapt(whole, len(before))
        for number, lines in enumerate(_batches(whole[len(before) :].splitlines())):
            self._keep(lines, "" if number else whole[: len(before)], WRITER, names, skip_copies=False)
        for _ in self._remember(_start_of(whole[len(before) :], _CHARACTERS_REMEMBERED), names):
            pass

    def rename(self, names: Sequence[str]) -> None:
        """Notes that these names are one document's, so that opening it again does not make it a second."""
        with self._store.changing() as connection:
            origin_of(connection, names)

    def learn_from(self, texts: Iterable[str], topic: str | None = None, name: str = "") -> Iterator[int]:
        """Learns old texts, into a topic if one is named. A paragraph is never learnt twice.

        The texts are parts of the document `name`, or else each is a document of its own.
        Each step of the iterator stores a little more, and gives the number of new words in it.
        """
        collection = WRITER if topic is None else topic_name(topic)
        to_remember = _CHARACTERS_REMEMBERED if topic is None else 0
        for text in texts:
            names = [name or _name_for(text)]
            for lines in _batches(without_secrets(text).splitlines()):
                if self._my_words.paused:
                    return
                new_words, new_lines = self._keep(lines, "", collection, names, skip_copies=True)
                yield new_words
                if new_words and (part := _start_of("\n".join(new_lines), to_remember)):
                    to_remember -= len(part)
                    yield from (0 for _ in self._remember(part, names))

    def _remember(self, text: str, names: Sequence[str]) -> Iterator[None]:
        steps = self._states.learn(text, names) if self._states else ()
        return takewhile(lambda _: not self.hurry.is_set(), steps)

    def _keep(
        self, lines: list[str], before: str, topic: str, names: Sequence[str], *, skip_copies: bool
    ) -> tuple[int, list[str]]:
        """Gives the number of words that it learnt, and their lines."""
        passages = list(self._passages(lines, before))
        # Judging is slow, so it is done before other copies have to wait for this one.
        verdicts = self._judge(passages)
        with self._store.changing() as connection:
            collection = WordCollection(connection, topic, self._model.language.code)
            is_kept = [_is_new(collection, passage) or not skip_copies for passage in passages]
            passages = list(compress(passages, is_kept))
            _use_chosen_cases(connection, passages, self._model)
            collection.count(passages, origin_of(connection, names))
            learnt = Counter(
                token for tokens, start in passages for token in tokens[start:] if is_word(token)
            )
            for word in filter(learnt.__contains__, verdicts):
                # A reference text is trusted on the spelling of its own terms, if it uses them again.
                is_waiting = verdicts[word] and (topic == WRITER or learnt[word] < 2)
                decide(
                    connection, word, WordStatus.WAITING if is_waiting else WordStatus.LEARNT, overrule=False
                )
        return learnt.total(), list(compress(lines, is_kept))

    def _judge(self, passages: list[_Passage]) -> dict[str, bool]:
        """Whether each unknown word that has no decision yet is misspelt."""
        unknown = set(
            filter(self._is_unknown, {token for tokens, start in passages for token in tokens[start:]})
        )
        # Only there does a capital show a name.
        within_sentence = {
            token
            for tokens, _ in passages
            for before, token in pairwise(tokens)
            if token in unknown and before not in (BEGIN, OPENING)
        }
        with self._store.reading() as connection:
            undecided = sorted(word for word in unknown if decision_on(connection, word) is None)
        is_misspelt = self._model.is_misspelt
        return {word: is_misspelt(word, starts_sentence=word not in within_sentence) for word in undecided}

    def _passages(self, lines: list[str], before: str) -> Iterator[_Passage]:
        """Each line stands alone, unless a greeting or a sign-off says what kind of line it is."""
        for line in lines:
            yield self._read(line, before)
            above = (before + line).rstrip()
            before = above + "\n" if mark_at_end(above, len(above), self._model.language.code) else ""

    def _read(self, line: str, before: str) -> _Passage:
        stream = TokenStream(self._model.tokeniser, self._model.vocabulary)
        stream.follow(before)
        start = len(stream.tokens)
        stream.follow(before + line)
        return stream.tokens, start

    def _is_unknown(self, token: str) -> bool:
        return is_word(token) and not self._model.is_known(token)

    def _adapt(self, text: str, start: int) -> None:
        """Raises the bias of the counts that predict this text well, by a step of gradient ascent."""
        steps: dict[str, float] = {}
        for word in islice(WORD.finditer(text, start), _WORDS_TO_JUDGE_BY):
            self._context.read(text[: word.start()])
            mixture = self._context.mixture_after((), CaseStyle(word[0][0]))
            for source, gradient in mixture.gradients(self._context.stream.in_usual_case(word[0])):
                steps[source] = steps.get(source, 0) + _LEARNING_RATE * gradient
        with self._store.changing() as connection:
            connection.executemany(
                "INSERT INTO leanings VALUES (?1, max(-?3, min(?3, ?2)))"
                " ON CONFLICT (source) DO UPDATE SET leaning = max(-?3, min(?3, leaning + ?2))",
                ((source, step, _MOST_BIAS) for source, step in steps.items()),
            )


def _name_for(text: str) -> str:
    """A long text that comes again is the same document. A short one may be a habit."""
    return blake2b(text.encode(errors="replace")).hexdigest() if len(text) > _LONGEST_HABIT else new_name()


def _start_of(text: str, characters: int) -> str:
    """In whole words."""
    return text if len(text) <= characters else text[:characters].rpartition(" ")[0]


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


def _is_new(collection: WordCollection, passage: _Passage) -> bool:
    tokens, start = passage
    if len(tokens) - start < _SHORTEST_COPY:
        return True
    return collection.is_new(blake2b(" ".join(tokens[start:]).lower().encode(), digest_size=8).digest())


def _use_chosen_cases(connection: sqlite3.Connection, passages: list[_Passage], model: LoadedModel) -> None:
    chosen = {
        token: found.word
        for token in {token for tokens, _ in passages for token in tokens}
        if (found := decision_on(connection, token)) and found.state == WordStatus.APPROVED
        if not model.is_other_word(token, found.word)
    }
    for tokens, _ in passages if chosen else ():
        tokens[:] = [chosen.get(token, token) for token in tokens]
