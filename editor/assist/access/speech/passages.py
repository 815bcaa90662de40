"""Which part of the text is spoken."""

import re

from predictor.text.language import Language
from predictor.text.tokens import Tokeniser
from predictor.text.words import APOSTROPHES

CHUNK = re.compile(r"\S+")
LONGEST_SENTENCE = 600
"""Characters. Text with no full stops is spoken in pieces of this size."""


def first_sentence(text: str, language: Language) -> str:
    """The start of a text, up to the end of its first sentence or line."""
    tokeniser, line = Tokeniser(language), text.partition("\n")[0]
    end = 0
    for chunk in CHUNK.finditer(line):
        if end and chunk.end() >= LONGEST_SENTENCE:
            break
        end = chunk.end()
        if tokeniser.ends_sentence(chunk[0]):
            break
    return line[:end]


def last_sentence(text: str, language: Language) -> str:
    tokeniser, line = Tokeniser(language), text[-LONGEST_SENTENCE:].rpartition("\n")[2]
    ends = [chunk.end() for chunk in list(CHUNK.finditer(line))[:-1] if tokeniser.ends_sentence(chunk[0])]
    return line[max(ends, default=0) :].strip()


def finished_by(suggestion: str, before: str, language: Language) -> str:
    """The last sentence that a suggestion ends, if any. `before` holds it as it was written."""
    start, tokeniser = before.rfind(suggestion, -len(suggestion) - 1), Tokeniser(language)
    ends = [chunk.end() for chunk in CHUNK.finditer(suggestion) if tokeniser.ends_sentence(chunk[0])]
    return last_sentence(before[: start + ends[-1]], language) if ends and start >= 0 else ""


def echo(before: str, language: Language, *, words: bool, sentences: bool) -> str:
    """What to say now that the last character of `before` has been typed."""
    written, typed = before[:-1], before[-1:]
    if not written[-1:].strip() and not (typed in "!?" and typed in language.spaced_marks):
        return ""
    chunk = "".join(before[-LONGEST_SENTENCE:].split()[-1:])
    ended = Tokeniser(language).ends_sentence(chunk)
    if typed.isspace():
        # A stop after a digit may have been a decimal point, so its sentence has waited until now.
        after_number = chunk[-2:-1].isdigit() and ended
        if sentences and (after_number or (typed == "\n" and not ended)):
            return last_sentence(written, language)
        return chunk if words and (chunk[-1:].isalnum() or after_number) else ""
    if sentences and ended and typed in ".!?" and not written[-1:].isdigit():
        return last_sentence(before, language)
    finishes_word = written[-1:].isalpha() and not typed.isalnum() and typed not in APOSTROPHES + "-"
    return chunk[:-1] if words and finishes_word else ""
