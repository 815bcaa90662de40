"""Keeps anything shaped like a secret out of what is learnt."""

import regex

from predictor.text.words import APOSTROPHES

_LEFT_OUT = "\ufffd"
"""The tokeniser makes a gap of this."""

_CHUNK = regex.compile(r"\S+")
_SECRET_SHAPE = regex.compile(
    rf"""
      \p{{L}}\S*\d | \d\S*\p{{L}}                              # letters with digits
    | \p{{L}}[^\p{{L}}\p{{M}}{APOSTROPHES}/.,—–…-]+\p{{L}}     # a symbol between letters
    | [@#$%^&+=\\|~]
    | \p{{Ll}}\p{{Lu}}\p{{L}}*\p{{Ll}}\p{{Lu}}                 # case that keeps changing
    | (?i:[b-df-hj-np-tv-xz]){{7}}
    """,
    regex.VERBOSE,
)
# Whatever follows one of these in its sentence may be a secret made of plain words.
_ANNOUNCED = regex.compile(
    r"""(?:pass(?:word|code|phrase|key)s?|(?:pass|kenn)w[oö]rt\w*|mots?\ de\ passe|salasan\w+|парол\w+
         |\b(?:pwd|pin|(?:seed|recovery)\ phrase|(?:api|secret)[\ _]key))\b
    \K(?:(?:\h+[^\s:=.!?]+){0,4}?[\h*_"”]*[:=]\s*\K[^\n]+
       | (?:['’]s|(?:\h+\S+){0,6}?\h+(?:is|are|was|be|to|ist|sind|lautet|est|on|[—–-]):?)\s+
         \K.+?(?=[.!?]\s|\n|$)
       | \h+\K\S+)""",
    regex.VERBOSE | regex.IGNORECASE,
)
_LONGEST_CHUNK = 60


def without_secrets(text: str) -> str:
    """Blots them out letter for letter. Numbers need no care: only their class is ever a token."""
    text = _ANNOUNCED.sub(lambda found: _CHUNK.sub(_blot, found[0]), text)
    return _CHUNK.sub(lambda chunk: _blot(chunk) if _looks_secret(chunk[0]) else chunk[0], text)


def _looks_secret(chunk: str) -> bool:
    return len(chunk) > _LONGEST_CHUNK or _SECRET_SHAPE.search(chunk) is not None


def _blot(chunk: regex.Match[str]) -> str:
    return _LEFT_OUT * len(chunk[0])
