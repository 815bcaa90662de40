"""The layout of KenLM's binary, as `lmbuild` writes it, and a check that a file keeps to it.

It is format version 5: a trie with compressed pointers, quantised or exact. In file order: header,
token hashes, quantisation levels, unigrams, one block of bit-packed records for each higher order,
token strings. A record points at the first of the longer n-grams that it is the suffix of. KenLM
computes the size of every block from the counts, and follows pointers without checking them.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from predictor.malformed import require
from predictor.model.limits import LARGEST_BACKOFF, ORDERS, QUANTISED_BITS

UNIGRAM = np.dtype([("probability", "<f4"), ("backoff", "<f4"), ("next", "<u8")])

_MAGIC = b"mmap lm http://kheafield.com/code format version 5\n"
_ORDER_AT, _KIND_AT, _COUNTS_AT = 88, 96, 108
_EXACT_TRIE, _QUANTISED_TRIE = 4, 5
_TRIE_VERSION, _QUANTISER_VERSION, _POINTER_VERSION = 1, 2, 0
_MOST_POINTER_BITS_CUT = 22
_LOWEST_VALUE = -1000
_RECORDS_AT_ONCE = 1 << 17


def header(counts: list[int], *, is_quantised: bool) -> bytes:
    """All that comes before the token hashes."""
    # The constants after the magic let KenLM check byte order and number formats.
    data = struct.pack("<56s3f3IQ", _MAGIC, 0, 1, -0.5, 1, 0xFFFFFFFF, 0, 1)
    kind = _QUANTISED_TRIE if is_quantised else _EXACT_TRIE
    data += struct.pack(f"<B3xfI?3xI{len(counts)}Q", len(counts), 1.5, kind, True, _TRIE_VERSION, *counts)
    # <unk> has no hash, but room for one is left after the others.
    return data + bytes(-len(data) % 8) + struct.pack("<Q", counts[0] - 1)


def levels_header(bits: int) -> bytes:
    return struct.pack("<3B5x", _QUANTISER_VERSION, bits, bits)


def pointers_header(offset: int) -> tuple[bytes, bytes]:
    """What stands before and after the high bits of pointers, which start on a multiple of 8 bytes."""
    padding = -offset % 8
    return bytes([_POINTER_VERSION, _MOST_POINTER_BITS_CUT]).ljust(8 + padding, b"\0"), bytes(7 - padding)


def low_pointer_bits(rows: int, longer_rows: int) -> int:
    """Pointers only grow, so their other bits are stored as the rows where they change."""
    width = longer_rows.bit_length()
    return width - min(
        range(min(width, _MOST_POINTER_BITS_CUT) + 1),
        key=lambda cut: 64 * (longer_rows >> (width - cut)) - (rows + 1) * cut,
    )


def check_trie(path: Path) -> None:
    """Raises `ValueError` unless every pointer stays in its table, and every value sane."""
    with path.open("rb") as file:
        start = file.read(_COUNTS_AT + 8 * ORDERS[-1]).ljust(_COUNTS_AT + 8 * ORDERS[-1], b"\0")
        order, is_quantised = start[_ORDER_AT], start[_KIND_AT] == _QUANTISED_TRIE
        require(order in ORDERS)
        counts = list(struct.unpack_from(f"<{order}Q", start, _COUNTS_AT))
        require(counts[0] > 0 and max(counts) <= path.stat().st_size)
        file.seek(0)
        _expect(file, header(counts, is_quantised=is_quantised))
        _check_ascending(_read(file, "<u8", counts[0])[:-1], 0, 1 << 64)
        bits = _check_levels(file, order) if is_quantised else 0
        unigrams = _read(file, UNIGRAM, counts[0] + 2)
        _check_values(unigrams["probability"], 0)
        _check_values(unigrams["backoff"], LARGEST_BACKOFF)
        _check_ascending(unigrams["next"][:-1], 0, counts[1])
        for rows, longer_rows in zip(counts[1:], [*counts[2:], None], strict=True):
            _check_records(file, counts[0].bit_length(), bits, rows, longer_rows)
        _expect(file, b"<unk>\0")


def _check_levels(file: BinaryIO, order: int) -> int:
    start = file.read(8).ljust(8)
    bits = start[1]
    require(bits in QUANTISED_BITS and start == levels_header(bits))
    levels = _read(file, "<f4", (2 * order - 3) << bits).reshape(-1, 1 << bits)
    _check_values(levels[::2], 0)
    _check_values(levels[1::2], LARGEST_BACKOFF)
    return bits


def _check_records(file: BinaryIO, word_bits: int, bits: int, rows: int, longer_rows: int | None) -> None:
    """A record is a word, a probability and, unless it is of the highest order, a back-off and a pointer."""
    width, low_bits = word_bits + (bits or 31), 0
    if longer_rows is not None:
        low_bits = low_pointer_bits(rows, longer_rows)
        width += (bits or 32) + low_bits
        before, after = pointers_header(file.tell())
        _expect(file, before)
        changes = _read(file, "<u8", (longer_rows >> low_bits) + 1)
        _expect(file, after)
        require(changes[0] == 0)
        _check_ascending(changes, 0, rows)
    last = 0
    for first, count, data in _packed(file, rows + 1, width):
        if not bits:
            _check_values(-_field(data, count, width, word_bits, 31).view(np.float32), 0)
        if longer_rows is None:
            continue
        if not bits:
            _check_values(_field(data, count, width, word_bits + 31, 32).view(np.float32), LARGEST_BACKOFF)
        runs = np.diff(changes.astype(np.int64).clip(first, first + count), append=first + count)
        high = np.repeat(np.arange(len(changes)), runs)
        pointers = high << low_bits | _field(data, count, width, width - low_bits, low_bits)
        _check_ascending(pointers, last, longer_rows)
        last = int(pointers[-1])
    _expect(file, bytes(8))


def _packed(file: BinaryIO, rows: int, width: int) -> Iterator[tuple[int, int, bytes]]:
    for first in range(0, rows, _RECORDS_AT_ONCE):
        count = min(_RECORDS_AT_ONCE, rows - first)
        yield first, count, _read(file, "u1", -(-count * width // 8)).tobytes() + bytes(width + 8)


def _field(data: bytes, count: int, width: int, offset: int, bits: int) -> np.ndarray:
    """Eight records fill whole bytes, so the nth of every eight sits at the same place in its group."""
    values = np.empty(count, dtype=np.uint32)
    for nth in range(8):
        byte, shift = divmod(nth * width + offset, 8)
        words = np.ndarray(len(values[nth::8]), "<u8", data, offset=byte, strides=(width,))
        values[nth::8] = words >> np.uint64(shift) & np.uint64((1 << bits) - 1)
    return values


def _read(file: BinaryIO, dtype: np.dtype | str, count: int) -> np.ndarray:
    values = np.fromfile(file, dtype, count)
    require(len(values) == count)
    return values


def _expect(file: BinaryIO, data: bytes) -> None:
    require(file.read(len(data)) == data)


def _check_ascending(values: np.ndarray, lowest: int, highest: int) -> None:
    require(not len(values) or lowest <= int(values[0]) <= int(values[-1]) <= highest)
    require((values[1:] >= values[:-1]).all())


def _check_values(values: np.ndarray, highest: float) -> None:
    require(np.isfinite(values).all() and ((values >= _LOWEST_VALUE) & (values <= highest)).all())
