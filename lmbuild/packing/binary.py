"""Writes KenLM's binary format, version 5: a trie with compressed pointers, quantised or exact.

In file order: header, token hashes, quantisation levels, unigrams, one block of bit-packed records
for each higher order, token strings. A record points at the first of the longer n-grams that it is
the suffix of. KenLM computes the size of every block from the counts, so the sizes must match its.
"""

import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.estimation.tables import Model, Table
from lmbuild.estimation.token_order import token_hashes
from lmbuild.packing.bits import Field, pack_records
from lmbuild.packing.quantising import quantise
from lmbuild.progress import Advance

_MAGIC = b"mmap lm http://kheafield.com/code format version 5\n"
_EXACT_TRIE, _QUANTISED_TRIE = 4, 5
_TRIE_VERSION, _QUANTISER_VERSION, _POINTER_VERSION = 1, 2, 0
_MOST_POINTER_BITS_CUT = 22
# A back-off of -0.0 tells KenLM that no longer n-gram continues this one; +0.0, that one does.
_ZEROS = np.array([-0.0, 0.0], dtype=np.float32)


def write_binary(model: Model, path: Path, bits: int, advance: Advance) -> float:
    """Returns the most by which quantising can change the log10 probability of one word."""
    tables = model.tables
    levels: list[Floats] = []
    weights: list[list[Field]] = []
    probability_error = backoff_error = 0.0
    for table, longer in zip(tables[1:], [*tables[2:], None], strict=True):
        backoff = None if longer is None else _signed_backoff(table, longer)
        if not bits:
            weights.append([(table.log_probability.view(np.uint32), 31)])
            if backoff is not None:
                weights[-1].append((backoff.view(np.uint32), 32))
            continue
        probabilities = quantise(table.log_probability, 1 << bits)
        levels.append(probabilities.levels)
        weights.append([(probabilities.codes, bits)])
        probability_error = max(probability_error, probabilities.error)
        if backoff is not None:
            backoffs = quantise(backoff, (1 << bits) - len(_ZEROS))
            # Rounding must not turn a real back-off into the mark for "nothing continues".
            levels += [_ZEROS, backoffs.levels + np.float32(0)]
            codes = np.where(backoff == 0, ~np.signbit(backoff), backoffs.codes + len(_ZEROS))
            weights[-1].insert(0, (codes, bits))
            backoff_error += backoffs.error

    with path.open("wb") as file:
        _write_header(file, model, bits)
        if bits:
            file.write(struct.pack("<3B5x", _QUANTISER_VERSION, bits, bits))
            file.write(np.concatenate(levels).astype("<f4").tobytes())
        _write_unigrams(file, tables[0], tables[1])
        for table, longer, weight in zip(tables[1:], [*tables[2:], None], weights, strict=True):
            fields = [(table.first_word, len(model.tokens).bit_length()), *weight]
            if longer is not None:
                fields.append(_write_high_pointer_bits(file, _pointers(table, longer)))
            file.writelines(pack_records(fields, len(table) + 1))
            file.write(bytes(8))
            advance(len(table))
        file.write("".join(f"{token}\0" for token in model.tokens).encode())
    return probability_error + backoff_error


def _write_header(file: BinaryIO, model: Model, bits: int) -> None:
    # The constants after the magic let KenLM check byte order and number formats.
    file.write(struct.pack("<56s3f3IQ", _MAGIC, 0, 1, -0.5, 1, 0xFFFFFFFF, 0, 1))
    kind = _QUANTISED_TRIE if bits else _EXACT_TRIE
    file.write(struct.pack("<B3xfI?3xI", len(model.tables), 1.5, kind, True, _TRIE_VERSION))
    file.write(struct.pack(f"<{len(model.tables)}Q", *map(len, model.tables)))
    file.write(bytes(-file.tell() % 8))
    # <unk> has no hash, but room for one is left at the end.
    file.write(struct.pack("<Q", len(model.tokens) - 1))
    file.write(token_hashes(model.tokens[1:]).astype("<u8").tobytes() + bytes(8))


def _write_unigrams(file: BinaryIO, unigrams: Table, bigrams: Table) -> None:
    records = np.zeros(len(unigrams) + 2, dtype=[("probability", "<f4"), ("backoff", "<f4"), ("next", "<u8")])
    records["probability"][:-2] = unigrams.log_probability
    records["backoff"][:-2] = _signed_backoff(unigrams, bigrams)
    records["next"][:-1] = _pointers(unigrams, bigrams)
    file.write(records.tobytes())


def _signed_backoff(table: Table, longer: Table) -> Floats:
    is_context = np.zeros(len(table), dtype=np.uint8)
    is_context[longer.context] = 1
    return np.where(table.log_backoff == 0, _ZEROS[is_context], table.log_backoff)


def _pointers(table: Table, longer: Table) -> Integers:
    """One more than there are rows: the last marks the end."""
    return np.concatenate([[0], np.cumsum(np.bincount(longer.suffix, minlength=len(table)))])


def _write_high_pointer_bits(file: BinaryIO, pointers: Integers) -> Field:
    """Pointers only grow, so their high bits are stored as the rows where they change."""
    largest = int(pointers[-1])
    width = largest.bit_length()
    cut = min(
        range(min(width, _MOST_POINTER_BITS_CUT) + 1),
        key=lambda bits: 64 * (largest >> (width - bits)) - len(pointers) * bits,
    )
    low_bits = width - cut
    changes = np.searchsorted(pointers, np.arange((largest >> low_bits) + 1) << low_bits)
    # The rows start on a multiple of 8 bytes, within 7 spare bytes.
    padding = -file.tell() % 8
    file.write(bytes([_POINTER_VERSION, _MOST_POINTER_BITS_CUT]).ljust(8 + padding, b"\0"))
    file.write(changes.astype("<u8").tobytes() + bytes(7 - padding))
    return pointers, low_bits
