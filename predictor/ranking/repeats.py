"""Models love to say again what has just been said. Writers seldom do."""

from collections.abc import Sequence

from predictor.text.letters import LETTER_MARKS, OPENING, mark_after
from predictor.text.tokens import BEGIN

_LONGEST_SENTENCE = 80
_SHARED_START = 2


def says_again(tokens: list[str], word: str, language_code: str) -> bool:
    """Whether `word` is a greeting straight after one, or the word before the last comma."""
    if tokens[-1] == ",":
        return tokens[-2] == word
    return tokens[-1] == OPENING and mark_after(f"{word},", language_code) == OPENING


def copies_last_sentence(tokens: Sequence[str], phrase: Sequence[str]) -> bool:
    """Whether `phrase` would begin the last sentence over again, unless the writer has already done so."""
    recent = [token.lower() for token in tokens[-_LONGEST_SENTENCE:] if token not in LETTER_MARKS]
    starts = [place + 1 for place, token in enumerate(recent) if token == BEGIN]
    if len(starts) < 2 or len(recent) - starts[-1] >= _SHARED_START:
        return False
    last, begun = recent[starts[-2] : starts[-1] - 1], [*recent[starts[-1] :], *map(str.lower, phrase)]
    return begun == last[: len(begun)] and len(begun) >= min(_SHARED_START + 1, len(last) - 1)


def echoes(tokens: Sequence[str], phrase: Sequence[str]) -> bool:
    """Whether `phrase` is the very words that come before it."""
    return tuple(tokens[-len(phrase) :]) == tuple(phrase)
