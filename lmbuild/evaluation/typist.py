"""Types text through a predictor, taking every chip that is exactly right."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from predictor.text.language import Language
from predictor.text.words import WORD, split_elisions, straighten

Suggest = Callable[[str, int], list[str]]

CHIPS = 5


@dataclass
class Typist:
    """A letter or a chip costs one key, and a chip brings the space after it."""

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
        written = 0
        for start, end in spans:
            chips = self._chips(document[:start])
            guesses = [chip.partition(" ")[0].casefold() for chip in chips]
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
                    self.saved += written - caret - 1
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
