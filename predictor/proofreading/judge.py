"""Decides what each word of a paragraph was meant as.

The n-grams make a first draft. Each word is then judged between its neighbours in that draft, in passes
from the quickest model to the slowest. A pass sees only the readings that the one before left in doubt.
"""

from collections import Counter
from collections.abc import Container, Generator, Iterator, Sequence
from itertools import islice
from math import log
from typing import NamedTuple

from predictor.loaded_model import LoadedModel
from predictor.proofreading.alternatives import Alternatives
from predictor.proofreading.capitals import recased
from predictor.proofreading.draft import Draft
from predictor.proofreading.fit import Fit
from predictor.proofreading.known_words import KnownWords
from predictor.proofreading.new_words import NewWords
from predictor.proofreading.reading import Features, Reading, commonness
from predictor.proofreading.weights import weights_for
from predictor.ranking.context import Context
from predictor.ranking.word_filter import Audience, WordFilter
from predictor.safety.rules import CONTEXT_TOKENS
from predictor.text.tokens import is_word
from predictor.text.words import fold

# How many readings outlast the first draft: fewer if that left hardly a doubt.
_KEPT, _KEPT_IF_SURE, _LEAST_DOUBT = 20, 4, 0.002
_EXPECTED, _CHARACTERS_BEFORE = 20, 2000
# The share of misspellings that a paragraph is expected to have, and how many words that belief is worth.
_USUAL_MISSPELT, _USUAL_WORDS = 0.01, 12
# The models take a word of the writer's own to be very rare. This natural log makes up for that.
_WRITERS_WORD = 7.0
_RARE_NAME = 1e-6


class Verdict(NamedTuple):
    place: int
    is_known: bool
    is_wrong: bool
    doubt: float
    """The probability that the word is not as it was meant."""
    ranked: list[Reading]
    """Likeliest first, with every reading that was considered."""


