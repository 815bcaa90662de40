"""The capitals, spaces and full stops that are set for the writer, each straight after the key that calls
for it. No letter is ever changed to another."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import regex

from predictor.editing.edits import Caret
from predictor.editing.literals import continues_address, is_literal
from predictor.editing.quotes import closes_quotation
from predictor.editing.spacing import CLAUSE_MARKS
from predictor.text.language import Language
from predictor.text.words import APOSTROPHES, compound_start, word_before

REACH = 200
"""No amendment starts further before the caret."""
_LAST_CHUNK = regex.compile(r"(?r)\S*(?: =)?\s?")
_OPENERS = "\"'“‘„‚«»‹(¿¡*"
# A word after anything else, such as `#` or `/`, is part of a tag or a path.
_BEFORE_A_WORD = regex.compile(
    rf"(?:\p{{L}}+(?:[{APOSTROPHES}]|[,;!?—–…]+|\.\.+))*[{_OPENERS}\[]*(?<!\p{{L}})"
)
_WORD_ENDS = CLAUSE_MARKS | frozenset('"”“»—')
_TWO_SPACES = regex.compile(r"(?r)[\p{L}\p{M}\p{N}][)\]\"'”’»%*`]*  ")


class Rule(Enum):
    KEPT_SPACE = auto()
    FULL_STOP = auto()
    SENTENCE_CAPITAL = auto()
    WORD_CAPITAL = auto()
    AS_TYPED = auto()
    """Takes the others back, in what has turned out to be an address or the like."""


class Amendment(NamedTuple):
    """Replaces `old`, which starts `back` characters before the caret, with `new`."""

    rule: Rule
    back: int
    old: str
    new: str


class Keystroke(NamedTuple):
    """A key that has just been typed."""

    text: str
    caret: Caret
    """As the key left it."""
    follows_chip: bool = False
    """Whether it was typed straight after an automatic space."""
    earlier: Sequence[Amendment] = ()
    """Those of this run that still stand, in the order of the text."""


class Capitals:
    """What a language says of capitals. This base serves until a model has loaded."""

    def starts_sentence(self, before: str) -> bool:
        return not before.strip()

    def written_form(self, word: str, before: str) -> str:
        """A word in small letters, with any capitals that it always has."""
        return word


def amendment_for(
    key: Keystroke, rules: Collection[Rule], language: Language, capitals: Capitals
) -> Amendment | None:
    """The one change that a key calls for, if there is any."""
    return _as_typed(key) or next(_proposals(key, rules, language, capitals), None)


def _proposals(
    key: Keystroke, rules: Collection[Rule], language: Language, capitals: Capitals
) -> Iterator[Amendment]:
    if key.follows_chip and Rule.KEPT_SPACE in rules and _wants_space(key, language):
        yield Amendment(Rule.KEPT_SPACE, 0, "", " ")
    if key.text == " " and Rule.FULL_STOP in rules and _ends_with_two_spaces(key.caret):
        yield Amendment(Rule.FULL_STOP, 2, " ", ".")
    if key.text.isalpha():
        if Rule.SENTENCE_CAPITAL in rules:
            yield from _sentence_capital(key, capitals)
    elif Rule.WORD_CAPITAL in rules and not key.follows_chip:
        yield from _word_capital(key, language, capitals)


def _wants_space(key: Keystroke, language: Language) -> bool:
    mark, caret = key.text, key.caret
    if not caret.before.endswith(mark) or caret.after.startswith(" "):
        return False
    if mark in CLAUSE_MARKS or mark in language.spaced_marks:
        return True
    # An apostrophe may go on, as in `Ada’s`.
    return mark not in APOSTROPHES and closes_quotation(mark, caret.before[:-1], language)


def _ends_with_two_spaces(caret: Caret) -> bool:
    is_table_row = caret.before.rpartition("\n")[2].lstrip().startswith("|")
    return caret.run >= 2 and not is_table_row and _TWO_SPACES.match(caret.before[-REACH:]) is not None


def _sentence_capital(key: Keystroke, capitals: Capitals) -> Iterator[Amendment]:
    letter, before = key.text[0], key.caret.before[: -len(key.text)]
    capital = letter.title()
    # A letter typed in front of small ones mends a word, whose case the writer can see.
    if capital == letter or len(capital) > 1 or key.caret.after[:1].islower():
        return
    if not before.rstrip(_OPENERS)[-1:].strip() and capitals.starts_sentence(before):
        yield Amendment(Rule.SENTENCE_CAPITAL, len(key.text), letter, capital)


def _word_capital(key: Keystroke, language: Language, capitals: Capitals) -> Iterator[Amendment]:
    caret = key.caret
    if not (key.text.isspace() or key.text in _WORD_ENDS) or caret.run < 2:
        return
    written = caret.before[-REACH:-1].rstrip(APOSTROPHES + "*")
    last_part = word_before(written, language)
    word = compound_start(written.removesuffix(last_part), language) + last_part
    if not word.islower() or not written.endswith(word):
        return
    back = len(caret.before[-REACH:]) - len(written) + len(word)
    chunk = _last_chunk(caret.before)
    if is_literal(chunk) or not _BEFORE_A_WORD.fullmatch(chunk[:-back]):
        return
    form = capitals.written_form(word, caret.before[:-back])
    if form != word and form.lower() == word:
        yield Amendment(Rule.WORD_CAPITAL, back, word, form)


def _as_typed(key: Keystroke) -> Amendment | None:
    if not key.earlier:
        return None
    before = key.caret.before
    back = len(_last_chunk(before))
    typed = _without(key.earlier, before, back)
    is_after_stop = before[: len(before) - back].endswith(". ") and any(
        each.rule is Rule.KEPT_SPACE and each.back == back + 1 for each in key.earlier
    )
    if is_after_stop and continues_address(typed):
        back += len(_last_chunk(before[: len(before) - back]))
        typed = _without(key.earlier, before, back)
    elif not is_literal(typed):
        return None
    old = before[len(before) - back :]
    # What follows the last change, a line end perhaps, is left alone.
    while old and old[-1] == typed[-1:] and old[-1].isspace():
        old, typed = old[:-1], typed[:-1]
    return Amendment(Rule.AS_TYPED, back, old, typed) if old != typed else None


def _last_chunk(text: str) -> str:
    """With the space or line end that has finished it."""
    found = _LAST_CHUNK.match(text[-REACH:])
    return found[0] if found else ""


def _without(amendments: Sequence[Amendment], text: str, length: int) -> str:
    """The end of a text, as it would be if it had not been amended."""
    end = text[len(text) - length :]
    for each in reversed(amendments):
        if each.back <= length:
            start = length - each.back
            end = end[:start] + each.old + end[start + len(each.new) :]
    return end
