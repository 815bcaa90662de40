"""Writes KenLM's binary format, whose layout `predictor.model.trie` describes."""

from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import BinaryIO

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.estimation.tables import BackoffModel, Table
from lmbuild.estimation.token_order import token_hashes
from lmbuild.packing.bits import Field, pack_records
from lmbuild.packing.quantising import Quantiser
from lmbuild.progress import Advance
from lmbuild.storage.columns import Rows, mapped
from lmbuild.storage.operations import ones, scatter, totals_before
from lmbuild.storage.workspace import Workspace
from predictor.model import trie

# A back-off of -0.0 tells KenLM that no longer n-gram continues this one; +0.0, that one does.
_ZEROS = np.array([-0.0, 0.0], dtype=np.float32)


def write_binary(space: Workspace, model: BackoffModel, path: Path, bits: int, advance: Advance) -> float:
    """Returns the most by which quantising can change the log10 probability of one word."""
    tables = model.tables
    probabilities = [Quantiser(space, table.log_probability, 1 << bits) for table in tables[1:] if bits]
    backoffs = [
        Quantiser(space, table.log_backoff, (1 << bits) - len(_ZEROS)) for table in tables[1:-1] if bits
    ]
    with path.open("wb") as file:
        file.write(trie.header(list(map(len, tables)), is_quantised=bool(bits)))
        file.write(token_hashes(model.tokens[1:]).astype("<u8").tobytes() + bytes(8))
        if bits:
            _write_levels(file, bits, probabilities, backoffs)
        _write_unigrams(space, file, tables[0], tables[1])
        for index, (table, longer) in enumerate(zip_longest(tables[1:], tables[2:])):
            fields: list[Field] = [(table.first_word, len(model.tokens).bit_length())]
            backoff = None if longer is None else _signed_backoff(space, table, longer)
            if not bits:
                fields.append((mapped(_float_bits, table.log_probability), 31))
                fields += [] if backoff is None else [(mapped(_float_bits, backoff), 32)]
            else:
                fields += (
                    [] if backoff is None else [(mapped(partial(_codes, backoffs[index]), backoff), bits)]
                )
                fields.append((mapped(probabilities[index].codes, table.log_probability), bits))
            if longer is not None:
                fields.append(_write_high_pointer_bits(space, file, table, longer))
            file.writelines(space.scan(len(table) + 1, partial(pack_records, fields)))
            file.write(bytes(8))
            advance(len(table))
        file.write(("\0".join(model.tokens) + "\0").encode())
    return max((each.error for each in probabilities), default=0) + sum(each.error for each in backoffs)


def _float_bits(values: Floats) -> Integers:
    return values.view(np.uint32)


def _codes(quantiser: Quantiser, backoff: Floats) -> Integers:
    return np.where(backoff == 0, ~np.signbit(backoff), quantiser.codes(backoff) + len(_ZEROS))


def _write_levels(
    file: BinaryIO, bits: int, probabilities: list[Quantiser], backoffs: list[Quantiser]
) -> None:
    file.write(trie.levels_header(bits))
    for probability, backoff in zip_longest(probabilities, backoffs):
        # Rounding must not turn a real back-off into the mark for "nothing continues".
        levels = [probability.levels, *([_ZEROS, backoff.levels + np.float32(0)] if backoff else [])]
        file.write(np.concatenate(levels).astype("<f4").tobytes())


def _write_unigrams(space: Workspace, file: BinaryIO, unigrams: Table, bigrams: Table) -> None:
    records = np.zeros(len(unigrams) + 2, dtype=trie.UNIGRAM)
    records["probability"][:-2] = unigrams.log_probability[:]
    records["backoff"][:-2] = _signed_backoff(space, unigrams, bigrams)[:]
    records["next"][:-1] = _pointers(space, unigrams, bigrams)[:]
    file.write(records.tobytes())


def _signed_backoff(space: Workspace, table: Table, longer: Table) -> Rows:
    is_context = scatter(space, None, longer.context, np.broadcast_to(np.uint8(1), len(longer)), len(table))
    return mapped(
        lambda own, marks: np.where(own == 0, _ZEROS.take(marks), own), table.log_backoff, is_context
    )


def _pointers(space: Workspace, table: Table, longer: Table) -> Rows:
    """One more than there are rows: the last marks the end."""
    return totals_before(space, scatter(space, np.add, longer.suffix, ones(len(longer)), len(table)))


def _write_high_pointer_bits(space: Workspace, file: BinaryIO, table: Table, longer: Table) -> Field:
    """Returns the low bits, which go in the records."""
    pointers, largest = _pointers(space, table, longer), len(longer)
    low_bits = trie.low_pointer_bits(len(table), largest)
    # A pointer first reaches n in the row after the suffix of the nth longer n-gram.
    step = 1 << low_bits
    reached = space.scan(largest, lambda rows: longer.suffix[rows][(-rows.start - 1) % step :: step] + 1)
    changes = np.concatenate([[0], *reached])
    before, after = trie.pointers_header(file.tell())
    file.write(before + changes.astype("<u8").tobytes() + after)
    return pointers, low_bits
