"""Packs records of any width in bits, with no padding between them."""

import numpy as np

from lmbuild.storage.columns import Rows

Field = tuple[Rows, int]
"""A value for each record, and its width in bits, which is at most 57."""


def pack_records(fields: list[Field], rows: slice) -> bytes:
    """Low bits first. `rows` starts on a multiple of 8. A field with too few values is 0 at the end."""
    width = sum(bits for _, bits in fields)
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
    return groups[:, :width].tobytes()[: -(-length * width // 8)]
