"""Reads a file of sentences as one run of token numbers, and limits the vocabulary."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.errors import BuildError
from lmbuild.estimation.numbering import Block, Numbering, find_tokens
from lmbuild.estimation.token_order import SPECIAL, kenlm_order
from lmbuild.recipe import BuildSettings
from lmbuild.storage.columns import Column, Rows, mapped, widened
from lmbuild.storage.operations import ones, repeated_runs, scatter
from lmbuild.storage.workspace import Workspace
from predictor.model.limits import LONGEST_TOKEN
from predictor.text.tokens import BEGIN, END, GAP

MOST_TOKENS = 2_000_000_000
_RESERVED = re.compile(rb"<(?<!\S<)(/?s|unk|UNK)>(?!\S)")
_BETWEEN_LINES = f" {END} {BEGIN} ".encode()

LineWeights = Sequence[tuple[int, float]]
"""Runs of lines, in order, as their length and their weight."""


@dataclass
class Corpus:
    """The training sentences as token numbers."""

    tokens: list[str]
    """In KenLM's order."""
    first_seen: Integers
    """Each token's rank by first appearance."""
    numbers: Rows
    """Every sentence, between `<s>` and `</s>`."""
    weights: Rows | None
    """What each place in `numbers` counts for; None if all count the same."""
    counts: Integers
    frequency: Floats
    """Each token's weighted share of the text."""


def read_corpus(
    space: Workspace,
    blocks: Iterable[str],
    name: str,
    settings: BuildSettings,
    line_weights: LineWeights = (),
) -> Corpus:
    tokens, numbers = _read_numbers(space, blocks, name)
    counts = importance = scatter(space, np.add, numbers, ones(len(numbers)), len(tokens))[:]
    weights = None
    if len({weight for lines, weight in line_weights if lines}) > 1:
        weights = _place_weights(space, numbers, line_weights)
        importance = scatter(space, np.add, numbers, widened(weights), len(tokens))[:]
    kept = _kept_tokens(tokens, counts, importance, settings)
    first_seen = kept[kenlm_order([tokens[number] for number in kept.tolist()])]
    renumbered = np.zeros(len(tokens), dtype=np.int32)
    renumbered[first_seen] = np.arange(len(kept))
    return Corpus(
        [tokens[number] for number in first_seen.tolist()],
        first_seen,
        mapped(renumbered.take, numbers),
        weights,
        np.bincount(renumbered, counts).astype(np.int32),
        (np.bincount(renumbered, importance) / importance.sum()).astype(np.float32),
    )


def _read_numbers(space: Workspace, blocks: Iterable[str], name: str) -> tuple[list[str], Column]:
    numbering = Numbering(token.encode() for token in SPECIAL)
    numbers = Column(np.int32, 0, space.file())
    for block in space.map(_tokens_of, blocks):
        # Each line brings the start of the next one, so the last start moves to the front.
        numbers.append(np.roll(numbering.number(block), 1))
        space.hold_vocabulary(len(numbering.numbers))
        if len(numbers) > MOST_TOKENS:
            raise BuildError(f"{name} has over {MOST_TOKENS:,} tokens. Use less text.")
    if len(numbering.numbers) == len(SPECIAL):
        raise BuildError(f"There are no words in {name}.")
    if max(map(len, numbering.numbers)) > LONGEST_TOKEN:
        raise BuildError(f"{name} has a token of over {LONGEST_TOKEN} bytes. Run `lmbuild clean` on it.")
    return [token.decode() for token in numbering.numbers], numbers


def _tokens_of(lines: str) -> Block:
    """As in lmplz, an empty line is a sentence."""
    data = _RESERVED.sub(rb"&lt;\1&gt;", lines.encode().replace(b"\0", b" "))
    return find_tokens(data.replace(b"\n", _BETWEEN_LINES))


def _place_weights(space: Workspace, numbers: Rows, line_weights: LineWeights) -> Rows:
    last_lines = np.cumsum([lines for lines, _ in line_weights]) - 1
    run_ends = np.zeros(len(line_weights), dtype=np.int64)
    end, lines = SPECIAL.index(END), 0
    for ends in space.scan(len(numbers), lambda rows: np.flatnonzero(numbers[rows] == end) + rows.start + 1):
        here = (last_lines >= lines) & (last_lines < lines + len(ends))
        run_ends[here] = ends[last_lines[here] - lines]
        lines += len(ends)
    run_weights = np.array([weight for _, weight in line_weights], dtype=np.float32)
    return repeated_runs(run_weights, np.diff(run_ends, prepend=0))


def _kept_tokens(
    tokens: list[str], counts: Integers, importance: np.ndarray, settings: BuildSettings
) -> Integers:
    """The others become `<unk>`, as do gaps, and so the model learns where unknown words occur."""
    if not (settings.vocabulary or settings.coverage or settings.threshold(1)):
        return np.arange(len(tokens))
    words = np.arange(len(SPECIAL), len(tokens))
    if GAP in tokens:
        words = words[words != tokens.index(GAP)]
    words = words[np.argsort(-importance[words], kind="stable")]
    if settings.coverage:
        covered = np.cumsum(importance[words])
        words = words[: np.searchsorted(covered, settings.coverage / 100 * covered[-1:].sum()) + 1]
    words = words[counts[words] > settings.threshold(1)][: settings.vocabulary or None]
    if not len(words):
        raise BuildError("No word is common enough to pass the first pruning threshold. Lower it.")
    return np.concatenate([np.arange(len(SPECIAL)), words])
