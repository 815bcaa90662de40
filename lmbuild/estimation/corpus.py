"""Reads a file of sentences as one run of token numbers, and limits the vocabulary."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import regex

from lmbuild.arrays import Floats, Integers
from lmbuild.cleaning.reading import file_lines
from lmbuild.errors import BuildError
from lmbuild.estimation.token_order import kenlm_order
from lmbuild.inputs.files import CorpusFile
from lmbuild.progress import Advance
from lmbuild.recipe import Settings
from predictor.text.tokens import BEGIN, END, GAP, UNKNOWN

LONGEST_TOKEN = 1000
_RESERVED = regex.compile(rb"<(?<!\S<)(/?s|unk|UNK)>(?!\S)")
_BETWEEN_LINES = f" {END} {BEGIN} ".encode()


@dataclass
class Corpus:
    tokens: list[str]
    """In KenLM's order."""
    first_seen: Integers
    """Each token's rank by first appearance."""
    numbers: Integers
    """Every sentence, between `<s>` and `</s>`."""
    weights: Floats | None
    """What each place in `numbers` counts for; None if all count the same."""


def read_corpus(
    path: Path, settings: Settings, line_weights: Sequence[tuple[int, float]], advance: Advance
) -> Corpus:
    """`line_weights` gives runs of lines, in order, as their length and their weight."""
    tokens, numbers = _read_numbers(path, advance)
    weights = None
    if len({weight for _, weight in line_weights}) > 1:
        line_starts = np.append(np.flatnonzero(numbers == tokens.index(BEGIN)), len(numbers))
        run_ends = line_starts[np.cumsum([lines for lines, _ in line_weights])]
        run_weights = np.array([weight for _, weight in line_weights], dtype=np.float32)
        weights = np.repeat(run_weights, np.diff(run_ends, prepend=0))
    kept = _kept_tokens(tokens, numbers, weights, settings)
    first_seen = kept[kenlm_order([tokens[number] for number in kept])]
    renumbered = np.zeros(len(tokens), dtype=np.int32)
    renumbered[first_seen] = np.arange(len(kept))
    return Corpus([tokens[number] for number in first_seen], first_seen, renumbered[numbers], weights)


def _read_numbers(path: Path, advance: Advance) -> tuple[list[str], Integers]:
    numbering: dict[bytes, int] = defaultdict(count().__next__)
    for token in (UNKNOWN, BEGIN, END):
        numbering[token.encode()]
    blocks = []
    for text in file_lines(CorpusFile.at(path), advance, lambda _: None):
        # As in lmplz, only ASCII white space and NUL part tokens, and an empty line is a sentence.
        data = text.removeprefix("\ufeff").removesuffix("\n").encode().replace(b"\0", b" ")
        data = _RESERVED.sub(rb"&lt;\1&gt;", data).replace(b"\n", _BETWEEN_LINES)
        words = [BEGIN.encode(), *data.split(), END.encode()]
        blocks.append(np.fromiter(map(numbering.__getitem__, words), dtype=np.int32, count=len(words)))
    if len(numbering) == 3:
        raise BuildError(f"There are no words in {path}.")
    if max(map(len, numbering)) > LONGEST_TOKEN:
        raise BuildError(f"{path} has a token of over {LONGEST_TOKEN} bytes. Run `lmbuild clean` on it.")
    return [token.decode() for token in numbering], np.concatenate(blocks)


def _kept_tokens(
    tokens: list[str], numbers: Integers, weights: Floats | None, settings: Settings
) -> Integers:
    """The others become `<unk>`, as do gaps, and so the model learns where unknown words occur."""
    size = len(tokens)
    if not settings.vocabulary and not settings.threshold(1):
        return np.arange(size)
    counts = np.bincount(numbers, minlength=size)
    importance = counts if weights is None else np.bincount(numbers, weights, minlength=size)
    words = np.flatnonzero(counts[3:] > settings.threshold(1)) + 3
    if GAP in tokens:
        words = words[words != tokens.index(GAP)]
    if not len(words):
        raise BuildError("No word is common enough to pass the first pruning threshold. Lower it.")
    commonest = words[np.argsort(-importance[words], kind="stable")][: settings.vocabulary or None]
    return np.concatenate([np.arange(3), commonest])
