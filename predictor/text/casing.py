"""Shows a word in the case and style that the writer's letters and place call for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from predictor.text.words import as_modelled, capitalise, fold

# How likely a lower-case word is to be written with a capital.
_CAPITAL_ADDED, _CAPITAL_ADDED_IN_TITLE = 0.03, 0.15
# How likely the typed letters are, if the word differs from them in this way.
_CAPITAL_SKIPPED = 0.1
_MARK_SKIPPED = 0.3
_MARK_ADDED = 0.003


@dataclass(frozen=True)
class CaseStyle:
    """The letters typed so far, and what their place says of capitals."""

    typed: str
    """With plain apostrophes."""
    starts_sentence: bool = False
    in_title: bool = False
    shouting: bool = False
    is_literal: bool = False
    """Whether the letters are part of an address or a file name, and so cannot be misspelt."""
    respell: Callable[[str], str] = str
    """Gives a word in the writer's spelling, where there are two."""
    polite_forms: frozenset[str] = frozenset()
    """Pronouns that this text has been writing with a capital, such as German `Ihre`."""

    @cached_property
    def is_all_capitals(self) -> bool:
        return (
            self.typed == self.typed.upper()
            if self.shouting
            else self.typed.isupper() and len(fold(self.typed)) > 1
        )

    @property
    def changes_case(self) -> bool:
        return self.starts_sentence or self.typed[:1].isupper() or self.is_all_capitals

    def forms(self, words: list[str]) -> list[tuple[str, float]]:
        return list(map(self.apply, words)) if self.changes_case else [(word, 1) for word in words]

    def apply(self, word: str) -> tuple[str, float]:
        """The form to show, and the chance that the word is written so."""
        if self.is_all_capitals:
            if self.shouting:
                return word.upper(), 1
            return (word, 1) if word.startswith(self.typed) else (word.upper(), _CAPITAL_ADDED)
        if self.starts_sentence:
            return capitalise(word), 1
        if self.typed[:1].isupper() and not word[0].isupper():
            return capitalise(word), _CAPITAL_ADDED_IN_TITLE if self.in_title else _CAPITAL_ADDED
        return word, 1

    def respelt(self, word: str) -> str:
        """The writer's spelling of a word, unless the typed letters have already chosen the other."""
        if (other := self.respell(word)) == word:
            return word
        typed = self.typed.lower()
        is_chosen = word.lower().startswith(typed) and not other.lower().startswith(typed)
        # Once the plain form has been typed in full, only the one with its marks is worth a chip.
        adds_marks = other.lower() == typed and fold(word) == fold(typed)
        return word if is_chosen or adds_marks else other

    def is_start_of(self, word: str) -> bool:
        return fold(word).startswith(fold(self.typed))

    def case_likelihood(self, shown: str) -> float:
        """Shift is hard work for some, so a small letter may be meant as a capital."""
        if shown.islower() or len(shown) == 1 or (shown in self.polite_forms and len(self.typed) > 1):
            return 1
        first = self.typed[:1].islower() and shown[0].isupper() and not self.starts_sentence
        return _CAPITAL_SKIPPED if first or (self.typed[1:2].islower() and shown[1].isupper()) else 1

    def marks_likelihood(self, word: str) -> float:
        """For a word that starts with the typed letters but for accents, apostrophes and hyphens."""
        typed = self.typed.lower()
        if word.lower().startswith(typed):
            return 1
        return _MARK_SKIPPED if not _has_marks(typed) else _MARK_ADDED


def _has_marks(letters: str) -> bool:
    """Russian й is a letter of its own to its writers, though it folds to и."""
    return fold(letters) != letters.replace("й", "и")


def style_at(
    typed: str, tokens: list[str], *, starts_sentence: bool, lower_case_lead: int, is_literal: bool
) -> CaseStyle:
    """`tokens` are those before the word. A writer who starts sentences in lower case is followed."""
    previous = tokens[-2:]
    return CaseStyle(
        as_modelled(typed),
        starts_sentence=starts_sentence and not (lower_case_lead >= 2 and typed[:1].islower()),
        in_title=starts_sentence or (tokens[-1].istitle() and not tokens[-1].startswith("I")),
        shouting=len(previous) == 2 and all(len(token) > 1 and token.isupper() for token in previous),
        is_literal=is_literal,
    )


def apostrophe_in(text: str) -> str:
    """The kind that the writer used last."""
    return "’" if text.rfind("’") > text.rfind("'") else "'"
