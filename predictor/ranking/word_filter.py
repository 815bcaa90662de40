"""The last check on whether a word may be offered, whatever its source."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from predictor.loaded_model import LoadedModel
from predictor.model.vocabulary import prefix_range
from predictor.personal.decisions import WordStatus, status_of
from predictor.ranking.context import Context
from predictor.ranking.repeats import copies_last_sentence, echoes, says_again
from predictor.safety.rules import CONTEXT_TOKENS, Restraint, SafetyRules
from predictor.text.words import fold

_LETTERS_TO_REPEAT, _LETTERS_TO_BEGIN, _LETTERS_TO_COMPLETE = 2, 3, 4
# An everyday word is a reading of the letters if it is common, or is in use and about as long.
_COMMON, _IN_USE, _ABOUT_AS_LONG = 1.5e-5, 3e-7, 2
# So is a misspelling that is this likely, such as `grop` for `group`.
_LIKELY_MISSPELLING = 8e-6


@dataclass
class Audience:
    """Shared by a predictor and its neural twin."""

    school: bool = False


class WordFilter:
    """Applies the block lists, the writer's decisions, spelling and the safety rules."""

    def __init__(self, model: LoadedModel, context: Context, audience: Audience) -> None:
        self._model = model
        self._context = context
        self._audience = audience
        self._rules_after = lru_cache(64)(partial(SafetyRules, model.safety))

    def allows(self, word: str, typed: str = "", phrase: tuple[str, ...] = ()) -> bool:
        """Whether `word` may replace the letters `typed`, or else follow the start of a `phrase`."""
        before = (*self._context.stream.tokens[-CONTEXT_TOKENS:], *phrase)
        return not self._repeats(word, typed, phrase) and self.is_suitable(word, typed, before)

    def is_suitable(self, word: str, typed: str, before: tuple[str, ...]) -> bool:
        """The same after any tokens, and even if the word repeats them."""
        if self._is_blocked(word):
            return False
        is_suspect = self._model.has_harmful_part(word) or self._model.is_misprint(word)
        if is_suspect and not self._is_own(word):
            return False
        rules = self._rules_after(before)
        restraint = rules.restraint(word)
        if restraint and not self._is_released(word, fold(typed), restraint, rules):
            return False
        return (
            status_of(word, self._context.personal.decision(word.lower()), self._model) != WordStatus.WAITING
        )

    def may_start_phrase(self, word: str) -> bool:
        return not self._rules_after(tuple(self._context.stream.tokens[-CONTEXT_TOKENS:])).restraint(word)

    def _repeats(self, word: str, typed: str, phrase: tuple[str, ...]) -> bool:
        tokens = self._context.stream.tokens
        if phrase:
            return copies_last_sentence(tokens, (*phrase, word)) or echoes(tokens, (*phrase, word))
        return len(typed) < _LETTERS_TO_REPEAT and says_again(tokens, word, self._model.language.code)

    def _is_own(self, word: str) -> bool:
        return self._context.has_used(word) or self._context.personal.status(word) == WordStatus.APPROVED

    def _is_blocked(self, word: str) -> bool:
        status = self._context.personal.status
        if status(word) == WordStatus.APPROVED:
            return self._audience.school and self._model.block_list.blocks(word)
        is_refused = WordStatus.BLOCKED in (status(word), status(word.lower().removesuffix("'s")))
        return is_refused or self._model.block_list.blocks(word)

    def _is_released(self, word: str, key: str, restraint: Restraint, rules: SafetyRules) -> bool:
        if restraint == Restraint.UNTIL_BEGUN:
            return len(key) >= _LETTERS_TO_BEGIN
        if restraint == Restraint.ALWAYS or not key or not fold(word).startswith(key):
            return False
        if self._audience.school and (restraint == Restraint.SENSITIVE or rules.ends_phrase(word)):
            return False
        if restraint == Restraint.ONLY_COMPLETED:
            return len(key) >= _LETTERS_TO_COMPLETE
        return self._context.has_used(word) or not self._has_everyday_reading(key, word)

    def _has_everyday_reading(self, key: str, sensitive_word: str) -> bool:
        model, vocabulary = self._model, self._model.vocabulary
        if not model.safety.is_sensitive(key) and (len(key) < _LETTERS_TO_COMPLETE or model.is_known(key)):
            return True
        start, stop = prefix_range(vocabulary.keys, key)
        for id_ in (np.flatnonzero(vocabulary.frequencies[start:stop] > _IN_USE) + start).tolist():
            word = vocabulary.words[id_]
            is_near = len(word) <= len(sensitive_word) + _ABOUT_AS_LONG
            if (is_near or vocabulary.frequencies[id_] > _COMMON) and self._is_everyday(word):
                return True
        meant = {} if model.is_known(key) else model.speller.meant_words(key)
        return any(chance > _LIKELY_MISSPELLING and self._is_everyday(word) for word, chance in meant.items())

    def _is_everyday(self, word: str) -> bool:
        return not (self._model.safety.is_sensitive(word) or self._model.block_list.blocks(word))
