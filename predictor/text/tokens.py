"""The one tokeniser, for training, typing, learning and evaluation.

Text is cut at white space into chunks, and a chunk's tokens never depend on its neighbours. That
lets chunks be cached, and lets an edit be followed without reading the text before it again.
"""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, pairwise

import regex

from predictor.text.language import Language
from predictor.text.letters import LETTER_MARKS
from predictor.text.words import APOSTROPHES, COMPOUND, LONGEST_WORD, WORD, split_elisions

BEGIN, END, UNKNOWN = "<s>", "</s>", "<unk>"
NUMBER = "<num>"
GAP = "<gap>"
"""Stands where something was removed, so that the words around it do not become neighbours."""
OPENERS = frozenset("“(¿¡") | LETTER_MARKS
"""Tokens that may stand before the first word of a sentence."""
CHIP_MARKS = (".", ",", "?", "!", ":", ";")
"""The marks that a suggestion may hold."""

_LONGEST_CHUNK = 200
_QUOTES = "\"'“”„‟‘‚«»‹›"
_PLAIN = str.maketrans(
    dict.fromkeys(APOSTROPHES + "´", "'")
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f", "")
)
_TRAILING = rf"[.,!?:;)\]{_QUOTES}]*$"
_PIECE = regex.compile(
    rf"""
      (?P<gap> (?:\w+://|www\.|[\w.+-]*@\w|\#\w|/?[ru]/\w|[~.]*/\w+/|\w:\\) .*? (?={_TRAILING})
             | \w[\w-]+(?:\.[a-z]\w+)+ (?:/.*?(?={_TRAILING}))?  # a host or a file name
             | [^\W_]+(?:_+[^\W_]+)+                             # an identifier
             | \w*(?:\ufffd\w*)+ | \w+\*+\w+                        # an undecodable or starred-out word
             | [:;]-?[()DPp]$ )
    | (?P<dotted> \p{{L}}{{1,2}}(?:\.\p{{L}})+\.? (?!\w) )
    | (?P<number> \d+(?:[.,:/]\d+)*(?:{WORD.pattern}|'s)? )
    | (?P<word> {COMPOUND.pattern} | {WORD.pattern} )
    | (?P<ellipsis> \.{{2,}} )
    | (?P<dash> -{{2,}} | [–—―]+ | ^-$ )
    | (?P<opening> (?<=^|[(\[¿¡])(?!»$)[{_QUOTES}]+ )
    | (?P<closing> [{_QUOTES}]+ )
    | (?P<mark> [!?]+ | [¿¡]+ | [-.,:;()/&%$] )
    | (?P<emphasis> [*_`]+ )
    | (?P<symbol> . )
    """,
    regex.VERBOSE,
)
_CLASS_TOKENS = {
    "gap": GAP,
    "symbol": GAP,
    "number": NUMBER,
    "ellipsis": "…",
    "dash": "—",
    "opening": "“",
    "closing": "”",
}
_SENTENCE_END = regex.compile(rf"[(\[¿¡{_QUOTES}]*(?P<stem>.*?)(?P<marks>[.!?]+)[)\]*_{_QUOTES}]*")
_LAST_CHUNK = regex.compile(r"(?r)\S+")
_STRAY_DIGIT = regex.compile(r"\p{L}\p{Ll}*\d\p{Ll}+")
_OFFERABLE = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:'[\p{L}\p{M}]*|(?<!')-\p{L}[\p{L}\p{M}]*)*")


def is_word(token: str) -> bool:
    """Whether a token can be offered, as opposed to serving only as context."""
    return token.isalpha() or _OFFERABLE.fullmatch(token) is not None


def joined(tokens: Iterable[str], language: Language) -> str:
    """Writes out words and `CHIP_MARKS`. An elided word, such as French `j'`, joins the next.

    >>> joined(["Yes", ",", "please"], Language.named("en"))
    'Yes, please'
    """
    unspaced = [mark for mark in CHIP_MARKS if mark not in language.spaced_marks]
    return "".join(
        token if token in unspaced or before.lower() in language.elisions else f" {token}"
        for before, token in pairwise(["", *tokens])
    )[1:]


