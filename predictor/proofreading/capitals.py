"""The rules for missing and stray capitals."""

import regex

from predictor.loaded_model import LoadedModel
from predictor.proofreading.words import Word
from predictor.text.tokens import BEGIN
from predictor.text.words import capitalise

# Shift held too long, pressed too late, or pressed with Caps Lock on. `CDs` and `CEOs` are none of these.
_STRAY = regex.compile(r"\p{Lu}{2}(?!s$)\p{Ll}[\p{Ll}']*|\p{Ll}\p{Lu}(?:\p{Ll}+|\p{Lu}+)")
_BETWEEN_SENTENCES = regex.compile(r"(?:\s?[.!?]+|\.[\"'”’]|[^.!?]*\d\.)\s+[\"“‘„]?[¿¡]?")
# A word that nearly always has a stop after it is an abbreviation.
_ABBREVIATION_STOPS, _LONGEST_ABBREVIATION = 0.45, 5
_COMMON_NAME = 8e-6


def usual_form(word: Word, model: LoadedModel) -> str:
    """The case in which the models know the word, in its place."""
    vocabulary = model.vocabulary
    if vocabulary.frequency(word.text) and (word.text.islower() or not word.may_start_sentence):
        return word.text
    return vocabulary.usual_case(word.text) or word.text


def recased(word: str, model: LoadedModel) -> str:
    """The word with the capitals that it has anywhere: `Paris` for `paris`, and `Thank` for `THank`."""
    vocabulary = model.vocabulary
    usual = vocabulary.usual_case(word)
    if not usual or vocabulary.frequency(word):
        return word
    if word.islower():
        is_also_small = model.ngrams.dictionary.has(word) and vocabulary.frequency(usual) < _COMMON_NAME
        is_letter = len(word) == 1 and usual not in model.language.letter_words
        is_abbreviation = len(word) > 1 and usual.removesuffix("s").isupper()
        return word if is_also_small or is_letter or is_abbreviation else usual
    if _STRAY.fullmatch(word) and usual[1:].islower():
        return capitalise(usual) if word[0].isupper() or word[1:].isupper() else usual
    return word


def follows_full_stop(word: Word, previous: Word, paragraph: str, model: LoadedModel) -> bool:
    """Whether a sentence surely ends between two words. `"Why?" he asked` and `etc. and` go on."""
    between = paragraph[previous.end : word.start]
    if BEGIN not in word.before or not _BETWEEN_SENTENCES.fullmatch(between):
        return False
    if between[0] != "." or len(previous.text) > _LONGEST_ABBREVIATION:
        return True
    if not model.is_known(previous.text):
        return len(previous.text) == _LONGEST_ABBREVIATION
    is_initial = len(previous.text) == 1 and previous.text not in model.language.letter_words
    return not is_initial and model.ngrams.after([previous.text]).probability(".") < _ABBREVIATION_STOPS
