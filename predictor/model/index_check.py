"""Checks that an index file can be used without a crash, whatever its checksum says."""

from itertools import count, takewhile

import numpy as np

from predictor.malformed import require
from predictor.model.index import overlapping_ids
from predictor.model.limits import LONGEST_TOKEN
from predictor.model.sections import words_in
from predictor.model.word_formation import TABLES
from predictor.text.tokens import UNKNOWN, is_word
from predictor.text.words import fold

_IDS_AT_ONCE = 1 << 20
_LARGEST_WEIGHT = 100

Sections = dict[str, np.ndarray]


def check_index(sections: Sections) -> None:
    """Raises one of `MALFORMED` unless every id has a word, and every number is usable."""
    require(all(np.isfinite(values).all() for values in sections.values() if values.dtype.kind == "f"))
    size = _check_vocabulary(sections)
    for length in takewhile(lambda length: f"starts{length}" in sections, count(1)):
        _check_successors(sections, length, size)
    if "dictionary" in sections:
        words = words_in(sections["dictionary"])
        require(all(is_word(word) and len(word) <= LONGEST_TOKEN for word in words))
    for name in filter(sections.__contains__, TABLES):
        entries = words_in(sections[name])
        require(all(entry.replace(">", "", name == "endings").isalpha() for entry in entries))
        require(max(map(len, entries), default=0) <= LONGEST_TOKEN)
        _check_floats(sections[f"{name}_shares"], len(entries), 0, 1)
    if "vectors" in sections:
        _check_recurrent(sections, size)


def _check_vocabulary(sections: Sections) -> int:
    words, keys = words_in(sections["words"]), words_in(sections["keys"])
    require(all(word.isprintable() and fold(word) == key for word, key in zip(words, keys, strict=True)))
    require(list(keys) == sorted(keys) and max(map(len, words), default=0) <= LONGEST_TOKEN)
    _check_floats(sections["frequency"], len(words), 0, 1)
    _check_floats(sections["unknown_frequency"], 1, 0, 1)
    _check_floats(sections["unigram"], len(words), -np.inf, 0)
    return len(words)


def _check_successors(sections: Sections, length: int, size: int) -> None:
    hashes, starts = sections[f"hashes{length}"], sections[f"starts{length}"]
    require(hashes.dtype == starts.dtype == np.uint32 and len(starts) == len(hashes) + 1)
    ids, mask = overlapping_ids(sections[f"successors{length}"], size)
    # A context lists at least one word.
    require(starts[-1] == len(ids) and (starts[1:] > starts[:-1]).all())
    for start in range(0, len(ids), _IDS_AT_ONCE):
        require((ids[start : start + _IDS_AT_ONCE] & mask).max() < size)


def _check_recurrent(sections: Sections, size: int) -> None:
    own_words, marks, vectors = sections["own_words"], words_in(sections["marks"]), sections["vectors"]
    require(own_words.dtype == np.int32 and vectors.dtype == np.int8 and UNKNOWN in marks)
    require((np.diff(own_words.astype(np.int64), prepend=-1, append=size) > 0).all())
    tokens, gates = len(own_words) + 2 + len(marks), len(sections["gate_biases"])
    width = len(vectors) // tokens
    require(width and gates and len(vectors) == tokens * width and gates % 3 == 0)
    _check_floats(sections["shares"], tokens, 1e-30, 1)
    _check_floats(sections["scales"], tokens, 0, _LARGEST_WEIGHT / 127)
    lengths = {
        "biases": tokens,
        "gate_biases": gates,
        "gates": 2 * width * gates,
        "projection": gates // 3 * width,
    }
    for name, length in lengths.items():
        _check_floats(sections[name], length, -_LARGEST_WEIGHT, _LARGEST_WEIGHT)


def _check_floats(values: np.ndarray, length: int, lowest: float, highest: float) -> None:
    require(values.dtype in (np.float16, np.float32) and len(values) == length)
    require(((values >= lowest) & (values <= highest)).all())
