"""Finds the secret that a label points to: after it, before it, or in the lines below."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from predictor.secrets.labels import Grammar, Kind, Label, find_labels
from predictor.secrets.lines import REACH, Span, line_around, lines_after
from predictor.secrets.tables import CELL_END, column_under

# One character for another, so that positions hold. Of all capitals only İ grows when it is lowered.
_PLAINER = {
    "İ": "i",
    "’": "'",
    "\u00a0": " ",
    "\u202f": " ",
    "\ufffd": " ",
    "：": ":",
    "\r": " ",
    "\u2028": "\n",
}
_SIGN = re.compile(rf"[:=\t|{CELL_END}→—–]|(?<!\S)-+>?(?!\S)")
_PIECE = re.compile(rf"{_SIGN.pattern}|[^\s:=|→—–]+")
_AFTER_LABEL = re.compile(r"""(?:[*_`"”»)\]\d]|\(s\)|</\w+>)*+(?P<link>'s\b|[,;](?=\S))?""")
_MARKS = "-.,;!?()[]*_`\"'“”„«»"
_QUOTES = tuple("\"'“„«‘`")
_CLAUSE_END = re.compile(r"""[.!?,;]["'”»)]*$""")
_SENTENCE_END = re.compile(r"""[.!?]["'”»)]*$""")
_DIGIT = re.compile(r"\d")
# In words.
_LONGEST_QUALIFIER, _LONGEST_HEADING, _LONGEST_PASSPHRASE, _LONGEST_SEED = 6, 5, 8, 50


class _Piece(NamedTuple):
    """A word with its marks, or a sign such as `:`."""

    start: int
    end: int
    text: str

    @property
    def word(self) -> str:
        return self.text.strip(_MARKS)

    @property
    def is_sign(self) -> bool:
        return _SIGN.fullmatch(self.text) is not None or self.text in ("-", "--", "->")


def labelled_secrets(text: str) -> Iterator[Span]:
    """They may overlap, and are not in order."""
    for character, plainer in _PLAINER.items():
        text = text.replace(character, plainer)
    written, text = text, text.lower()
    below: Span = (0, 0)
    for label in find_labels(text):
        if label.kind == Kind.AMBIGUOUS and written[label.start : label.end].isupper():
            label = replace(label, kind=Kind.PLAIN)  # A `PIN` is not a pin.
        reader = _LabelReader(text, label)
        yield from reader.on_its_line()
        # A label among the lines under another adds nothing, and would have them all read again.
        if not below[0] <= label.start < below[1] and (spans := column_under(text, label) or reader.below()):
            below = spans[0][0], spans[-1][1]
            yield from spans


class _LabelReader:
    """Tells `The password is swordfish` from `The password is too short`."""

    def __init__(self, text: str, label: Label) -> None:
        self._text, self._kind, self._grammar = text, label.kind, label.grammar
        start, self._line_end = line_around(text, label.start)
        self._before = _pieces(text, max(start, label.start - REACH // 4), label.start)
        closing = _AFTER_LABEL.match(text, label.end, self._line_end)
        assert closing
        joiner = closing["link"]
        self._after = _pieces(text, closing.end(), self._line_end)
        if joiner:
            self._after.insert(0, _Piece(*closing.span("link"), "is" if joiner == "'s" else ":"))
        self._link = self._find_link()
        self._is_field = self._link is not None and self._after[self._link].is_sign

    def on_its_line(self) -> Iterator[Span]:
        found = [self._after_link()]
        if self._kind != Kind.AMBIGUOUS:
            found += [self._next_word(), self._after_weak_link(), self._before_link()]
        return ((pieces[0].start, pieces[-1].end) for pieces in found if pieces)

    def below(self) -> list[Span]:
        """The lines under a label that is a heading, or whose link ends the line."""
        is_linked = self._link is not None and not any(piece.word for piece in self._after[self._link + 1 :])
        is_heading = (
            len(self._before) + len(self._after) < _LONGEST_HEADING
            and self._link is None
            and self._is_qualifier(self._after)
        )
        is_wrapped_list = self._kind == Kind.LIST and self._is_field and len(self._before) < 3
        if self._kind == Kind.AMBIGUOUS:
            is_linked, is_heading = is_linked and len(self._before) < 2 and self._after[0].text == ":", False
        if not (is_linked or is_heading or is_wrapped_list):
            return []
        return list(self._lines_below(is_linked=is_linked, is_heading=is_heading))

    def _lines_below(self, *, is_linked: bool, is_heading: bool) -> Iterator[Span]:
        last_end, was_apart = self._line_end, False
        for number, (start, end) in enumerate(lines_after(self._text, self._line_end)):
            line = _pieces(self._text, start, min(end, start + REACH))
            if not line:
                return
            is_apart = self._text.count("\n", last_end, start) > 1
            if number == 0 and (is_linked or is_heading):
                belongs = True
            elif self._kind == Kind.LIST:
                belongs = not is_apart or line[0].word.isdigit() or (was_apart and len(line) == 1)
            else:  # A table whose columns are parted by single spaces.
                belongs = is_heading and not is_apart and 1 < len(line) == len(self._before + self._after) + 1
            if not belongs or not self._could_be_secret(line, is_announced=is_linked and number == 0):
                return
            yield start, end
            last_end, was_apart = end, is_apart

    def _could_be_secret(self, line: list[_Piece], *, is_announced: bool) -> bool:
        longest = {Kind.AMBIGUOUS: 1, Kind.PLAIN: _LONGEST_PASSPHRASE, Kind.LIST: _LONGEST_SEED}[self._kind]
        words = [piece for piece in line if piece.word and not piece.is_sign]
        if len(words) > longest:
            return False
        if is_announced:
            return True
        # The label's line may be whole already: `password swordfish`, or `Change your password`.
        is_sentence = any(piece.word in self._grammar.stop_words for piece in self._before[1:])
        if self._kind == Kind.PLAIN and (len(self._after) == 1 or is_sentence):
            return len(words) == 1
        if len(words) < 3:
            return True
        stop_words = sum(piece.word in self._grammar.stop_words for piece in words)
        return not (stop_words and _SENTENCE_END.search(line[-1].text)) and 3 * stop_words <= len(words)

    def _find_link(self) -> int | None:
        for place, piece in enumerate(self._after[: _LONGEST_QUALIFIER + 1]):
            if piece.is_sign or piece.word in self._grammar.links:
                qualifier = self._after[:place]
                is_short = place <= 2 and piece.text in ":=" and not _has_clause_end(qualifier)
                if self._kind == Kind.AMBIGUOUS:
                    return place if self._is_qualifier(qualifier) and place <= 3 else None
                return place if is_short or self._is_qualifier(qualifier) or piece.word == "it's" else None
        return None

    def _is_qualifier(self, pieces: list[_Piece]) -> bool:
        """Whether they only say which secret is meant, as `for the bank` does."""
        if not pieces:
            return True
        first, grammar = pieces[0], self._grammar
        if first.text == "," and pieces[-1].text.endswith(",") and len(pieces) > 1:
            return True
        if _has_clause_end(pieces[:-1]) or _SENTENCE_END.search(pieces[-1].text):
            return False
        is_name = len(pieces) <= (2 if "*" in grammar.prepositions else 1) and not grammar.is_ordinary(
            first.word
        )
        return is_name or first.word in grammar.prepositions or not first.text[0].isalpha()

    def _after_link(self) -> list[_Piece]:
        if self._link is None:
            return []
        rest, grammar = self._after[self._link :], self._grammar
        links = list(takewhile(lambda p: p.is_sign or p.word in grammar.links | grammar.fillers, rest[:-1]))
        value = rest[max(len(links), 1) :]
        is_field = any(piece.is_sign and piece.text[0] not in "—–-" for piece in links)
        if not value:
            return []
        if self._kind == Kind.AMBIGUOUS:
            clause = _up_to(_CLAUSE_END, list(takewhile(lambda piece: not piece.is_sign, value)))
            if _DIGIT.search(value[0].text) and (is_field or not self._link):
                return value[:1]
            is_alone = len(self._before) < 3 and not any(p.word in grammar.stop_words for p in self._before)
            is_short = len(clause) <= (4 if is_alone else 1) and not _is_prose(clause, grammar)
            is_short &= not any(piece.word in grammar.stop_words for piece in clause)
            is_next_field = len(clause) == 2 and len(value) > 2 and value[2].is_sign
            return clause if is_field and (is_short or is_next_field) else []
        if is_field:
            is_whole = len(value) <= _LONGEST_PASSPHRASE or self._kind == Kind.LIST
            return value if is_whole else _up_to(_SENTENCE_END, value)
        if value[0].text.startswith(_QUOTES):
            return _up_to(_SENTENCE_END, value)[:_LONGEST_SEED]
        clause = _up_to(_SENTENCE_END if self._kind == Kind.LIST else _CLAUSE_END, value)
        if _is_prose(clause, grammar):
            return []
        # Two stop words together, as in `swordfish and I like it`, are where the sentence goes on.
        is_stop = [piece.word in grammar.stop_words for piece in clause]
        return clause[: next((n for n in range(len(clause) - 1) if is_stop[n] and is_stop[n + 1]), None)]

    def _next_word(self) -> list[_Piece]:
        """As in `wifi password swordfish`."""
        if self._link is not None or not self._after:
            return []
        first = self._after[0]
        if not first.word:
            answer = _up_to(_CLAUSE_END, self._after[1:]) if first.text == "?" else []
            return answer if len(answer) == 1 and not _is_prose(answer, self._grammar) else []
        if first.text.startswith(_QUOTES):
            return _up_to(re.compile("[\"'”“»’`]\\W*$"), self._after)[:_LONGEST_PASSPHRASE]
        if self._grammar.is_ordinary(first.word):
            return []
        sentence = _up_to(_SENTENCE_END, self._after)
        is_list = self._kind == Kind.LIST and len(sentence) > _LONGEST_PASSPHRASE
        return sentence if is_list and not _is_prose(sentence[1:], self._grammar) else [first]

    def _after_weak_link(self) -> list[_Piece]:
        """As in `I changed my password to swordfish`, or `пароль от почты swordfish`."""
        clause = _up_to(_CLAUSE_END, self._after)
        if self._link is not None or not clause or clause[0].word not in self._grammar.prepositions:
            return []
        for place, piece in enumerate(clause[1 : _LONGEST_QUALIFIER + 1], start=1):
            is_last = all(self._grammar.is_ordinary(later.word) for later in clause[place + 1 : place + 3])
            is_linked = clause[place - 1].word in self._grammar.weak_links
            is_unlinked = place == len(clause) - 1 == 2 and not self._grammar.is_ordinary(clause[1].word)
            if not self._grammar.is_ordinary(piece.word) and ((is_linked and is_last) or is_unlinked):
                return [piece]
        return []

    def _before_link(self) -> list[_Piece]:
        """As in `swordfish is my wifi password`."""
        grammar, before = self._grammar, self._before
        if self._is_field:
            return []
        for place in reversed(range(max(1, len(before) - 4), len(before))):
            piece, between = before[place], before[place + 1 :]
            if _CLAUSE_END.search(piece.text):
                break
            if piece.word in grammar.links or (piece.is_sign and piece.text in "=—–-"):
                # Only the first may be a stop word, as `my` is.
                words = [later.word for later in between]
                if {*words} & (grammar.prepositions | grammar.prose) or {*words[1:]} & grammar.stop_words:
                    break
                nearest_first = before[:place][::-1]
                value = nearest_first[:1] + list(
                    takewhile(lambda earlier: not _CLAUSE_END.search(earlier.text), nearest_first[1:4])
                )
                return list(takewhile(lambda earlier: earlier.word not in grammar.stop_words, value))[::-1]
        return []


def _is_prose(clause: list[_Piece], grammar: Grammar) -> bool:
    """`correct horse battery` is not, though `correct` alone would be."""
    words = [piece.word for piece in clause[:2]]
    return not words or words[0] in grammar.stop_words or all(map(grammar.is_ordinary, words))


def _pieces(text: str, start: int, end: int) -> list[_Piece]:
    return [_Piece(*found.span(), found[0]) for found in _PIECE.finditer(text, start, end)]


def _up_to(ending: re.Pattern[str], pieces: list[_Piece]) -> list[_Piece]:
    """Up to and including the first that has the ending."""
    return pieces[: next((n + 1 for n, piece in enumerate(pieces) if ending.search(piece.text)), None)]


def _has_clause_end(pieces: list[_Piece]) -> bool:
    return any(_CLAUSE_END.search(piece.text) for piece in pieces)
