"""The mark that ends a suggestion, as in `you.`, and how it gives way to the writer's own."""

import regex

from predictor.editing.edits import Caret, Edit
from predictor.text.language import Language
from predictor.text.tokens import CHIP_MARKS, Tokeniser

_MARKS, _GAP = "".join(CHIP_MARKS), r"[ \u00a0\u202f]"
# The end of `...` or `?!` is not a mark of its own.
_LAST_MARK = regex.compile(rf"(?r)(?<=[^\s{_MARKS}]){_GAP}?[{_MARKS}]")
_NO_ROOM_FOR_MARK = regex.compile(rf"{_GAP}?[{_MARKS}…]|[-/@'’]\w")
_SENTENCE_GOES_ON = regex.compile(r"[^\S\n]*[(\"“‘']?[\p{Ll}\d]")
# A language lists only the abbreviations that end no sentence.
_MAY_END_SENTENCE = regex.compile(r"(?i)\b(?:etc|usw|jne|\p{L}\.\p{L})\.$")


def last_mark(text: str) -> str:
    """The mark that a text ends in, if any, with the space that French sets before it.

    >>> last_mark("Thank you."), last_mark("vous ?"), last_mark("Well..."), last_mark("you")
    ('.', ' ?', '', '')
    """
    found = _LAST_MARK.match(text)
    return found[0] if found else ""


def without_mark(text: str) -> str:
    return text.removesuffix(last_mark(text))


def fitted_before(following: str, suggestion: str, language: Language) -> str:
    """Leaves out a last mark that would double one, or end a sentence which goes on.

    >>> fitted_before(" for coming", "you.", Language.named("en"))
    'you'
    """
    mark = last_mark(suggestion)
    if _is_abbreviated(suggestion, language):
        is_unwanted = following.startswith(".")
    else:
        cuts_sentence = mark.endswith((".", "?", "!")) and _SENTENCE_GOES_ON.match(following)
        is_unwanted = bool(cuts_sentence or _NO_ROOM_FOR_MARK.match(following))
    return suggestion.removesuffix(mark) if is_unwanted else suggestion


def type_over_mark(caret: Caret, character: str, language: Language) -> Edit | None:
    """A mark that is typed straight after a suggestion's takes its place, so habit doubles nothing.

    The result is as if the suggestion had had no mark. None if the key has nothing to do with it.
    """
    if not caret.automatic_mark:
        return None
    has_space = caret.since_space == 0
    if character == " " and has_space and language.spaced_marks:  # The habit there is a space, then the mark.
        return Edit(automatic_space=True, automatic_mark=True)
    written = caret.before.removesuffix(" ")
    if character not in (*CHIP_MARKS, "…") or (character != "." and _is_abbreviated(written, language)):
        return None
    old = last_mark(written)
    new = (old[:-1] or " ") + character if character in language.spaced_marks else character
    removed = len(old) + len(caret.before) - len(written)
    if has_space and caret.after[:1].strip():  # The space also parts it from the next word.
        return Edit(new + " ", removed, automatic_space=True)
    return Edit(new, removed)


def _is_abbreviated(text: str, language: Language) -> bool:
    """Whether its last mark belongs to the word, as in `etc.`"""
    if last_mark(text) != ".":
        return False
    chunk = text.rsplit(maxsplit=1)[-1]
    return bool(_MAY_END_SENTENCE.search(chunk)) or not Tokeniser(language).ends_sentence(chunk)
