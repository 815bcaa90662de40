"""Packs records of any width in bits, with no padding between them."""

from collections.abc import Iterator

import numpy as np

from lmbuild.arrays import Integers, slices

Field = tuple[Integers, int]
"""A value for each record, and its width in bits, which is at most 57."""

_RECORDS_AT_ONCE = 1 << 16


def pack_records(fields: list[Field], records: int) -> Iterator[bytes]:
    """Low bits first. A field with too few values is 0 in the last records."""
    width = sum(bits for _, bits in fields)
    for rows in slices(records, _RECORDS_AT_ONCE):
        length = rows.stop - rows.start
        # Eight records fill whole bytes, so the nth of every eight sits at the same place in its group.
        groups = np.zeros((-(-length // 8), width + 8), dtype=np.uint8)
        offset = 0
        for values, bits in fields:
            masked = values[rows].astype(np.uint64) & np.uint64((1 << bits) - 1)
            for nth in range(8):
                byte, shift = divmod(nth * width + offset, 8)
                part = masked[nth::8]
                place = np.ndarray(len(part), "<u8", groups, offset=byte, strides=(width + 8,))
                place |= part << np.uint64(shift)
            offset += bits
        yield groups[:, :width].tobytes()[: -(-length * width // 8)]
