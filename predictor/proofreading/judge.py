"""Decides what each word of a paragraph was meant as.

The n-grams make a first draft. Each word is then judged between its neighbours in that draft, in passes
from the quickest model to the slowest. A pass sees only the readings that the one before left in doubt.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from math import log
from typing import NamedTuple

from predictor.loaded_model import LoadedModel
from predictor.proofreading.alternatives import Alternatives
from predictor.proofreading.capitals import recased
from predictor.proofreading.draft import Draft
from predictor.proofreading.fit import Fit
from predictor.proofreading.known_words import KnownWords
from predictor.proofreading.reading import Features, Reading, commonness, is_stray_letter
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
        self._fits = fits

    def verdicts(self, draft: Draft) -> Iterator[Verdict | None]:
        """One for each word in order, but for those that were joined to the word before. None is a pause."""
        unknown, misspelt = set(), 0
        for place, word in enumerate(draft.words):
            if self._known.is_unknown(word.text):
                unknown.add(place)
                misspelt += word.text.islower() and self._model.is_misspelt(word.text)
                yield None
        # Someone who misspells many words also confuses many.
        share = (misspelt + _USUAL_MISSPELT * _USUAL_WORDS) / (len(draft.words) + _USUAL_WORDS)
        uses, readings = Counter(draft.typed), []
        for place in range(len(draft.words)):
            readings.append(self._readings_at(draft, place, unknown, uses, log(share / _USUAL_MISSPELT)))
            verdict = yield from self._verdict(
                draft, place, readings[place], place in unknown, self._fits[:1]
            )
            readings[place] = [each for n, each in enumerate(verdict.ranked) if n < _KEPT or each.is_as_typed]
            if place not in unknown and verdict.doubt < _LEAST_DOUBT:
                readings[place] = [each for n, each in enumerate(verdict.ranked) if n < _KEPT_IF_SURE]
            best = verdict.ranked[0] if verdict.ranked else None
            if best and not best.joins and (place not in unknown or self._is_surely_wrong(draft, place)):
                draft.accept(place, best)
            yield None
        is_last_changed = False
        for place in range(len(draft.words)):
            if draft.meant[place]:
                free = [each for each in readings[place] if each.joins >= 0 or not is_last_changed]
                verdict = yield from self._verdict(draft, place, free, place in unknown, self._fits)
                is_last_changed = verdict.is_wrong
                draft.meant[place] = draft.typed[place]
                best = next(
                    (each for each in verdict.ranked if verdict.is_wrong and not each.is_as_typed), None
                )
                if best and (best.joins or self._is_surely_wrong(draft, place)):
                    draft.accept(place, best)
                yield verdict

    def allows(self, draft: Draft, place: int, reading: Reading) -> bool:
        """Whether the reading may be offered."""
        typed, start = draft.words[place].text, place + min(reading.joins, 0)
        before = draft.tokens(start - CONTEXT_TOKENS, start) + list(draft.words[start].before)
        for token in self._model.tokeniser.tokens(reading.text):
            is_withheld = self._model.safety.is_sensitive(token) or not self._filter.allows(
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
        ranked, beaten = [(reading, 1.0) for reading in readings], list[Reading]()
        weights = weights_for(fits[0].name)
        for fit in fits:
            likely = [reading for reading, chance in ranked if chance >= fit.least_chance]
            if fit is not fits[0]:
                likely = [each for each in likely if each.is_as_typed or self.allows(draft, place, each)]
            likely = likely[: fit.most_readings]
            if not any(reading.is_as_typed for reading in likely):
                likely += [reading for reading, _ in ranked if reading.is_as_typed]
            if len(likely) < 2:
                break
            beaten = [reading for reading, _ in ranked if reading not in likely] + beaten
            yield from fit.score(draft, place, likely)
            weights = weights_for(fit.name)
            ranked = weights.ranked(likely, is_known=not is_unknown)
        doubt = sum(chance for reading, chance in ranked if not reading.is_as_typed)
        is_wrong = is_unknown or doubt > weights.threshold
        return Verdict(place, not is_unknown, is_wrong, doubt, [reading for reading, _ in ranked] + beaten)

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
                "typed_letter": is_stray_letter(typed, self._model),
                "typed_misspelt_share": misspelt,
            }
            readings.append(Reading(typed, features, is_as_typed=True))
        return readings

    def _of_unknown(self, draft: Draft, place: int) -> list[Reading]:
        word = draft.words[place]
        if not is_word(word.text):
            return [Reading(meant, {}) for meant in self._known.without_digits(word.text)]
        before = draft.text(max(place - _CHARACTERS_BEFORE // 10, 0) // 50 * 50, place + 1)
        mixture, _ = self._context.read(before, draft.paragraph[word.end : word.end + _CHARACTERS_BEFORE])
        key = fold(word.text)
        expected = set().union(*(mixture.nominees(key[:length], _EXPECTED) for length in range(3)))
        expected = {each for each in expected if is_word(each) and not self._known.is_unknown(each)}
        readings = self._alternatives.of_unknown(draft.typed[place], sorted(expected))
        for reading in readings:
            if reading.text in expected and not self._model.is_known(reading.text):
                reading.features["likelihood"] = reading.features.get("likelihood", 0) + _WRITERS_WORD
        return readings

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