class Judge:
    def __init__(self, model: LoadedModel, context: Context, audience: Audience, fits: Sequence[Fit]) -> None:
        self._model = model
        self._context = context
        self._known = KnownWords(model, context.personal)
        self._filter = WordFilter(model, context, audience)
        self._alternatives = Alternatives(model)
        self._new_words = NewWords(model)
        self._fits = fits

    def verdicts(self, draft: Draft, settled: Container[int] = ()) -> Iterator[Verdict | None]:
        """One for each word in order, but for those that were joined to the word before. None is a pause.

        The real words at the `settled` places are taken as they stand.
        """
        unknown = set()
        for place, word in enumerate(draft.words):
            if self._known.is_unknown(word.text):
                if not self._new_words.is_plausible(word.text):
                    unknown.add(place)
                yield None
        readings = yield from self._first_draft(draft, unknown, settled)
        is_last_wrong = False
        for place in range(len(draft.words)):
            if draft.meant[place]:
                free = [each for each in readings[place] if each.joins >= 0 or not is_last_wrong]
                free = _unclaimed(free, readings[place + 1] if place + 1 < len(readings) else [])
                verdict = yield from self._verdict(draft, place, free, place in unknown, self._fits)
                is_last_wrong = verdict.is_wrong
                draft.meant[place] = draft.typed[place]
                best = next((each for each in verdict.ranked if not each.is_as_typed), None)
                if verdict.is_wrong and best and (best.joins or self._is_surely_wrong(draft, place)):
                    draft.accept(place, best)
                yield verdict

    def _first_draft(
        self, draft: Draft, unknown: set[int], settled: Container[int]
    ) -> Generator[None, None, list[list[Reading]]]:
        """Corrects the draft by the n-grams, and returns each word's readings that deserve another look."""
        misspelt = 0
        for word in (draft.words[place].text for place in unknown):
            misspelt += word.islower() and self._model.is_misspelt(word)
            yield None
        # Someone who misspells many words also confuses many.
        share = (misspelt + _USUAL_MISSPELT * _USUAL_WORDS) / (len(draft.words) + _USUAL_WORDS)
        uses, kept = Counter(draft.typed), list[list[Reading]]()
        for place in range(len(draft.words)):
            readings = []
            if place in unknown or place not in settled:
                readings = self._readings_at(draft, place, unknown, uses, log(share / _USUAL_MISSPELT))
            verdict = yield from self._verdict(draft, place, readings, place in unknown, self._fits[:1])
            count = _KEPT if verdict.doubt > _LEAST_DOUBT else _KEPT_IF_SURE
            kept.append([each for n, each in enumerate(verdict.ranked) if n < count or each.is_as_typed])
            for best in verdict.ranked[:1]:
                if best.joins < 0:
                    # The word before is half of this one, so it is no wrong word.
                    kept[-2], draft.meant[place - 1] = [], draft.typed[place - 1]
                elif not best.joins and (verdict.is_known or self._is_surely_wrong(draft, place)):
                    draft.accept(place, best)
            yield None
        return kept

    def allows(self, draft: Draft, place: int, reading: Reading) -> bool:
        """Whether the reading may be offered."""
        typed, start = draft.words[place].text, place + min(reading.joins, 0)
        before = draft.tokens(start - CONTEXT_TOKENS, start) + list(draft.words[start].before)
        for token in self._model.tokeniser.tokens(reading.text):
            is_withheld = self._model.safety.is_sensitive(token) or not self._filter.is_suitable(
                token, typed, tuple(before[-CONTEXT_TOKENS:])
            )
            if is_word(token) and is_withheld:
                return False
            before.append(token)
        return True

    def _is_surely_wrong(self, draft: Draft, place: int) -> bool:
        """As opposed to a name, which the draft keeps."""
        word = draft.words[place]
        return (
            word.text[0].islower()
            or self._model.is_known(word.text)
            or self._model.is_misspelt(word.text, starts_sentence=word.may_start_sentence)
        )

    def _verdict(
        self, draft: Draft, place: int, readings: list[Reading], is_unknown: bool, fits: Sequence[Fit]
    ) -> Generator[None, None, Verdict]:
        ranked, beaten, weights = readings, list[Reading](), weights_for(fits[0].name)
        for fit in fits:
            likely = ranked
            if fit is not fits[0]:
                likely = [each for each in ranked if each.chance >= fit.least_chance and not each.is_as_typed]
                likely = list(
                    islice((each for each in likely if self.allows(draft, place, each)), fit.most_readings)
                )
                likely += [each for each in ranked if each.is_as_typed and each.chance >= fit.least_as_typed]
            if len(likely) < 2:
                break
            beaten = [each for each in ranked if each not in likely] + beaten
            yield from fit.score(draft, place, likely)
            weights = weights_for(fit.name)
            ranked = weights.ranked(likely, is_known=not is_unknown)
        doubt = sum(each.chance for each in ranked if not each.is_as_typed)
        return Verdict(place, not is_unknown, is_unknown or doubt > weights.threshold, doubt, ranked + beaten)

    def _readings_at(
        self, draft: Draft, place: int, unknown: set[int], uses: Counter[str], misspelt: float
    ) -> list[Reading]:
        word, typed = draft.words[place], draft.typed[place]
        if place in unknown:
            readings = self._of_unknown(draft, place)
            if draft.is_spaced(place - 1) and place - 1 not in unknown:
                readings += self._alternatives.of_pair(draft.words[place - 1].text, word.text, -1)
        elif self._is_beyond_doubt(draft, place):
            return []
        elif self._may_be_no_name(draft, place):
            readings = self._alternatives.of_known(typed.lower())
            readings = [each for each in readings if each.text.islower() and each.features.get("same_start")]
        elif not word.text.islower() and not (word.may_start_sentence and typed.islower()):
            readings = []  # A name is only ever joined.
        else:
            readings = self._alternatives.of_known(word.text if word.text.islower() else typed)
            readings = [reading for reading in readings if reading.text != typed]
        if draft.is_spaced(place) and (place in unknown or place + 1 not in unknown):
            following = draft.words[place + 1].text
            if not self._is_beyond_doubt(draft, place + 1) or (place + 1 in unknown and is_word(following)):
                readings += self._alternatives.of_pair(word.text, following, 1)
        for reading in readings:
            reading.features["used"] = uses[reading.text] > 0
            reading.features["join_misspelt_share"] = misspelt * abs(reading.joins)
        if place not in unknown:
            features: Features = {
                "typed": 1,
                "typed_frequency": commonness(typed, self._model),
                "typed_length": min(len(typed), 10) - 4,
                "typed_again": uses[typed] > 1,
                "typed_capital": word.text[0].isupper(),
                "typed_small": recased(word.text, self._model) != word.text and len(typed) > 1,
                "typed_letter": self._model.language.is_stray_letter(typed),
                "typed_misspelt_share": misspelt,
            }
            readings.append(Reading(typed, features, is_as_typed=True))
        return readings

    def _of_unknown(self, draft: Draft, place: int) -> list[Reading]:
        word = draft.words[place]
        if not is_word(word.text):
            return [Reading(meant, {}) for meant in self._known.without_digits(word.text)]
        before = draft.text(max(place - _CHARACTERS_BEFORE // 10, 0) // 50 * 50, place + 1)
        mixture, style = self._context.read(before, draft.paragraph[word.end : word.end + _CHARACTERS_BEFORE])
        key = fold(word.text)
        expected = set().union(*(mixture.nominees(key[:length], _EXPECTED) for length in range(3)))
        expected = {each for each in expected if is_word(each) and not self._known.is_unknown(each)}
        readings = self._alternatives.of_unknown(draft.typed[place], sorted(expected))
        for reading in readings:
            if reading.text in expected and not self._model.is_known(reading.text):
                reading.features["likelihood"] = reading.features.get("likelihood", 0) + _WRITERS_WORD
            reading.text = style.respell(reading.text)
        return readings

    def _may_be_no_name(self, draft: Draft, place: int) -> bool:
        """A sentence's capital can turn a misspelling into a rare name: `Wen I got home`, `Thay went`."""
        word, typed = draft.words[place], draft.typed[place]
        if not (word.starts_sentence and typed.istitle()) or self._known.is_writers(typed):
            return False
        surname = draft.words[place + 1].text if draft.is_spaced(place) else ""
        return (
            self._model.vocabulary.frequency(typed) < _RARE_NAME
            and not (len(surname) > 1 and surname.istitle())
            and not any(each.text == typed and not each.starts_sentence for each in draft.words)
        )

    def _is_beyond_doubt(self, draft: Draft, place: int) -> bool:
        """Codes, parts of compounds and the writer's own words are taken as they stand."""
        word = draft.words[place]
        around = (
            draft.paragraph[max(word.start - 1, 0) : word.start] + draft.paragraph[word.end : word.end + 1]
        )
        return (
            (len(word.text) > 1 and word.text.isupper())
            or "-" in around
            or not self._model.is_known(word.text)
            or self._known.is_approved(word.text)
        )


def _unclaimed(readings: list[Reading], following: list[Reading]) -> list[Reading]:
    """In `be care full`, the likelier of two joins gets the word between them."""
    claim = max((each.chance for each in following if each.joins > 0), default=0)
    return [each for each in readings if each.joins <= 0 or each.chance >= claim]
