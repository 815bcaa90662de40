"""Takes one request through every step: read, score, filter, extend, choose."""

from collections.abc import Iterator
from typing import NamedTuple

from predictor.editing.literals import is_literal
from predictor.loaded_model import LoadedModel
from predictor.ranking.candidates import SHORTEST_STEM, find_candidates
from predictor.ranking.chips import choose_chips
from predictor.ranking.context import Context
from predictor.ranking.mixer import Mixture
from predictor.ranking.phrases import PhraseExtender
from predictor.ranking.rescoring import rescore
from predictor.ranking.set_phrases import lacks_capital
from predictor.ranking.splits import split_scores
from predictor.ranking.word_filter import Audience, WordFilter
from predictor.scorers.interface import Query
from predictor.text.casing import CaseStyle, apostrophe_in
from predictor.text.tokens import is_word, joined
from predictor.text.window import whole_words_before
from predictor.text.words import LONGEST_WORD, capitalise, fold, straighten, word_after

_PHRASE_STARTERS, _RESCORED_PHRASE_STARTERS = 2, 5
# The weight of a word without its capital at the start of a sentence.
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


class _Scores(NamedTuple):
    by_word: dict[str, float]
    """P(word | context) x P(letters | word), by the form in which the word is shown."""
    tokens: dict[str, str]
    """For each shown form, the word as its source has it."""
    shares: dict[str, float]
    """If there was a second pass, the likeliest words' shares of the whole."""


