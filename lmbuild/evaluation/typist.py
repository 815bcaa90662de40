"""Types text through a predictor, taking every chip that is exactly right."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from predictor.text.language import Language
from predictor.text.words import WORD, split_elisions, straighten

Suggest = Callable[[str, int], list[str]]

CHIPS = 5
_MARKS = ".,?!;:"
_RUN_OF_MARKS = re.compile(f"[{_MARKS}]+")
# By then most words have been offered.
_LETTERS_TYPED = 3


def moments(document: str) -> Iterator[tuple[str, str]]:
    """The text so far and the word that is meant, before each of a word's first three letters.

    Unlike a `Typist`'s requests, these are the same whatever is suggested.
    """
    for word in WORD.finditer(document):
        for caret in range(word.start(), min(word.start() + _LETTERS_TYPED, word.end())):
            yield document[:caret], word[0]


@dataclass
class Typist:
    """A letter or a chip costs one key, and a chip, which may end in a mark, brings the space after it."""

    suggest: Suggest
    language: Language
    words: int = 0
    characters: int = 0
    saved: int = 0
    first: int = 0
    """Words that were the best suggestion, in any case, before their first letter."""
    among_three: int = 0
    seconds: list[float] = field(default_factory=list)
    """For each request."""

    def type(self, document: str) -> None:
        spans = self._word_spans(document)
        plain, ends = straighten(document), {end for _, end in spans}
        ends.update(marks.end() for marks in _RUN_OF_MARKS.finditer(document))
        written = 0
        for start, end in spans:
            chips = self._chips(document[:start])
            guesses = [chip.partition(" ")[0].rstrip(_MARKS).casefold() for chip in chips]
            self.first += plain[start:end].casefold() in guesses[:1]
            self.among_three += plain[start:end].casefold() in guesses[:3]
            # A phrase may have written this word already.
            for caret in range(start, end) if start >= written else ():
                chips = self._chips(document[:caret]) if caret > start else chips
                reached = ends.intersection(
                    start + len(chip) for chip in chips if plain.startswith(chip, start)
                )
                if reached:
                    written = max(reached) + plain.startswith(" ", max(reached))
                    self.saved += written - caret - 1 + _spacing_saved(plain, max(reached))
                    break
        self.words += len(spans)
        self.characters += len(document)

    def _chips(self, text: str) -> list[str]:
        start = time.perf_counter()
        chips = self.suggest(text, CHIPS)
        self.seconds.append(time.perf_counter() - start)
        # Which apostrophe a text has is its publisher's choice, and no writer would refuse the other.
        return [straighten(chip) for chip in chips]

    def _word_spans(self, document: str) -> list[tuple[int, int]]:
        spans = []
        for found in WORD.finditer(document):
            start = found.start()
            for word in split_elisions(found[0], self.language):
                spans.append((start, start + len(word)))
                start += len(word)
        return spans


def _spacing_saved(document: str, end: int) -> int:
    """A mark typed straight after a chip keeps the chip's space, which must be rubbed out in `notes.txt`."""
    marks = _RUN_OF_MARKS.match(document, end)
    following = document[marks.end() : marks.end() + 1] if marks else ""
    return (following == " ") - following.isalnum()
