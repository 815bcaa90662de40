"""Writes a model as ARPA text."""

from functools import partial
from pathlib import Path

import numpy as np

from lmbuild.arrays import Floats, Integers, StringTable, slices
from lmbuild.estimation.tables import BackoffModel, words_of
from lmbuild.packing.quantising import value_range
from lmbuild.progress import Advance
from lmbuild.storage.workspace import Workspace

_ROWS_AT_ONCE = 1 << 14
_DECIMALS = 1_000_000


class _Lines:
    """Lines are joined from numbered pieces: tokens, and numbers in two halves, `-1.234` and `567`."""

    def __init__(self, space: Workspace, model: BackoffModel) -> None:
        self._tables = model.tables
        values = [part for table in model.tables for part in (table.log_probability, table.log_backoff)]
        self._heads = 1000 * (int(max(abs(end) for part in values for end in value_range(space, part))) + 2)
        tails = [f"{tail:03}" for tail in range(1000)]
        groups = {
            "head": ([f"{sign}{head / 1000:.3f}" for sign in ("", "-") for head in range(self._heads)], ""),
            **{f"tail{end}": (tails, end) for end in "\t\n"},
            **{f"token{end}": (model.tokens, end) for end in " \t\n"},
        }
        self._pieces = StringTable(list(groups.values()))
        self._first = dict(zip(groups, self._pieces.firsts, strict=False))

    def join(self, order: int, rows: slice) -> np.ndarray:
        table = self._tables[order - 1]
        has_backoff = order < len(self._tables)
        columns = self._number(table.log_probability[rows], "\t")
        ends = " " * (order - 1) + ("\t" if has_backoff else "\n")
        for words, end in zip(words_of(self._tables[:order], rows), ends, strict=True):
            columns.append(words + self._first[f"token{end}"])
        if has_backoff:
            columns += self._number(table.log_backoff[rows], "\n")
        return self._pieces.join(np.stack(columns, axis=1, dtype=np.intp).ravel())

    def _number(self, values: Floats, end: str) -> list[Integers]:
        scaled = np.rint(values.astype(np.float64) * _DECIMALS).astype(np.int32)
        size = np.abs(scaled)
        head = size // 1000
        return [head + (scaled < 0) * self._heads, size - 1000 * head + self._first[f"tail{end}"]]


def write_arpa(space: Workspace, model: BackoffModel, path: Path, advance: Advance) -> None:
    lines = _Lines(space, model)
    with path.open("wb") as file:
        file.write(b"\\data\\\n")
        for order, table in enumerate(model.tables, start=1):
            file.write(b"ngram %d=%d\n" % (order, len(table)))
        for order, table in enumerate(model.tables, start=1):
            file.write(b"\n\\%d-grams:\n" % order)
            parts = list(slices(len(table), _ROWS_AT_ONCE))
            for rows, text in zip(parts, space.map(partial(lines.join, order), parts), strict=True):
                file.write(text.data)
                advance(rows.stop - rows.start)
        file.write(b"\n\\end\\\n")
