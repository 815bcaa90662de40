"""Finds the words that may continue a suggestion, and so make a phrase of it."""

from predictor.loaded_model import LoadedModel
from predictor.ranking.context import Context
from predictor.ranking.word_filter import WordFilter
from predictor.scorers.interface import Phrase, Query, Rescoring
from predictor.text.casing import CaseStyle

_RESCORED_NOMINEES = 4
# The n-gram model seldom gives a word more than this, so it is not asked when a phrase needs more.
_HIGHEST_NGRAM_PROBABILITY = 0.2


class PhraseExtender:
    """Serves one request."""

    def __init__(
        self,
        model: LoadedModel,
        context: Context,
        word_filter: WordFilter,
        style: CaseStyle,
        shares: dict[str, float],
    ) -> None:
        """`shares` are those of the likeliest first words in the whole probability."""
        self._model = model
        self._context = context
        self._filter = word_filter
        self._style = style
        self._shares: dict[Phrase, float] = {(word,): share for word, share in shares.items()}

    def continuations(self, phrase: Phrase, least: float) -> list[tuple[str, float]]:
        """The words that follow `phrase` with a probability of at least `least`."""
        # A correction or a sensitive word is offered alone, so that the writer can check it.
        if not self._style.is_start_of(phrase[0]) or not self._filter.may_start_phrase(phrase[0]):
            return []
        if phrase[-1].endswith("'"):
            return []
        stream = self._context.stream
        tokens = (stream.in_usual_case(phrase[0]), *phrase[1:])
        query = Query(stream.tokens, phrase, self._style, share=self._shares.get(phrase, 0))
        rescoring = self._context.rescoring(query)
        found = self._rescored(rescoring, query, tokens) if rescoring else self._guessed(tokens, least)
        return [
            (self._shown(word), min(chance, 1))
            for word, chance in found.items()
            if chance >= least and self._filter.allows(word, phrase=phrase)
        ]

    def _shown(self, word: str) -> str:
        word = self._style.respell(word)
        return word.upper() if self._style.is_all_capitals else word

    def _guessed(self, tokens: Phrase, least: float) -> dict[str, float]:
        """Mixing is slow, so it is done only where the writer or the document has a habit."""
        context = self._context
        last_tokens = Query(context.stream.tokens, tokens).last_tokens(3)
        is_in_document = context.mixture_after(()).has_counted("document2", tokens[0])
        habits = (
            context.mixture_after(tokens).habits
            if is_in_document or context.writer.has_habit(last_tokens[-2:])
            else {}
        )
        if habits or least > _HIGHEST_NGRAM_PROBABILITY:
            return habits
        return self._model.ngrams.favourites_after(tuple(last_tokens))

    def _rescored(self, rescoring: Rescoring, query: Query, tokens: Phrase) -> dict[str, float]:
        mixture = self._context.mixture_after(tokens)
        words = sorted({*rescoring.nominate("", _RESCORED_NOMINEES), *mixture.habits})
        evidence = mixture.evidence(words)
        rescored = rescoring.score(words, mixture.combine(evidence))
        chances = dict(
            zip(words, mixture.combine(evidence, (rescoring.name, rescored)).tolist(), strict=True)
        )
        self._shares |= {(*query.phrase, word): query.share * chance for word, chance in chances.items()}
        return dict(sorted(chances.items(), key=lambda entry: -entry[1]))