def has_stray_digit(word: str) -> bool:
    """Whether a digit stands in what is otherwise a word, as in `tomorr0w`, and not in a code."""
    return len(word) > 4 and _STRAY_DIGIT.fullmatch(word) is not None


def normalised(text: str) -> str:
    """As tokens are spelt: with plain apostrophes and hyphens, composed letters, and nothing invisible."""
    # Normalising would take some of the marks apart, and can itself make one.
    return unicodedata.normalize("NFKC", text.translate(_PLAIN)).translate(_PLAIN)


def _is_plain_word(text: str) -> bool:
    """Most chunks are, with or without a mark after them, and so need no pattern."""
    if not text.isalpha() or len(text) > LONGEST_WORD:
        return False
    return text.isascii() or ("ʼ" not in text and unicodedata.is_normalized("NFKC", text))


class Tokeniser:
    def __init__(self, language: Language, remembered: int = 1 << 14) -> None:
        """By default it remembers enough chunks for the text around a caret. A corpus needs more."""
        self.language = language
        self.chunk_tokens = lru_cache(remembered)(self._chunk_tokens)

    def tokens(self, text: str) -> list[str]:
        """Words, punctuation and classes, in the case in which they were written.

        >>> Tokeniser(Language.named("en")).tokens("It’s $5 at www.example.com!")
        ["It's", '$', '<num>', 'at', '<gap>', '!']
        """
        return list(chain.from_iterable(map(self.chunk_tokens, text.split())))

    def ends_in_literal(self, text: str) -> bool:
        """Whether `text` ends inside an address, a file name, a code or a number such as `10:`."""
        chunk = _LAST_CHUNK.match(text[-_LONGEST_CHUNK:])
        if chunk is None or chunk[0].isalpha() or has_stray_digit(chunk[0]):
            return False
        if chunk[0][-1] in ".,:":
            return chunk[0][-2:-1].isdecimal()
        return chunk[0][-1].isalnum() and self.chunk_tokens(chunk[0])[-1:] in ((GAP,), (NUMBER,))

    def ends_sentence(self, chunk: str) -> bool:
        """Whether a sentence starts after this chunk and a space."""
        if chunk[-1:].isalnum():
            return False
        found = _SENTENCE_END.fullmatch(chunk[-_LONGEST_CHUNK:].translate(_PLAIN))
        if not found or self.language.is_ordinal(chunk):
            return False
        if found["marks"] != ".":
            return not found["marks"].endswith("..")
        stem = found["stem"].rpartition("-")[2]
        is_initial = len(stem) == 1 and stem.isupper() and stem not in self.language.letter_words
        return not is_initial and stem.lower() not in self.language.abbreviations

    def _chunk_tokens(self, chunk: str) -> tuple[str, ...]:
        if len(chunk) > _LONGEST_CHUNK:
            return (GAP,)
        if _is_plain_word(chunk):
            return (chunk,)
        if chunk[-1:] in ".,!?:;" and _is_plain_word(chunk[:-1]):
            return (chunk[:-1], chunk[-1])
        tokens: list[str] = []
        for piece in _PIECE.finditer(normalised(chunk)):
            kind, text = piece.lastgroup, piece[0]
            if text == "»" and self.language.spaced_marks:
                kind = "closing"
            if kind == "word" and len(text) <= LONGEST_WORD and is_word(text):
                tokens += split_elisions(text, self.language)
            elif kind == "dotted":
                tokens.append(text.removesuffix(".") + ".")
            elif kind == "mark":
                tokens.append(text[0])
            elif kind == "closing" and tokens and (tokens[-1] + text).lower() in self.language.elisions:
                tokens[-1] += text
            elif kind != "emphasis":
                token = _CLASS_TOKENS.get(kind or "", GAP)
                if tokens[-1:] != [token]:
                    tokens.append(token)
        return tuple(tokens)
