"""A word cloud: each word goes at the first free place on a spiral from the centre."""

import math
import unicodedata

import numpy as np

from lmbuild.report.markup import Markup, tag
from lmbuild.report.profile import Ranked

_WIDTH, _HEIGHT = 960, 300
_SMALLEST, _LARGEST = 13, 64
_GAP = 7
_TURNS = np.linspace(0, 1, 5000)
_SPIRAL_X = _WIDTH / 2 * (1 + np.sqrt(_TURNS) * np.cos(250 * np.sqrt(_TURNS)))
_SPIRAL_Y = _HEIGHT / 2 * (1 + np.sqrt(_TURNS) * np.sin(250 * np.sqrt(_TURNS)))


def word_cloud(entries: Ranked) -> Markup:
    boxes = np.zeros((0, 4))
    words = []
    for rank, (word, count) in enumerate(entries):
        low, high = math.sqrt(entries[-1][1]), math.sqrt(entries[0][1])
        size = _SMALLEST + (_LARGEST - _SMALLEST) * (
            (math.sqrt(count) - low) / (high - low) if high > low else 0.3
        )
        width = size * sum(map(_letter_width, word))
        x, y = _SPIRAL_X[:, None], _SPIRAL_Y[:, None]
        overlaps = (2 * abs(x - boxes[:, 0]) < width + boxes[:, 2] + 2 * _GAP) & (
            2 * abs(y - boxes[:, 1]) < 1.05 * (size + boxes[:, 3])
        )
        inside = (abs(2 * x - _WIDTH) + width < _WIDTH) & (abs(2 * y - _HEIGHT) + 1.2 * size < _HEIGHT)
        for place in np.flatnonzero(inside[:, 0] & ~overlaps.any(axis=1))[:1]:
            left, middle = float(_SPIRAL_X[place] - width / 2), float(_SPIRAL_Y[place])
            boxes = np.vstack([boxes, [_SPIRAL_X[place], middle, width, size]])
            # The reader's font is not known, so each word is held to the width that it was given.
            fit = {"textLength": width, "lengthAdjust": "spacingAndGlyphs", "class": f"tone{rank % 3}"}
            title = tag("title", f"{word}: {count:,}")
            words.append(tag("text", word, title, x=left, y=middle + 0.28 * size, font_size=size, **fit))
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return tag("svg", words, viewBox=box, class_="cloud", role="img", aria_label="A cloud of the top words")


def _letter_width(letter: str) -> float:
    """In ems, roughly."""
    if unicodedata.east_asian_width(letter) == "W":
        return 1
    return 0.29 if letter in "ijl'" else 0.39 if letter in "frt" else 0.87 if letter in "mwжмфшщыю" else 0.58
