"""What taking a suggestion does to the text."""

from predictor.editing.edits import Caret, Edit
from predictor.editing.marks import fitted_before, last_mark, without_mark
from predictor.editing.quotes import closes_quotation
from predictor.editing.spacing import CLAUSE_MARKS, joins_word_before
from predictor.text.language import Language
from predictor.text.words import APOSTROPHES, COMPOUND, fold, straighten, word_after, word_before


def accept(caret: Caret, suggestion: str, language: Language, *, smart_spacing: bool = True) -> Edit:
    """Replaces the word at the caret with a word, a phrase or several lines.

    >>> edit = accept(Caret("win", "dw"), "window", Language.named("en"))
    >>> edit.insert, edit.remove_before, edit.remove_after
    ('window ', 3, 2)
    """
    typed = word_before(caret.before, language)
    # If the writer has only just typed all these letters, those after the caret are another word.
    rest = word_after(caret.after) if len(typed) > caret.run else ""
    if rest and "-" in suggestion and (whole := COMPOUND.match(typed + caret.after)):
        rest = whole[0][len(typed) :]
    typed = _with_joined_word(caret.before, typed, without_mark(suggestion), language)
    following = caret.after[len(rest) :]
    suggestion = fitted_before(following, suggestion, language)
    has_mark = bool(last_mark(suggestion))
    if smart_spacing and not typed and _needs_space_after(caret.before, language):
        suggestion = " " + suggestion

    if smart_spacing:
        written = caret.before[: len(caret.before) - len(typed)] + suggestion
        spaced = not _starts_with_joining_mark(following, written, language)
    else:
        spaced = following[:1].isalnum()
    if not spaced or _joins_next_word(suggestion, language):
        return Edit(suggestion, len(typed), len(rest), automatic_mark=has_mark)
    removed = len(rest) + following.startswith(" ")
    return Edit(suggestion + " ", len(typed), removed, automatic_space=smart_spacing, automatic_mark=has_mark)


def _with_joined_word(before: str, typed: str, suggestion: str, language: Language) -> str:
    """`together` replaces both words of `to gether`."""
    earlier = before[: len(before) - len(typed)]
    previous = word_before(earlier[:-1], language) if typed and earlier.endswith(" ") else ""
    joins = (
        previous
        and fold(suggestion) == fold(previous + typed)
        and not fold(suggestion).startswith(fold(typed))
    )
    return f"{previous} {typed}" if joins else typed


def _needs_space_after(before: str, language: Language) -> bool:
    earlier, last = before[:-1], before[-1:]
    if closes_quotation(last, earlier, language):
        return not _joins_next_word(word_before(earlier, language) + last, language)
    return last in CLAUSE_MARKS


def _starts_with_joining_mark(following: str, written: str, language: Language) -> bool:
    mark = following[:1]
    return bool(mark) and (mark in APOSTROPHES + "\u00a0\u202f" or joins_word_before(mark, written, language))


def _joins_next_word(suggestion: str, language: Language) -> bool:
    last_word = straighten(suggestion).rpartition(" ")[2].lower()
    return suggestion[-1:].isspace() or last_word in language.elisions
