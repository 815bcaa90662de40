"""Builds the successor index, whose format `predictor.model.index` describes."""

from pathlib import Path

import numpy as np

from lmbuild.arrays import Integers, stable_order
from lmbuild.estimation.tables import Model, Table
from lmbuild.packing.vocabulary import vocabulary_sections
from lmbuild.progress import Advance
from predictor.model.index import HASH_MULTIPLIER, id_width, token_hash
from predictor.model.sections import write_sections
from predictor.text.language import Language


def write_index(model: Model, language: Language, path: Path, advance: Advance) -> None:
    numbers, sections = vocabulary_sections(
        model.tokens, model.frequency, model.tables[0].log_probability, language
    )
    last_word: Integers = np.full(len(model.tokens), -1, dtype=np.int32)
    last_word[numbers] = np.arange(len(numbers))
    token_hashes = np.array([token_hash(token) for token in model.tokens], dtype=np.uint32)
    context_hashes = token_hashes
    for length, table in enumerate(model.tables[1:], start=1):
        last_word = last_word[table.suffix]
        hashes, starts, successors = _successors(table, last_word, context_hashes)
        packed = successors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, : id_width(len(numbers))]
        sections[f"hashes{length}"] = hashes
        sections[f"starts{length}"] = starts
        sections[f"successors{length}"] = np.append(packed, np.zeros(4, dtype=np.uint8))
        context_hashes = context_hashes[table.suffix] * HASH_MULTIPLIER + token_hashes[table.first_word]
        advance(len(table))
    write_sections(path, sections)


def _successors(
    table: Table, last_word: Integers, context_hashes: Integers
) -> tuple[Integers, Integers, Integers]:
    rows = np.flatnonzero(last_word >= 0)
    # With the sign bit dropped, the bits of a log probability sort best first.
    rows = rows[stable_order(table.log_probability[rows].view(np.uint32) & 0x7FFFFFFF)]
    contexts = table.context[rows]
    sizes = np.bincount(contexts, minlength=len(context_hashes))
    used = np.flatnonzero(sizes)
    used = used[stable_order(context_hashes[used])]
    place = np.zeros(len(sizes), dtype=np.int32)
    place[used] = np.arange(len(used))
    starts = np.concatenate([[0], np.cumsum(sizes[used])]).astype(np.uint32)
    return context_hashes[used], starts, last_word[rows[stable_order(place[contexts])]]
