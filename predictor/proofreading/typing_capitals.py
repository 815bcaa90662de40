"""The capitals that are certain enough to be set as the writer types. The checker marks the others."""

import regex

from predictor.editing.amendments import Capitals
from predictor.loaded_model import LoadedModel
from predictor.model.ngrams import NextWord
from predictor.model.token_stream import EMOJI, TokenStream
from predictor.proofreading.capitals import recased
from predictor.ranking.set_phrases import lacks_capital
from predictor.text.language import language_table, listed
from predictor.text.words import APOSTROPHES, capitalise, fold, straighten

_REACH, _NGRAM_REACH = 300, 60
_BEFORE_FULL_STOP = regex.compile(r"(?r)(?<![\w'’-])(?P<word>\p{L}+(?:\.\p{L}{1,2})*)\. +\W*")
# The stream passes over an emoji after a sentence only if a space parts them.
_EMOJI_AT_STOP = regex.compile(rf"(?<=[.!?])(?:{EMOJI.pattern})")
_LAST_WORD = regex.compile(r"(?r)(\p{L}+)\.? ")
_AFTER_A_NUMBER = regex.compile(r"(?r)\d ")
# A short word that mostly has a stop after it is an abbreviation, such as `etc`.
_ABBREVIATION_STOPS, _LONGEST_ABBREVIATION = 0.45, 4
# A name must be this common if it is also a word (`bob`), or so short that it may be a slip (`ur`).
_NAME_OVER_WORD, _NAME_OVER_SLIP, _LONGEST_SLIP = 4e-5, 5e-6, 3


class ModelCapitals(Capitals):
    """Reads sentences as the model does, and leaves the doubtful ones alone."""

    def __init__(self, model: LoadedModel) -> None:
        self._model = model

    def starts_sentence(self, before: str) -> bool:
        before = _EMOJI_AT_STOP.sub("", before[-_REACH:])
        stream = TokenStream(self._model.tokeniser, self._model.vocabulary)
        stream.follow(before)
        stop = _BEFORE_FULL_STOP.match(before.rpartition("\n")[2])
        return stream.at_sentence_start() and not (stop and self._is_abbreviation(stop["word"]))

    def written_form(self, word: str, before: str) -> str:
        model, plain = self._model, straighten(word)
        is_unit = plain in model.language.abbreviations and _AFTER_A_NUMBER.match(before[-2:])
        if is_unit:
            return word
        form = self._surname(plain, before) or self._in_set_phrase(plain, before) or self._name(plain, before)
        # The writer's own apostrophes stay.
        return "".join(old if old in APOSTROPHES else new for old, new in zip(word, form, strict=False))

    def _surname(self, word: str, before: str) -> str | None:
        """After a title such as `Mr`. One that is written out, like `Frau`, may be an ordinary noun."""
        model, last = self._model, _LAST_WORD.match(before[-_NGRAM_REACH:])
        title = last[1] if last else ""
        if title.lower() not in model.language.abbreviations or title not in listed(
            model.language.code, "titles"
        ):
            return None
        # Without a title, a rare surname would be taken for a misspelling.
        usual = model.vocabulary.usual_case(capitalise(word))
        if usual:
            return usual if usual[0].isupper() and not usual.isupper() else None
        return None if model.is_known(word) or model.is_misspelt(word) else capitalise(word)

    def _in_set_phrase(self, word: str, before: str) -> str | None:
        vocabulary, capital = self._model.vocabulary, word.capitalize()
        has_both = vocabulary.frequency(word) and vocabulary.frequency(capital)
        return capital if has_both and lacks_capital(word, self._after(before), vocabulary) else None

    def _name(self, word: str, before: str) -> str:
        """With the capitals that it has anywhere."""
        model = self._model
        if not model.is_known(word):
            return word
        form = recased(word, model)
        if form == word and (stem := word.removesuffix("'s")) != word and recased(stem, model) != stem:
            form = capitalise(word)
        if form == word:
            return word
        frequency = model.vocabulary.frequency(form)
        if model.ngrams.dictionary.has(word) and frequency < _NAME_OVER_WORD:
            return word
        return word if frequency < _NAME_OVER_SLIP and self._may_be_slip(form, before) else form

    def _may_be_slip(self, name: str, before: str) -> bool:
        """A capital would hide the mistake in `slavs` for `slaves`."""
        model = self._model
        if len(name) <= _LONGEST_SLIP:
            return True
        if language_table(model.language.code).get("capital_nouns"):
            return False
        chance = self._after(before).probability
        readings = model.speller.likelihoods(fold(name), finished=True).items()
        return any(
            word.islower() and likelihood * chance(word) > chance(name) for word, likelihood in readings
        )

    def _after(self, before: str) -> NextWord:
        stream = TokenStream(self._model.tokeniser, self._model.vocabulary)
        stream.follow(before[-_NGRAM_REACH:])
        return self._model.ngrams.after(stream.tokens)

    def _is_abbreviation(self, word: str) -> bool:
        model = self._model
        if len(word) == 1:
            return word not in model.language.letter_words
        if "." in word:
            return max(map(len, word.split("."))) <= 2
        if len(word) > _LONGEST_ABBREVIATION or not model.vocabulary.frequency(word):
            return False
        return model.ngrams.after([word]).probability(".") > _ABBREVIATION_STOPS
