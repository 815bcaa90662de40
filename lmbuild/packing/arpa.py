"""Writes a model as ARPA text."""

from pathlib import Path

import numpy as np

from lmbuild.arrays import Floats, Integers, Pieces, slices
from lmbuild.estimation.tables import Model
from lmbuild.progress import Advance

_ROWS_AT_ONCE = 1 << 15
_DECIMALS = 1_000_000


class _Lines:
    """Lines are joined from numbered pieces: tokens, and numbers in two halves, `-1.234` and `567`."""

    def __init__(self, model: Model) -> None:
        self._tables = model.tables
        values = [part for table in model.tables for part in (table.log_probability, table.log_backoff)]
        self._heads = 1000 * (int(max(np.abs(part).max(initial=0) for part in values)) + 2)
        groups = {
            "head": [f"{sign}{head / 1000:.3f}" for sign in ("", "-") for head in range(self._heads)],
            **{f"tail{end}": [f"{tail:03}{end}" for tail in range(1000)] for end in "\t\n"},
            **{f"token{end}": [token + end for token in model.tokens] for end in " \t\n"},
        }
        self._first = dict(zip(groups, np.cumsum([0, *map(len, groups.values())]).tolist(), strict=False))
        self._pieces = Pieces([piece.encode() for group in groups.values() for piece in group])

    def join(self, order: int, rows: slice) -> bytearray:
        table = self._tables[order - 1]
        has_backoff = order < len(self._tables)
        columns = self._number(table.log_probability[rows], "\t")
        shorter: Integers | slice = rows
        for remaining in reversed(self._tables[:order]):
            end = " " if remaining is not self._tables[0] else "\t" if has_backoff else "\n"
            columns.append(remaining.first_word[shorter] + self._first[f"token{end}"])
            shorter = remaining.suffix[shorter]
        if has_backoff:
            columns += self._number(table.log_backoff[rows], "\n")
        return self._pieces.join(np.stack(columns, axis=1).ravel())

    def _number(self, values: Floats, end: str) -> list[Integers]:
        scaled = np.rint(values.astype(np.float64) * _DECIMALS).astype(np.int64)
        head, tail = np.divmod(np.abs(scaled), 1000)
        return [head + (scaled < 0) * self._heads, tail + self._first[f"tail{end}"]]


def write_arpa(model: Model, path: Path, advance: Advance) -> None:
    lines = _Lines(model)
    with path.open("wb") as file:
        file.write(b"\\data\\\n")
        for order, table in enumerate(model.tables, start=1):
            file.write(b"ngram %d=%d\n" % (order, len(table)))
        for order, table in enumerate(model.tables, start=1):
            file.write(b"\n\\%d-grams:\n" % order)
            for rows in slices(len(table), _ROWS_AT_ONCE):
                file.write(lines.join(order, rows))
                advance(rows.stop - rows.start)
        file.write(b"\n\\end\\\n")
