"""Blots secrets out letter for letter, so that positions in the text still hold."""

import re

from predictor.secrets.labelled import labelled_secrets
from predictor.secrets.shapes import looks_secret

CONTEXT = 4000
"""How much of the text before a block is enough to hold the label of a secret in it."""
_LEFT_OUT = "\ufffd"
"""The tokeniser makes a gap of this."""
_CHUNK = re.compile(r"\S+")
# A last mark stays, so that the sentence still ends there.
_BLOTTED = re.compile(r"[^\s.!?]|[.!?](?=\S)")


def without_secrets(text: str) -> str:
    """Those with a label, and anything shaped like one."""
    text = without_labelled_secrets(text)
    secrets = set(filter(looks_secret, set(_CHUNK.findall(text))))
    return _CHUNK.sub(lambda chunk: _LEFT_OUT * len(chunk[0]) if chunk[0] in secrets else chunk[0], text)


def without_labelled_secrets(text: str, before: str = "") -> str:
    """The label may be in `before`, which the text follows."""
    whole, parts, done = before + text, [], len(before)
    for start, end in sorted(labelled_secrets(whole)):
        if end > done:
            start = max(start, done)
            parts += [whole[done:start], _BLOTTED.sub(_LEFT_OUT, whole[start:end])]
            done = end
    return "".join([*parts, whole[done:]])
