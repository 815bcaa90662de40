"""Takes one request through every step: read, score, filter, extend, choose."""

from functools import partial

from predictor.context import Context
from predictor.knowledge import Knowledge
from predictor.ranking.candidates import scores_as_shown, spelling_likelihoods
from predictor.ranking.casing import Style, apostrophe_in
from predictor.ranking.chips import Phrase, choose_chips
from predictor.ranking.gate import may_offer
from predictor.text.window import whole_words_before
from predictor.text.words import LONGEST_WORD, fold

# Beyond the number asked for, since mixing, case and quantising all reorder the nominees.
_SPARE_NOMINEES = 5
_PHRASE_STARTERS = 2


class Suggester:
    def __init__(self, knowledge: Knowledge, context: Context) -> None:
        self._knowledge = knowledge
        self._context = context

    def suggest(self, text: str, n: int, after: str) -> list[str]:
        text = whole_words_before(text)
        style, words = self._ranked(text, n, after, finished=False)
        chips = choose_chips(words, n, partial(self._continuation, style), _PHRASE_STARTERS)
        chips = _in_writers_style(chips, text)
        if snippet := self._context.recall.snippets.get(style.typed.lower()):
            return [snippet, *(chip for chip in chips if chip != snippet)][:n]
        return chips

    def corrections(self, text: str, n: int, after: str) -> list[str]:
        text = whole_words_before(text)
        return _in_writers_style([word for word, _ in self._ranked(text, n, after, finished=True)[1]], text)

    def _ranked(
        self, text: str, n: int, after: str, *, finished: bool
    ) -> tuple[Style, list[tuple[str, float]]]:
        """The best `n` words that may be offered, with their probabilities."""
        mixture, style = self._context.read(text, after)
        if len(style.typed) > LONGEST_WORD:
            return style, []
        likelihoods = spelling_likelihoods(
            self._knowledge, mixture, style, n + _SPARE_NOMINEES, finished=finished
        )
        scores = scores_as_shown(mixture, style, likelihoods)
        # Taking the word as it stands would save nothing.
        scores.pop(style.typed, None)
        best: dict[str, tuple[str, float]] = {}
        for word in sorted(sorted(scores), key=scores.__getitem__, reverse=True):
            if len(best) == n:
                break
            # Once a letter has shown the case, a second case of the same word would waste a slot.
            identity = word.lower() if style.typed else word
            if identity not in best and may_offer(word, self._knowledge, self._context.recall):
                best[identity] = (word, scores[word])
        return style, list(best.values())

    def _continuation(self, style: Style, phrase: Phrase) -> tuple[str, float] | None:
        # A correction is offered alone, so that the writer can check it.
        if not fold(phrase[0]).startswith(fold(style.typed)) or phrase[0].endswith("'"):
            return None
        context = self._context
        tokens = (context.reader.in_usual_case(phrase[0]), *phrase[1:])
        is_habit = context.mixture_after(()).has_seen(tokens[0])
        found = context.mixture_after(tokens).habit if is_habit else None
        if found is None or not may_offer(found[0], self._knowledge, context.recall):
            return None
        return (found[0].upper(), found[1]) if style.is_all_capitals else found


def _in_writers_style(chips: list[str], text: str) -> list[str]:
    return [chip.replace("'", apostrophe_in(text)) if "'" in chip else chip for chip in chips]
