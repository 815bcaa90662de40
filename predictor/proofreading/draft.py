"""A paragraph as it is thought to have been meant, so that one mistake does not hide the next."""

from itertools import chain
from typing import NamedTuple

from predictor.loaded_model import LoadedModel
from predictor.proofreading.capitals import recased, usual_form
from predictor.proofreading.reading import Reading
from predictor.proofreading.words import read_words
from predictor.text.words import capitalise, straighten

_LONGEST_GAP = 12


class Window(NamedTuple):
    """The words that the readings of one word differ in."""

    start: int
    stop: int
    variants: list[list[str]]
    """For each reading, what stands in place of each of those words."""


class Draft:
    def __init__(self, paragraph: str, model: LoadedModel) -> None:
        self._model = model
        self.paragraph = paragraph
        self.words, self._last_tokens = read_words(paragraph, model)
        self.typed = [usual_form(word, model) for word in self.words]
        self.meant = list(self.typed)
        """What stands for each word now. A word that was joined to its neighbour is empty."""

    def window(self, place: int, readings: list[Reading]) -> Window:
        start = place + min(0, *(reading.joins for reading in readings))
        stop = place + max(0, *(reading.joins for reading in readings)) + 1
        variants = []
        for reading in readings:
            variant = self.meant[start:stop]
            variant[place + reading.joins - start] = ""
            variant[place - start] = ""
            variant[place + min(reading.joins, 0) - start] = reading.text
            variants.append(variant)
        return Window(start, stop, variants)

    def accept(self, place: int, reading: Reading) -> None:
        start, stop, (variant,) = self.window(place, [reading])
        self.meant[start:stop] = variant

    def is_spaced(self, place: int) -> bool:
        """Whether nothing but a space or two stands between this word and the next."""
        if not 0 <= place < len(self.words) - 1:
            return False
        return self.paragraph[self.words[place].end : self.words[place + 1].start] in (" ", "  ", "\u00a0")

    def tokens(self, start: int, stop: int, variant: list[str] | None = None) -> list[str]:
        """From the marks before one word up to those before another, which may be past the end."""
        start, tokens = max(start, 0), list[str]()
        for word, text in zip(self.words[start:stop], variant or self.meant[start:stop], strict=True):
            tokens += word.before
            tokens += (text,) if text.isalpha() else self._model.tokeniser.tokens(text)
        return [*tokens, *self._last_tokens] if start <= len(self.words) < stop else tokens

    def text(self, start: int, stop: int, variant: list[str] | None = None) -> str:
        """The same as `tokens`, but as it would be written."""
        pieces = []
        for place, text in enumerate(variant or self.meant[start:stop], start):
            if text:
                word = self.words[place]
                if text == self.typed[place]:
                    text = recased(word.text, self._model)
                is_raised = word.starts_sentence or (word.may_start_sentence and word.text[0].isupper())
                pieces.append((self._gap(place), capitalise(text) if is_raised else text))
        # Without something after it, `mater` would be taken for the start of `material`.
        last = (self._gap(len(self.words)).rstrip() or "\n") if start <= len(self.words) < stop else ""
        return "".join(chain.from_iterable(pieces)) + last

    def _gap(self, place: int) -> str:
        start = self.words[place - 1].end if place else 0
        end = self.words[place].start if place < len(self.words) else len(self.paragraph)
        return straighten(self.paragraph[max(start, end - _LONGEST_GAP) : end]).replace("  ", " ")
