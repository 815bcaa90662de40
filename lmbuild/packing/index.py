"""Builds the successor index, whose format `predictor.model.index` describes."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np

from lmbuild.arrays import Integers, order_by, run_starts
from lmbuild.estimation.tables import BackoffModel, Table
from lmbuild.packing.vocabulary import vocabulary_sections
from lmbuild.progress import Advance
from lmbuild.storage.columns import Rows, at_sorted, mapped
from lmbuild.storage.operations import Buckets, bucket_count, gather
from lmbuild.storage.workspace import Workspace
from predictor.model.index import HASH_MULTIPLIER, id_width, token_hash
from predictor.model.sections import compressed, write_sections
from predictor.model.word_formation import TABLES

# Enough to keep apart nearly all contexts that share a hash. The rest are listed in several pieces.
_CONTEXT_BITS = 12
# These are read whole when a model is loaded, so nothing is lost by compressing them.
_WORD_LISTS = ("words", "keys", "dictionary", *TABLES)


def write_index(
    space: Workspace, model: BackoffModel, extra: Mapping[str, Rows], path: Path, advance: Advance
) -> None:
    unigram = model.tables[0].log_probability[:]
    numbers, word_sections = vocabulary_sections(model.tokens, model.frequency, unigram)
    sections: dict[str, Rows] = dict(
        compressed(name, rows[:]) if name in _WORD_LISTS else (name, rows)
        for name, rows in {**word_sections, **extra}.items()
    )
    word_ids = np.full(len(model.tokens), -1, dtype=np.int32)
    word_ids[numbers] = np.arange(len(numbers))
    token_hashes = np.fromiter(map(token_hash, model.tokens), dtype=np.uint32)

    def longer_hashes(shorter: Rows, suffix: Integers, first_word: Integers) -> np.ndarray:
        return at_sorted(shorter, suffix) * HASH_MULTIPLIER + token_hashes.take(first_word)  # type: ignore[no-any-return]

    last_word: Rows = word_ids
    hashes: Rows = token_hashes
    for length, table in enumerate(model.tables[1:], start=1):
        last_word = mapped(partial(at_sorted, last_word), table.suffix)
        found = _successors(space, table, last_word, hashes, id_width(len(numbers)))
        sections |= {f"{name}{length}": rows for name, rows in found.items()}
        if table is not model.tables[-1]:
            hashes = space.stored(mapped(partial(longer_hashes, hashes), table.suffix, table.first_word))
        advance(len(table))
    write_sections(path, sections)


def _successors(space: Workspace, table: Table, last_word: Rows, hashes: Rows, width: int) -> dict[str, Rows]:
    count = bucket_count(len(table))
    own_hash = gather(space, hashes, table.context)

    def deal(rows: slice) -> tuple[Integers, list[np.ndarray]]:
        words = last_word[rows]
        offered = words >= 0
        fields = [own_hash[rows], table.context[rows], table.log_probability[rows], words]
        fields = [field[offered] for field in fields]
        return fields[0].astype(np.int64) * count >> 32, fields

    def finish(bucket: int) -> tuple[Integers, Integers, Integers]:
        records = buckets.records(bucket).view(np.uint32)
        # With the sign bit dropped, the bits of a log probability sort best first.
        ranked = order_by([(records[:, 0], 32), (records[:, 1], _CONTEXT_BITS), (records[:, 2], 31)])
        records = records.take(ranked, axis=0)
        starts = np.flatnonzero(run_starts(records[:, 1]))
        return records[:, 0].take(starts), starts, records.view(np.uint8)[:, 12 : 12 + width].ravel()

    buckets = Buckets(space, len(table), count, deal)
    own_hash = hashes[:0]
    listed, starts = space.column(np.uint32, len(table)), space.column(np.uint32, len(table) + 1)
    successors = space.column(np.uint8, width * len(table) + 4)
    for bucket_hashes, bucket_starts, packed in space.map(finish, buckets.filled()):
        listed.append(bucket_hashes)
        starts.append(bucket_starts + len(successors) // width)
        successors.append(packed)
    starts.append(np.array([len(successors) // width]))
    successors.append(np.zeros(4, dtype=np.uint8))
    return {"hashes": listed, "starts": starts, "successors": successors}