class Suggester:
    """Turns a request into chips."""

    def __init__(self, model: LoadedModel, context: Context, audience: Audience) -> None:
        self._model = model
        self._context = context
        self._filter = WordFilter(model, context, audience)

    def suggest(self, request: Request) -> list[str]:
        text = whole_words_before(request.text)
        mixture, style = self._context.read(text, request.after)
        if len(style.typed) > LONGEST_WORD:
            return []
        scores = self._scores(request, mixture, style)
        if follower := self._follower(request.after):
            scores = _fitted_before(follower, scores, mixture)
        words = self._best(scores, mixture, style, request.n)
        words = self._with_splits(words, mixture, style)[: request.n]
        if request.finished:
            return _with_apostrophes_of(text, [word for word, _ in words])
        if words and self._is_common_word(style.typed):
            words = _completion_first(words, style)
        ends_line = not request.after[:_REACH].partition("\n")[0].strip()
        extender = PhraseExtender(
            self._model, self._context, self._filter, style, scores.shares, ends_line=ends_line
        )
        starters = _RESCORED_PHRASE_STARTERS if self._context.has_rescorer else _PHRASE_STARTERS
        written = (style.typed, scores.by_word[style.typed]) if self._may_go_on(style, scores) else None
        phrases = choose_chips(words, request.n, extender.continuations, starters, written)
        chips = _with_apostrophes_of(text, [joined(phrase, self._model.language) for phrase in phrases])
        snippet = self._context.personal.snippets.get(style.typed.lower())
        if snippet and style.typed[0].isupper():
            snippet = _with_capital(snippet)
        return [snippet, *(chip for chip in chips if chip != snippet)][: request.n] if snippet else chips

    def approach(self, text: str, after: str) -> Iterator[None]:
        return self._context.approach(whole_words_before(text), after)

    def read_ahead(self, text: str, after: str) -> Iterator[None]:
        if self._context.has_rescorer:
            _, style = self._context.read(whole_words_before(text), after)
            if rescoring := self._context.rescoring(Query(self._context.stream.tokens, (), style)):
                yield
                yield from rescoring.read_ahead()

    def next_letters(self, text: str, after: str) -> dict[str, float]:
        mixture, style = self._context.read(whole_words_before(text), after)
        key, weights = fold(style.typed), dict[str, float]()
        words = [
            word
            for word in sorted(filter(is_word, mixture.nominees(key, _WORDS_FOR_LETTERS)))
            if word.lower().startswith(style.typed.lower()) and self._filter.allows(word, style.typed)
        ]
        for word, probability in mixture.probabilities(words).items():
            letter = word.lower()[len(style.typed) :][:1] or " "
            weights[letter] = weights.get(letter, 0) + probability
        total = sum(weights.values())
        return {letter: weight / total for letter, weight in weights.items() if weight}

    def _scores(self, request: Request, mixture: Mixture, style: CaseStyle) -> _Scores:
        model, n, finished = self._model, request.n, request.finished
        rescoring = self._context.rescoring(Query(self._context.stream.tokens, (), style, request.deadline))
        if rescoring is None:
            found = find_candidates(model, mixture, style, n, (), finished=finished)
            return _Scores(found.scores(found.probability), found.tokens, {})
        rescored = rescore(model, mixture, rescoring, style, n, finished=finished)
        return _Scores(rescored.found.scores(rescored.probability), rescored.found.tokens, rescored.shares())

    def _best(self, found: _Scores, mixture: Mixture, style: CaseStyle, n: int) -> list[tuple[str, float]]:
        scores, tokens, _ = found
        best: dict[str, tuple[str, float]] = {}
        for word in sorted(scores, key=scores.__getitem__, reverse=True):
            if len(best) == n:
                break
            # Once a letter has shown the case, a second case of the same word would waste a slot.
            identity = word.lower() if style.typed else word
            # So would the word as it stands, since taking it saves nothing.
            if (
                identity not in best
                and word != style.typed
                and not self._is_wrong_case(word, found, mixture)
                and self._filter.allows(tokens[word], style.typed)
            ):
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

    def _is_wrong_case(self, word: str, found: _Scores, mixture: Mixture) -> bool:
        has_rival = word.capitalize() in found.by_word
        return has_rival and lacks_capital(word, mixture.ngram.next_word, self._model.vocabulary)

    def _with_splits(
        self, words: list[tuple[str, float]], mixture: Mixture, style: CaseStyle
    ) -> list[tuple[str, float]]:
        splits = [
            (shown, score)
            for shown, (first, second), score in split_scores(self._model, mixture, style)
            if self._filter.allows(first) and self._filter.allows(second, phrase=(first,))
        ]
        return sorted((dict(words) | dict(splits)).items(), key=lambda entry: -entry[1]) if splits else words

    def _may_go_on(self, style: CaseStyle, scores: _Scores) -> bool:
        """Whether the typed letters are a whole word, which a chip may give a mark or more words."""
        typed = style.typed
        return len(typed) > 1 and typed in scores.by_word and self._filter.allows(scores.tokens[typed], typed)

    def _follower(self, after: str) -> str:
        """The word after the caret on its line, if the model knows it."""
        word = straighten(word_after(after[:_REACH].lstrip(" ")))
        return word if self._model.vocabulary.frequency(word) else ""

    def _is_common_word(self, typed: str) -> bool:
        return len(typed) >= SHORTEST_STEM and self._model.vocabulary.frequency(typed) > _COMMON

    def _is_ordinary(self, word: str) -> bool:
        return not word.islower() and self._model.vocabulary.usual_case(word) == word.lower()


def _with_capital(snippet: str) -> str:
    """A snippet takes the capital of its trigger, unless it starts with an address."""
    first, space, rest = snippet.partition(" ")
    return snippet if is_literal(first) else capitalise(first) + space + rest


def _with_apostrophes_of(text: str, chips: list[str]) -> list[str]:
    return [chip.replace("'", apostrophe_in(text)) if "'" in chip else chip for chip in chips]


def _fitted_before(follower: str, scores: _Scores, mixture: Mixture) -> _Scores:
    def fit(word: str) -> float:
        lift = min(mixture.ngram.next_word.lift(scores.tokens[word], follower), _MOST_LIFT)
        return 1 - _FOLLOWS_AT_ONCE + _FOLLOWS_AT_ONCE * lift

    return scores._replace(by_word={word: score * fit(word) for word, score in scores.by_word.items()})


def _completion_first(words: list[tuple[str, float]], style: CaseStyle) -> list[tuple[str, float]]:
    """For letters that spell a right word: finishing them comes before any but a clear correction."""
    completion = next((entry for entry in words if style.is_start_of(entry[0])), None)
    if completion is None or words[0][1] > _CLEAR_CORRECTION * completion[1]:
        return words
    return [completion, *(entry for entry in words if entry != completion)]
