"""What a document should hold, worked out on plain Python strings."""

from dataclasses import dataclass, field

import regex

from predictor.editing.accepting import accept
from predictor.editing.amendments import REACH
from predictor.editing.edits import Caret, Edit
from predictor.editing.spacing import type_character
from predictor.text.language import Language

_MOST_AMENDED = 3


@dataclass
class Draft:
    text: str = ""
    start: int = 0
    end: int = 0
    """With `start`, the selection. Both count code points."""
    run: int = 0
    since_space: int | None = None
    has_mark: bool = False
    as_typed: str | None = None
    """The text before the last key was amended, which Backspace may bring back."""
    steps: int = 0
    history: dict[int, str] = field(default_factory=lambda: {0: ""})
    """The text at each length of Qt's undo history."""

    @property
    def caret(self) -> Caret:
        return Caret(
            self.text[: self.start], self.text[self.end :], self.run, self.since_space, self.has_mark
        )

    def select(self, start: int, end: int) -> None:
        self.start, self.end, self.run, self.since_space = start, end, 0, None
        self.has_mark, self.as_typed = False, None

    def paste(self, text: str) -> None:
        self._make(Edit(text))
        self.select(self.start, self.start)

    def type(self, character: str, language: Language) -> None:
        since_space = self.since_space
        edit = type_character(self.caret, character, language)
        self._make(edit or Edit(character))
        if not edit and since_space is not None and not character.isspace():
            self.since_space = since_space + len(character)

    def take(self, suggestion: str, language: Language) -> None:
        self._make(accept(self.caret, suggestion, language))

    def amend(self, text: str, caret: Caret) -> None:
        """Adopts an automatic change, if it touches only capitals, spaces and full stops near the caret."""
        head, tail = self.text[: max(0, self.start - REACH)], self.text[self.end :]
        assert text.startswith(head)
        assert text.endswith(tail)
        assert _letters(text[len(head) :]) == _letters(self.text[len(head) :])
        assert abs(len(text) - len(self.text)) <= _MOST_AMENDED
        self.as_typed, self.text, self.run, self.since_space = self.text, text, caret.run, caret.since_space
        self.start = self.end = len(text) - len(tail)

    def backspace(self, length_after: int) -> None:
        """Qt takes one code point, or all of an emoji."""
        removed = len(self.caret.before + self.caret.after) - length_after
        last = regex.findall(r"\X", self.caret.before[-50:])[-1:] if self.start == self.end else []
        assert removed in ({1, len(last[0])} if last else {0})
        self._make(Edit(remove_before=removed))

    def _make(self, edit: Edit) -> None:
        caret = edit.apply(self.caret)
        self.text, self.run, self.since_space = caret.before + caret.after, caret.run, caret.since_space
        self.start = self.end = len(caret.before)
        self.has_mark, self.as_typed = caret.automatic_mark, None


def _letters(text: str) -> str:
    return regex.sub("[ .]", "", text).casefold()
