"""Finds the words to underline."""

import re
import unicodedata
from collections.abc import Iterator

from predictor.loaded_model import LoadedModel
from predictor.personal.decisions import WordStatus, status_of
from predictor.personal.reader import PersonalReader
from predictor.personal.store import Store
from predictor.text.tokens import is_word
from predictor.text.words import WORD, split_elisions, straighten

_CHUNK = re.compile(r"\S+")


class SpellChecker:
    """For one thread."""

    def __init__(self, model: LoadedModel, store: Store | None) -> None:
        self._model = model
        self._personal = PersonalReader(store, model.language.code)

    def unknown_words(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each word that neither the model nor the writer vouches for.

        Addresses, file names, codes and abbreviations in capitals are not checked.
        """
        self._personal.refresh()
        tokens = {chunk: self._model.tokeniser.tokens(chunk.replace("-", " ")) for chunk in set(text.split())}
        unknown = set(filter(self._is_unknown, set().union(*tokens.values())))
        suspects = {chunk for chunk, its_tokens in tokens.items() if not unknown.isdisjoint(its_tokens)}
        return [
            span
            for chunk in _CHUNK.finditer(text)
            if chunk[0] in suspects
            for word, span in self._words(chunk)
            if word in unknown and word in tokens[chunk[0]]
        ]

    def _is_unknown(self, token: str) -> bool:
        model, personal = self._model, self._personal
        if model.is_known(token) or not is_word(token) or token.isupper():
            return False
        for form in {token, token.removesuffix("'s")}:
            decision = personal.decision(form.lower())
            if (decision or personal.has_used(form)) and status_of(
                form, decision, model
            ) != WordStatus.WAITING:
                return False
        return True

    def _words(self, chunk: re.Match[str]) -> Iterator[tuple[str, tuple[int, int]]]:
        for found in WORD.finditer(chunk[0]):
            start = chunk.start() + found.start()
            for part in split_elisions(found[0], self._model.language):
                yield unicodedata.normalize("NFKC", straighten(part)), (start, start + len(part))
                start += len(part)
