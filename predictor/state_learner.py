"""Fills the neural model's lasting memory from a text whose words have just been learnt."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from predictor.loaded_model import LoadedModel
from predictor.personal.documents import origin_of
from predictor.personal.my_words import MyWords
from predictor.personal.states import StatePassage, add_states
from predictor.text.tokens import GAP, is_word, normalised
from predictor.text.words import fold

if TYPE_CHECKING:
    from predictor.neural.state_reader import StateReader

_CHUNK = re.compile(r"\S+")
_DIGITS = re.compile(r"\w*\d\w*")


class StateLearner:
    def __init__(self, model: LoadedModel, my_words: MyWords, reader: StateReader) -> None:
        self._tokeniser = model.tokeniser
        self._my_words = my_words
        self._reader = reader

    def learn(self, text: str, names: Sequence[str]) -> Iterator[None]:
        """`text` has had its secrets blotted. It pauses after each step of the model."""
        # Forget finds a word only in the spelling that My Words lists.
        text = _CHUNK.sub(self._without_literals, normalised(text))
        learnt = {fold(token) for token in self._tokeniser.tokens(text) if is_word(token)}
        for passage in self._reader.passages(text):
            if passage:
                with self._my_words.store.changing() as connection:
                    # This is slow work, and the writer may have used Forget or Erase meanwhile.
                    if not _has_all(connection, learnt):
                        return
                    origin = origin_of(connection, names)
                    add_states(connection, self._reader.model, StatePassage(origin, *passage))
            yield

    def _without_literals(self, chunk: re.Match[str]) -> str:
        """A state holds something of all that came before it, and addresses and numbers are never learnt."""
        return "…" if GAP in self._tokeniser.chunk_tokens(chunk[0]) else _DIGITS.sub("1", chunk[0])


def _has_all(connection: sqlite3.Connection, keys: set[str]) -> bool:
    query = "SELECT 1 FROM collections JOIN words ON collection = id WHERE key = ?"
    return all(connection.execute(query, (key,)).fetchone() for key in keys)
