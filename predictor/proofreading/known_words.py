"""Judges a word by itself: whether the model or the writer vouches for it."""

from itertools import product

from predictor.loaded_model import LoadedModel
from predictor.personal.decisions import WordStatus, status_of
from predictor.personal.reader import PersonalReader
from predictor.text.tokens import is_word

# The letters that each digit looks like, and those beside it on a keyboard.
_LOOK_ALIKES = {"0": "o", "1": "li", "3": "e", "4": "a", "5": "s", "7": "t"}
_NEIGHBOURS = dict(
    zip("1234567890", ("q", "qw", "we", "er", "rt", "ty", "yu", "ui", "io", "op"), strict=True)
)
_MOST_DIGITS, _SHORTEST_WITH_DIGIT, _SHORTEST_WITH_DIGIT_AT_END = 2, 4, 5


class KnownWords:
    def __init__(self, model: LoadedModel, personal: PersonalReader) -> None:
        self._model = model
        self._personal = personal

    def is_unknown(self, word: str) -> bool:
        """Codes, and abbreviations in capitals, are never unknown."""
        if not is_word(word):
            return bool(self.without_digits(word)) and not self.is_approved(word)
        return not (self._model.is_known(word) or word.isupper() or self.is_writers(word))

    def is_writers(self, word: str) -> bool:
        """Whether the writer has approved the word, or has used it and it looks like no misspelling."""
        for form in {word, word.removesuffix("'s")}:
            decision = self._personal.decision(form.lower())
            is_met = decision or self._personal.has_used(form)
            if is_met and status_of(form, decision, self._model) != WordStatus.WAITING:
                return True
        return False

    def is_approved(self, word: str) -> bool:
        return self._personal.status(word) == WordStatus.APPROVED

    def without_digits(self, word: str) -> list[str]:
        """The words that have letters where this has digits. A code such as `mp3` or `win10` has none."""
        digits = sum(map(str.isdigit, word))
        if not 0 < digits <= _MOST_DIGITS or len(word) < _SHORTEST_WITH_DIGIT or word[1:] != word[1:].lower():
            return []
        if word[0].isdigit() or word[-1].isdigit():
            if digits > 1 or "0" not in word or len(word) < _SHORTEST_WITH_DIGIT_AT_END:
                return []
            spellings = [word.replace("0", "o")]
        else:
            choices = (
                [*_LOOK_ALIKES.get(each, ""), *_NEIGHBOURS[each], ""] if each in _NEIGHBOURS else [each]
                for each in word
            )
            spellings = ["".join(letters) for letters in product(*choices)]
        return list(dict.fromkeys(filter(None, map(self._model.vocabulary.usual_case, spellings))))
