"""The capitals that are certain enough to be set as the writer types. The checker marks the others."""

import regex

from predictor.editing.amendments import Capitals
from predictor.loaded_model import LoadedModel
from predictor.model.token_stream import EMOJI, TokenStream
from predictor.proofreading.capitals import recased
from predictor.text.words import APOSTROPHES, capitalise, straighten

_REACH = 300
_BEFORE_FULL_STOP = regex.compile(r"(?r)(?<![\w'’-])(?P<word>\p{L}+(?:\.\p{L}{1,2})*)\. +\W*")
# The stream passes over an emoji after a sentence only if a space parts them.
_EMOJI_AT_STOP = regex.compile(rf"(?<=[.!?])(?:{EMOJI.pattern})")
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
        if is_unit or not model.is_known(plain):
            return word
        form = recased(plain, model)
        if form == plain and (stem := plain.removesuffix("'s")) != plain and recased(stem, model) != stem:
            form = capitalise(plain)
        frequency = model.vocabulary.frequency(form)
        if len(plain) <= _LONGEST_SLIP and frequency < _NAME_OVER_SLIP:
            return word
        if model.ngrams.dictionary.has(plain) and frequency < _NAME_OVER_WORD:
            return word
        # The writer's own apostrophes stay.
        return "".join(old if old in APOSTROPHES else new for old, new in zip(word, form, strict=False))

    def _is_abbreviation(self, word: str) -> bool:
        model = self._model
        if len(word) == 1:
            return word not in model.language.letter_words
        if "." in word:
            return max(map(len, word.split("."))) <= 2
        if len(word) > _LONGEST_ABBREVIATION or not model.vocabulary.frequency(word):
            return False
        return model.ngrams.after([word]).probability(".") > _ABBREVIATION_STOPS
