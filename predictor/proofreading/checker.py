"""Checks finished text, and marks its mistakes."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from predictor.loaded_model import LoadedModel
from predictor.personal.store import Store
from predictor.proofreading.capitals import follows_full_stop, recased
from predictor.proofreading.doubling import is_doubled
from predictor.proofreading.draft import Draft
from predictor.proofreading.fit import Fit, LstmFit, NgramFit, TransformerFit
from predictor.proofreading.judge import Judge, Verdict
from predictor.proofreading.known_words import KnownWords
from predictor.proofreading.marks import Mark, MarkKind
from predictor.proofreading.paragraphs import ParagraphState, paragraphs, without_code
from predictor.proofreading.reading import Reading
from predictor.proofreading.words import chunk_tokens, is_checked, located_tokens
from predictor.ranking.context import Context
from predictor.ranking.word_filter import Audience
from predictor.spelling.variants import SpellingChoice
from predictor.text.casing import apostrophe_in
from predictor.text.tokens import BEGIN, is_word
from predictor.text.words import capitalise

if TYPE_CHECKING:
    from predictor.neural.passage_scorer import PassageScorer

_CHUNK = re.compile(r"\S+")
_AROUND_WORDS = '.,!?:;()"“”'
_START = ParagraphState()
_SUGGESTIONS = 5
# Beside the best suggestion for a real word, how likely another must be. The same goes for any split.
_LEAST_SHARE = 0.02


class Checker:
    """For one thread. With a neural model, that is the thread that asks it for suggestions."""

    def __init__(
        self,
        model: LoadedModel,
        store: Store | None,
        audience: Audience,
        neural: PassageScorer | None = None,
        spelling: SpellingChoice | None = None,
    ) -> None:
        self._model = model
        context = Context(model, store, spelling=spelling)
        self._personal = context.personal
        self._known = KnownWords(model, context.personal)
        self._ngrams = NgramFit(model.ngrams)
        fits: list[Fit] = [self._ngrams]
        if model.ngrams.lstm:
            fits.append(LstmFit(model.ngrams.lstm, model.vocabulary))
        if neural:
            fits.append(TransformerFit(neural))
        self.judge = Judge(model, context, audience, fits)

    def check(self, text: str, state: ParagraphState = _START) -> list[Mark]:
        return [mark for mark in self.steps(text, state) if mark]

    def steps(self, text: str, state: ParagraphState = _START) -> Iterator[Mark | None]:
        """The marks in order, with None after each short step that found none. It may be left at any step.

        `text` is one or more whole paragraphs, and `state` is that of the first. A paragraph's marks depend
        only on it, its state and the writer's words.
        """
        self._personal.refresh()
        for offset, paragraph, its_state in paragraphs(text, state):
            for mark in self._paragraph_steps(without_code(paragraph, its_state), its_state):
                yield mark and mark._replace(start=offset + mark.start, end=offset + mark.end)

    def unknown_words(self, text: str, state: ParagraphState = _START) -> list[tuple[int, int]]:
        """The start and end of each word that neither the model nor the writer vouches for.

        This reads no context and finds no suggestions, so it is a few hundred times as quick as `check`.
        """
        self._personal.refresh()
        parts = [(offset, without_code(line, its)) for offset, line, its in paragraphs(text, state)]
        # Most chunks are one known word between marks, and need not be tokenised.
        chunks = set[str]().union(*(prose.split() for _, prose in parts))
        bare = {chunk: chunk.strip(_AROUND_WORDS) for chunk in chunks}
        plain = self._model.known_among(set(filter(str.isalpha, bare.values())))
        tokens = {
            chunk: chunk_tokens(chunk, self._model) for chunk, word in bare.items() if word not in plain
        }
        unknown = set(filter(self._known.is_unknown, filter(is_checked, set().union(*tokens.values()))))
        spans = {
            chunk: [span for word, span in located_tokens(chunk, self._model) if span and word in unknown]
            for chunk, its_tokens in tokens.items()
            if not unknown.isdisjoint(its_tokens)
        }
        return [
            (offset + chunk.start() + start, offset + chunk.start() + end)
            for offset, prose in parts
            if not spans.keys().isdisjoint(prose.split())
            for chunk in _CHUNK.finditer(prose)
            if chunk[0] in spans
            for start, end in spans[chunk[0]]
        ]

    def _paragraph_steps(self, paragraph: str, state: ParagraphState) -> Iterator[Mark | None]:
        draft = Draft(paragraph, self._model)
        # A line with no full stop may be a heading, an item or a note, which needs no capital.
        opens_sentence = not state.mid_sentence and draft.tokens(0, len(draft.words) + 1).count(BEGIN) > 1
        held = None
        doubled = {
            place
            for place in range(len(draft.words))
            if is_doubled(draft, place, self._ngrams, self._model.language)
        }
        for verdict in self.judge.verdicts(draft, settled=doubled | {place - 1 for place in doubled}):
            mark = verdict and self._mark(draft, verdict, opens_sentence, is_doubled=verdict.place in doubled)
            # A mark is held back for a word, because a join with that word would replace it.
            if verdict:
                yield held if held and not (mark and mark.start < held.end) else None
                held = mark
            else:
                yield None
        yield held

    def _mark(self, draft: Draft, verdict: Verdict, opens_sentence: bool, *, is_doubled: bool) -> Mark | None:
        place = verdict.place
        word = draft.words[place]
        if is_doubled and not verdict.is_wrong:
            first = draft.words[place - 1]
            once = self._cased(draft, place - 1, recased(first.text, self._model), opens_sentence)
            return Mark(first.start, word.end, (once,), MarkKind.DOUBLED)
        if verdict.is_wrong and (mark := self._correction(draft, verdict, opens_sentence)):
            return mark
        if not is_word(word.text) or self._known.is_approved(word.text) or self._is_numeral(draft, place):
            return None
        right = recased(word.text, self._model)
        if self._needs_capital(draft, place, opens_sentence):
            right = capitalise(right)
        if right == word.text:
            return None
        return Mark(word.start, word.end, (_with_apostrophes(draft, right),), MarkKind.CAPITAL)

    def _correction(self, draft: Draft, verdict: Verdict, opens_sentence: bool) -> Mark | None:
        place, words = verdict.place, draft.words
        if verdict.is_known and len(words) == 1:
            return None  # A heading or a table's cell has no context to be wrong in.
        readings = _worth_offering(verdict)
        allowed = (each for each in readings if self.judge.allows(draft, place, each))
        offered = list(islice(allowed, 2 * _SUGGESTIONS))
        if verdict.is_known and offered[:1] != readings[:1]:
            return None
        joins = offered[0].joins if offered else 0
        first, last = place + min(joins, 0), place + max(joins, 0)
        suggestions = []
        for reading in offered:
            if reading.joins == joins:
                suggestions.append(self._cased(draft, first, reading.text, opens_sentence))
            elif not reading.joins:
                # The mark is wider than this reading, so the other word stays as it is.
                before = draft.paragraph[words[first].start : words[place].start]
                after = draft.paragraph[words[place].end : words[last].end]
                suggestions.append(before + self._cased(draft, place, reading.text, opens_sentence) + after)
        start, end = words[first].start, words[last].end
        distinct = [each for each in dict.fromkeys(suggestions) if each != draft.paragraph[start:end]]
        if verdict.is_known and not distinct:
            return None
        return Mark(start, end, tuple(distinct[:_SUGGESTIONS]), self._kind(draft, verdict, offered))

    def _kind(self, draft: Draft, verdict: Verdict, offered: list[Reading]) -> MarkKind:
        word = draft.words[verdict.place]
        is_respaced = bool(offered) and (
            bool(offered[0].joins) or len(self._model.tokeniser.tokens(offered[0].text)) > 1
        )
        if verdict.is_known:
            return MarkKind.SPACING if is_respaced else MarkKind.WRONG_WORD
        is_sure = (
            not is_word(word.text)
            or (is_respaced and word.text.islower())
            or self._model.is_misspelt(word.text, starts_sentence=word.may_start_sentence)
        )
        return MarkKind.MISSPELLING if is_sure else MarkKind.UNKNOWN

    def _is_numeral(self, draft: Draft, place: int) -> bool:
        """Such as `(i)` in a list."""
        word = draft.words[place]
        return len(word.text) == 1 and draft.paragraph[word.end : word.end + 1] in (")", "]", "=", "-")

    def _needs_capital(self, draft: Draft, place: int, opens_sentence: bool) -> bool:
        word = draft.words[place]
        if place:
            return follows_full_stop(word, draft.words[place - 1], draft.paragraph, self._model)
        return opens_sentence and not draft.paragraph[: word.start].strip(' \t"“‘„«¿¡')

    def _cased(self, draft: Draft, place: int, text: str, opens_sentence: bool) -> str:
        if draft.words[place].text[0].isupper() or self._needs_capital(draft, place, opens_sentence):
            first, space, rest = text.partition(" ")
            text = capitalise(first) + space + rest
        return _with_apostrophes(draft, text)


def _with_apostrophes(draft: Draft, text: str) -> str:
    """Of the writer's kind."""
    return text.replace("'", apostrophe_in(draft.paragraph)) if "'" in text else text


def _worth_offering(verdict: Verdict) -> list[Reading]:
    """One reading for each run of words. `very` is no correction of `verymuch`, since it drops a word."""
    readings = [each for each in verdict.ranked if not each.is_as_typed]
    covered, kept = set[tuple[str, ...]](), []
    for reading in readings:
        parts = tuple(re.split("[ -]|(?<=')", reading.text.lower()))
        is_unlikely = reading.chance < _LEAST_SHARE * readings[0].chance
        if parts not in covered and not (is_unlikely and (verdict.is_known or "split" in reading.features)):
            kept.append(reading)
        covered.add(parts)
        if "split" in reading.features and "loose_split" not in reading.features:
            covered.update((part,) for part in parts)
    return kept
