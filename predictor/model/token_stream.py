"""Follows a text as it changes, tokenising only the part that is new."""

import re
from bisect import bisect_left

import regex

from predictor.model.vocabulary import Vocabulary
from predictor.text.letters import LETTER_MARKS, OPENING, SIGNATURE, mark_at_end, opens_small
from predictor.text.tokens import BEGIN, OPENERS, Tokeniser, is_word

_CHUNK_OR_LINE_END = re.compile(r"\S+|[\n\r\u2028\u2029]")
EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\u200d\ufe0f]+|[:;]-?[()DPp]")
# `"Why?" she asked` goes on.
_QUOTED_QUESTION = regex.compile(r"(?r)[?!][\"'”’“»] +")
_MOST_OPENERS = 3
_BEFORE_FIRST_WORD = OPENERS | {BEGIN}


class TokenStream:
    """Gives the tokens as a model sees them: `<s>` before each sentence, first words in their usual case."""

    def __init__(self, tokeniser: Tokeniser, vocabulary: Vocabulary) -> None:
        self._tokeniser = tokeniser
        self._vocabulary = vocabulary
        self._text = ""
        self.tokens = [BEGIN]
        # After each chunk: its end in the text, the number of tokens, and `lower_case_lead`.
        self._marks = [(0, 1, 0)]

    @property
    def lower_case_lead(self) -> int:
        """How many more sentences start in lower case than with a capital."""
        return self._marks[-1][2]

    def at_sentence_start(self) -> bool:
        """Whether the next word takes a capital for its place."""
        return self._starts_sentence(self._text, len(self._text))

    def _starts_sentence(self, text: str, place: int) -> bool:
        last = self.tokens[-_MOST_OPENERS - 1 :]
        if last[-3:] == [",", BEGIN, OPENING] and opens_small(self._tokeniser.language.code):
            return False
        if last[-1] == BEGIN and _QUOTED_QUESTION.match(text, 0, place):
            return False
        return next((token for token in reversed(last) if token not in OPENERS), "") == BEGIN

    def characters_read(self, text: str) -> int:
        """How much of the start of `text` need not be read again."""
        return self._marks[self._standing_marks(text) - 1][0]

    def follow(self, text: str) -> int:
        """Returns how many of the earlier tokens are unchanged."""
        tokens, marks = self.tokens, self._marks
        del marks[self._standing_marks(text) :]
        start, unchanged, lead = marks[-1]
        del tokens[unchanged:]
        for found in _CHUNK_OR_LINE_END.finditer(text, start):
            chunk, end = found[0], found.end()
            # An emoji or a French closing quote may trail the mark that ends a sentence.
            is_emoji = len(tokens) > 1 and tokens[-1] == BEGIN and EMOJI.fullmatch(chunk) is not None
            is_trailing = is_emoji or (tokens[-1] == BEGIN and chunk == "»")
            is_skipped = chunk.isspace() or is_trailing
            for token in () if is_skipped else self._tokeniser.chunk_tokens(chunk):
                if is_word(token):
                    if tokens[-1] in _BEFORE_FIRST_WORD and self._starts_sentence(text, found.start()):
                        lead += 1 if token.islower() else -1
                    token = self.in_usual_case(token)
                tokens.append(token)
            is_break = chunk.isspace() or (end < len(text) and self._tokeniser.ends_sentence(chunk))
            if is_break and tokens[-1] != BEGIN and tokens[-1] not in LETTER_MARKS:
                tokens.append(BEGIN)
            if chunk.isspace() and tokens[-1] == BEGIN:
                tokens += filter(None, [mark_at_end(text, found.start(), self._tokeniser.language.code)])
            marks.append((end, len(tokens), lead))
        self._text = text
        return unchanged

    def in_usual_case(self, word: str) -> str:
        """The token for a word that is written next."""
        is_forced = self.tokens[-1] in _BEFORE_FIRST_WORD and self.tokens[-1] != SIGNATURE
        if is_forced or (word.islower() and not self._vocabulary.frequency(word)):
            return self._vocabulary.usual_case(word) or word
        return word

    def _standing_marks(self, text: str) -> int:
        marks, old = self._marks, self._text

        def changed(mark: tuple[int, int, int]) -> bool:
            # A chunk stands only if the character that ended it does too.
            return mark[0] == len(old) or not text.startswith(old[: mark[0] + 1])

        return bisect_left(marks, True, lo=max(1, len(marks) - 1) if text.startswith(old) else 1, key=changed)
