"""Takes one request through every step: read, score, filter, extend, choose."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from predictor.context import Context
from predictor.knowledge import Knowledge
from predictor.ranking.candidates import SHORTEST_STEM, find_candidates
from predictor.ranking.casing import Style, apostrophe_in
from predictor.ranking.chips import Phrase, choose_chips
from predictor.ranking.gate import Audience, Gate
from predictor.ranking.mixer import Mixture
from predictor.text.tokens import is_word
from predictor.text.window import whole_words_before
from predictor.text.words import LONGEST_WORD, fold, straighten, word_after

_SMALL_START = 0.2
_WORDS_FOR_LETTERS = 40
_REACH = 100
# The writer may be putting in several words, so the one after the caret need not come next.
_FOLLOWS_AT_ONCE, _MOST_LIFT = 0.5, 30
_COMMON = 1e-5
_CLEAR_CORRECTION = 12


class Request(NamedTuple):
    text: str
    n: int
    after: str = ""
    deadline: float | None = None
    finished: bool = False
    """Whether the word at the caret is whole, so that only corrections are wanted."""


class Scores(NamedTuple):
    by_word: dict[str, float]
    """P(word | context) x P(letters | word), by the form in which the word is shown."""
    tokens: dict[str, str]
    """For each shown form, the word as its source has it."""


class Suggester:
    phrase_starters = 2

    def __init__(self, knowledge: Knowledge, context: Context, audience: Audience) -> None:
        self._knowledge = knowledge
        self._context = context
        self._gate = Gate(knowledge, context, audience)

    def suggest(self, request: Request) -> list[str]:
        text = whole_words_before(request.text)
        mixture, style = self._context.read(text, request.after)
        if len(style.typed) > LONGEST_WORD:
            return []
        scores = self.scores(request, mixture, style)
        if follower := self._follower(request.after):
            scores = _fitted_before(follower, scores, mixture)
        words = self._best(scores, style, request.n)
        if words and not request.finished and self._is_common_word(style.typed):
            words = _completion_first(words, style)
        starters = 0 if request.finished else self.phrase_starters
        chips = choose_chips(words, request.n, partial(self._continuations, style), starters)
        chips = [chip.replace("'", apostrophe_in(text)) if "'" in chip else chip for chip in chips]
        snippet = None if request.finished else self._context.recall.snippets.get(style.typed.lower())
        return [snippet, *(chip for chip in chips if chip != snippet)][: request.n] if snippet else chips

    def approach(self, text: str, after: str) -> Iterator[None]:
        return self._context.approach(whole_words_before(text), after)

    def next_letters(self, text: str, after: str) -> dict[str, float]:
        mixture, style = self._context.read(whole_words_before(text), after)
        key, weights = fold(style.typed), dict[str, float]()
        words = [
            word
            for word in sorted(filter(is_word, mixture.nominees(key, _WORDS_FOR_LETTERS)))
            if word.lower().startswith(style.typed.lower()) and self._gate.allows(word, style.typed)
        ]
        for word, probability in mixture.probabilities(words).items():
            letter = word.lower()[len(style.typed) :][:1] or " "
            weights[letter] = weights.get(letter, 0) + probability
        total = sum(weights.values())
        return {letter: weight / total for letter, weight in weights.items() if weight}

    def scores(self, request: Request, mixture: Mixture, style: Style) -> Scores:
        found = find_candidates(self._knowledge, mixture, style, request.n, (), finished=request.finished)
        return Scores(found.scores(found.probability), found.tokens)

    def next_words(self, phrase: Phrase, tokens: Phrase, least: float) -> dict[str, float]:
        """The likeliest words after a phrase, with probabilities. `tokens` is the phrase in usual case."""
        return self._context.likeliest_after(tokens, least)

    def _best(self, found: Scores, style: Style, n: int) -> list[tuple[str, float]]:
        scores, tokens = found
        best: dict[str, tuple[str, float]] = {}
        for word in sorted(scores, key=scores.__getitem__, reverse=True):
            if len(best) == n:
                break
            # Once a letter has shown the case, a second case of the same word would waste a slot.
            identity = word.lower() if style.typed else word
            # So would the word as it stands, since taking it saves nothing.
            if identity not in best and word != style.typed and self._gate.allows(tokens[word], style.typed):
                best[identity] = (word, scores[word])
        words = list(best.values())
        if style.starts_sentence and len(style.typed) > 1 and style.typed.islower():
            # A full stop or a line end does not always start a sentence, and some writers want no capital.
            small = [
                (word.lower(), _SMALL_START * score) for word, score in words[:2] if self._is_ordinary(word)
            ]
            words = sorted(
                words + [word for word in small if word[0] != style.typed], key=lambda word: -word[1]
            )[:n]
        return words

    def _follower(self, after: str) -> str:
        """The word after the caret on its line, if the model knows it."""
        word = straighten(word_after(after[:_REACH].lstrip(" ")))
        return word if self._knowledge.vocabulary.frequency(word) else ""

    def _is_common_word(self, typed: str) -> bool:
        return len(typed) >= SHORTEST_STEM and self._knowledge.vocabulary.frequency(typed) > _COMMON

    def _is_ordinary(self, word: str) -> bool:
        return not word.islower() and self._knowledge.vocabulary.usual_case(word) == word.lower()

    def _continuations(self, style: Style, phrase: Phrase, least: float) -> list[tuple[str, float]]:
        # A correction or a sensitive word is offered alone, so that the writer can check it.
        if (
            not style.is_start_of(phrase[0])
            or phrase[-1].endswith("'")
            or not self._gate.may_start_phrase(phrase[0])
        ):
            return []
        found = self.next_words(phrase, (self._context.reader.in_usual_case(phrase[0]), *phrase[1:]), least)
        return [
            (word.upper() if style.is_all_capitals else word, min(chance, 1))
            for word, chance in found.items()
            if chance >= least and self._gate.allows(word, phrase=phrase)
        ]


def _fitted_before(follower: str, scores: Scores, mixture: Mixture) -> Scores:
    def fit(word: str) -> float:
        lift = min(mixture.model.lift(scores.tokens[word], follower), _MOST_LIFT)
        return 1 - _FOLLOWS_AT_ONCE + _FOLLOWS_AT_ONCE * lift

    return scores._replace(by_word={word: score * fit(word) for word, score in scores.by_word.items()})


def _completion_first(words: list[tuple[str, float]], style: Style) -> list[tuple[str, float]]:
    """For letters that spell a right word: finishing them comes before any but a clear correction."""
    completion = next((entry for entry in words if style.is_start_of(entry[0])), None)
    if completion is None or words[0][1] > _CLEAR_CORRECTION * completion[1]:
        return words
    return [completion, *(entry for entry in words if entry != completion)]
