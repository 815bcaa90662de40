"""Tells a secret that has no label by its shape."""

import regex

from predictor.text.words import APOSTROPHES

# Letters that make one sound count once, or German compounds such as `Geschichtsschreibung` would match.
_CONSONANT = "(?>sch|[cpst]h|ck|ng|pf|st|tz|[b-df-hj-np-tv-xz])"
_NOT_PROSE = regex.compile(
    rf"""
      \p{{Ll}}\p{{Lu}}\p{{L}}*\p{{Ll}}\p{{Lu}}                 # case that keeps changing
    | (?i:{_CONSONANT}{{7}})
    | \p{{L}}\S*\d | \d\S*\p{{L}}                              # letters with digits
    | \p{{L}}[^\p{{L}}\p{{M}}{APOSTROPHES}/.,—–…-]+\p{{L}}     # a symbol between letters
    | [@#$%^&+=\\|~]
    """,
    regex.VERBOSE,
)
_LONGEST_CHUNK = 60


def looks_secret(chunk: str) -> bool:
    """`chunk` has no white space. Numbers need no care: only their class is ever a token."""
    return len(chunk) > _LONGEST_CHUNK or _NOT_PROSE.search(chunk) is not None
