"""Shows a word in the case and style that the writer's letters and place call for."""

from dataclasses import dataclass
from functools import cached_property

from predictor.text.words import capitalise, fold, straighten

# How likely the typed letters are, if the word differs from them in this way.
_CAPITAL_SKIPPED = 0.1
_CAPITAL_ADDED = 0.03
_CAPITAL_ADDED_IN_TITLE = 0.15
_MARK_SKIPPED = 0.3
_MARK_ADDED = 0.003


@dataclass(frozen=True)
class Style:
    typed: str
    """With plain apostrophes."""
    starts_sentence: bool = False
    in_title: bool = False
    shouting: bool = False

    @cached_property
    def is_all_capitals(self) -> bool:
        return (
            self.typed == self.typed.upper()
            if self.shouting
            else self.typed.isupper() and len(fold(self.typed)) > 1
        )

    def apply(self, word: str) -> tuple[str, float]:
        """The form to show, and how likely it makes the case of the typed letters."""
        typed = self.typed
        if self.is_all_capitals:
            if self.shouting:
                return word.upper(), 1
            return (word, 1) if word.startswith(typed) else (word.upper(), _CAPITAL_ADDED)
        if self.starts_sentence:
            return capitalise(word), 1
        if not typed or typed[0].isupper() == word[0].isupper():
            return word, 1
        if word[0].isupper():
            return word, 1 if len(word) == 1 else _CAPITAL_SKIPPED
        return capitalise(word), _CAPITAL_ADDED_IN_TITLE if self.in_title else _CAPITAL_ADDED

    def marks_likelihood(self, word: str) -> float:
        """For a word that starts with the typed letters but for accents and apostrophes."""
        typed = self.typed.lower()
        if word.lower().startswith(typed):
            return 1
        return _MARK_SKIPPED if typed.isascii() and "'" not in typed else _MARK_ADDED


def style_at(typed: str, tokens: list[str], *, starts_sentence: bool, lower_case_lead: int) -> Style:
    """`tokens` are those before the word. A writer who starts sentences in lower case is followed."""
    previous = tokens[-2:]
    return Style(
        straighten(typed),
        starts_sentence=starts_sentence and not (lower_case_lead >= 2 and typed[:1].islower()),
        in_title=starts_sentence or (tokens[-1].istitle() and not tokens[-1].startswith("I")),
        shouting=len(previous) == 2 and all(len(token) > 1 and token.isupper() for token in previous),
    )


def apostrophe_in(text: str) -> str:
    """The kind that the writer used last."""
    return "’" if text.rfind("’") > text.rfind("'") else "'"
