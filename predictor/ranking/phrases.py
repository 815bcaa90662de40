"""Finds the words and marks that may continue a suggestion, and so make a phrase of it."""

from math import sqrt

from predictor.loaded_model import LoadedModel
from predictor.ranking.context import Context
from predictor.ranking.word_filter import WordFilter
from predictor.scorers.interface import Phrase, Query, Rescoring
from predictor.text.casing import CaseStyle
from predictor.text.language import language_table
from predictor.text.letters import SIGNATURE, mark_after
from predictor.text.tokens import BEGIN, CHIP_MARKS

_RESCORED_NOMINEES = 4
# The n-gram model seldom gives a word more than this, so it is not asked when a phrase needs more.
_HIGHEST_NGRAM_PROBABILITY = 0.2
# The n-grams alone must give the marks this much together, or the other scorers are not asked about them.
_LIKELY_MARK = 0.25
_SENTENCE_ENDS = (".", "?", "!")
_LONGEST_SIGN_OFF = 5


class PhraseExtender:
    """Serves one request."""

    def __init__(
        self,
        model: LoadedModel,
        context: Context,
        word_filter: WordFilter,
        style: CaseStyle,
        shares: dict[str, float],
        *,
        ends_line: bool,
    ) -> None:
        """`shares` are those of the likeliest first words in the whole probability.

        Marks are offered only where the caret `ends_line`, since the rest of a sentence has its own.
        """
        self._model = model
        self._context = context
        self._filter = word_filter
        self._style = style
        self._shares: dict[Phrase, float] = {(word,): share for word, share in shares.items()}
        self._marks = list(model.ngrams.marks) if ends_line else []

    def continuations(self, phrase: Phrase, least: float) -> list[tuple[str, float]]:
        """The words and marks that follow `phrase` with a probability of at least `least`."""
        # A correction or a sensitive word is offered alone, so that the writer can check it.
        if not self._style.is_start_of(phrase[0]) or not self._filter.may_start_phrase(phrase[0]):
            return []
        if phrase[-1] in _SENTENCE_ENDS or self._style.is_literal:
            return []
        stream = self._context.stream
        tokens = (stream.in_usual_case(phrase[0]), *phrase[1:])
        takes_no_mark = phrase[-1] in CHIP_MARKS or phrase[-1].endswith("'") or self._is_bare_sign_off(tokens)
        marks = [] if takes_no_mark else self._marks
        query = Query(stream.tokens, phrase, self._style, share=self._shares.get(phrase, 0))
        if rescoring := self._context.rescoring(query):
            found = self._rescored(rescoring, query, tokens, marks)
        else:
            found = self._likely_words(tokens, least) | self._likely_marks(tokens, marks, least)
        return [
            (self._shown(token), min(chance, 1))
            for token, chance in sorted(found.items(), key=lambda entry: -entry[1])
            if chance >= least and (token in marks or self._filter.allows(token, phrase=phrase))
        ]

    def _is_bare_sign_off(self, tokens: Phrase) -> bool:
        """German puts no comma after `Mit freundlichen Grüßen`, though its corpus often does."""
        code = self._model.language.code
        if not language_table(code).get("bare_sign_off"):
            return False
        _, start, line = " ".join((*self._context.stream.tokens[-_LONGEST_SIGN_OFF:], *tokens)).rpartition(
            BEGIN
        )
        return bool(start) and mark_after(line, code) == SIGNATURE

    def _shown(self, word: str) -> str:
        word = self._style.respell(word)
        return word.upper() if self._style.is_all_capitals else word

    def _likely_words(self, tokens: Phrase, least: float) -> dict[str, float]:
        """Mixing is slow, so it is done only where the writer or the document has a habit."""
        context = self._context
        last_tokens = self._last_tokens(tokens)
        is_in_document = context.mixture_after(()).has_counted("document2", tokens[0])
        habits = (
            context.mixture_after(tokens).habits
            if is_in_document or context.writer.has_habit(list(last_tokens[-2:]))
            else {}
        )
        if habits or least > _HIGHEST_NGRAM_PROBABILITY:
            return habits
        return self._model.ngrams.favourites_after(last_tokens)

    def _likely_marks(self, tokens: Phrase, marks: list[str], least: float) -> dict[str, float]:
        """N-grams can tell that a clause may end, but not whether it began as a question."""
        chance = self._model.ngrams.chance_of_mark(self._last_tokens(tokens)) if marks else 0
        if chance < max(least, _LIKELY_MARK):
            return {}
        mixed = self._context.mixture_after(tokens).probabilities(marks)
        scale = sqrt(chance / sum(mixed.values()))  # The LSTM expects too few marks.
        return {mark: scale * probability for mark, probability in mixed.items()}

    def _last_tokens(self, tokens: Phrase) -> Phrase:
        return tuple(Query(self._context.stream.tokens, tokens).last_tokens(3))

    def _rescored(
        self, rescoring: Rescoring, query: Query, tokens: Phrase, marks: list[str]
    ) -> dict[str, float]:
        mixture = self._context.mixture_after(tokens)
        words = sorted({*rescoring.nominate("", _RESCORED_NOMINEES), *mixture.habits, *marks})
        evidence = mixture.evidence(words)
        rescored = rescoring.score(words, mixture.combine(evidence))
        chances = dict(
            zip(words, mixture.combine(evidence, (rescoring.name, rescored)).tolist(), strict=True)
        )
        self._shares |= {(*query.phrase, word): query.share * chance for word, chance in chances.items()}
        return chances
