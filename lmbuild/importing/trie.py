"""Sorts an ARPA file's n-grams into KenLM's trie, and supplies those that the trie needs."""

from functools import partial

import numpy as np

from lmbuild.arrays import Floats, Integers, order_by, run_starts
from lmbuild.estimation.tables import Table
from lmbuild.importing.fields import IMPOSSIBLE
from lmbuild.importing.parsing import Arpa, Entries
from lmbuild.storage.columns import Rows, at_sorted, mapped
from lmbuild.storage.operations import Buckets, bucket_count, gather, search
from lmbuild.storage.workspace import Workspace

_FIELD_TYPES = (np.int32, np.int32, np.int32, np.float32, np.float32)
"""Those of a `Table`."""


class Trie:
    """Links imported n-grams to their contexts and suffixes, adding any that were pruned."""

    def __init__(self, space: Workspace, arpa: Arpa, renumbered: Integers) -> None:
        """`renumbered` gives KenLM's number for each of the file's tokens."""
        self._space, self._arpa, self._renumbered = space, arpa, renumbered
        self._tables: list[Table] = []

    def tables(self) -> list[Table]:
        orders = self._arpa.orders
        while (done := len(self._tables)) < len(orders):
            suffix, context = self._links(orders[done])
            # SRILM's pruning can drop the suffix or the context of an n-gram that it keeps.
            if done > 1 and self._supply(orders[done], mapped(np.minimum, suffix, context), orders[done - 1]):
                self._tables.pop()
            else:
                self._tables.append(self._filled(self._sorted(orders[done], suffix, context)))
        return self._tables

    def _word(self, entries: Entries, place: int) -> Rows:
        return mapped(lambda words: self._renumbered.take(words[:, place]), entries.words)

    def _links(self, entries: Entries) -> tuple[Rows, Rows]:
        """The rows of each n-gram's suffix and context in the order below, or -1."""
        order = len(self._tables) + 1
        if order == 1:
            return (np.broadcast_to(np.int32(0), len(entries)),) * 2
        suffix, first = self._word(entries, -1), self._word(entries, 0)
        if order == 2:
            return suffix, first
        for length, table in enumerate(self._tables[1:], start=2):
            suffix = self._find(table, suffix, self._word(entries, -length))
        # The context of "a b c" is "a" before the context of "b c".
        below = self._tables[-1]
        if not len(below):
            return suffix, suffix
        known = mapped(lambda rows: rows.clip(0), suffix)
        middle = self._space.stored(gather(self._space, below.context, known))
        return suffix, self._find(below, middle, first)

    def _find(self, table: Table, suffix: Rows, first_word: Rows) -> Rows:
        def key(suffix: Integers, first_word: Integers) -> Integers:
            keys: Integers = suffix.astype(np.int64) * len(self._renumbered) + first_word
            return keys

        keys = self._space.stored(mapped(key, table.suffix, table.first_word))
        return search(self._space, keys, mapped(key, suffix, first_word))

    def _supply(self, entries: Entries, links: Rows, shorter: Entries) -> bool:
        """Lists both ends of each n-gram that lacks either, with no probability. Returns whether any did."""
        before = len(shorter)
        for words in self._space.parts(mapped(lambda words, rows: words[rows < 0], entries.words, links)):
            shorter.append(np.unique(np.concatenate([words[:, 1:], words[:, :-1]]), axis=0), np.nan, 0)
        return len(shorter) > before

    def _sorted(self, entries: Entries, suffix: Rows, context: Rows) -> Table:
        space, count = self._space, bucket_count(len(entries))
        given = (self._word(entries, 0), suffix, context, entries.log_probability, entries.log_backoff)
        suffixes = max(len(self._tables[-1]), 1) if self._tables else 1

        def deal(rows: slice) -> tuple[Integers, list[np.ndarray]]:
            fields = [field[rows] for field in given]
            return fields[1].astype(np.int64) * count // suffixes, fields

        buckets = Buckets(space, len(entries), count, deal)
        columns = [space.column(dtype, len(entries)) for dtype in _FIELD_TYPES]
        for records in space.map(partial(self._distinct, buckets), buckets.filled()):
            for column, values, dtype in zip(columns, records.T, _FIELD_TYPES, strict=True):
                column.append(values.view(dtype))
        return Table(*columns)

    def _distinct(self, buckets: Buckets, bucket: int) -> np.ndarray:
        """The sort is stable, so an n-gram from the file comes before any supplied copy of it."""
        records = buckets.records(bucket)
        first_word = (records[:, 0], len(self._renumbered).bit_length())
        records = records.take(
            order_by([(records[:, 1], int(records[:, 1].max()).bit_length()), first_word]), 0
        )
        is_first = run_starts(records[:, 0]) | run_starts(records[:, 1])
        if not np.isnan(records[~is_first, 3].view(np.float32)).all():
            raise self._arpa.repeats(len(self._tables) + 1)
        return np.compress(is_first, records, axis=0)

    def _filled(self, table: Table) -> Table:
        """Gives each supplied n-gram the probability that backing off gave it."""
        space = self._space
        if any(part.any() for part in space.parts(mapped(np.isnan, table.log_probability))):
            below = self._tables[-1]

            def filled(own: Floats, backoff: Floats, suffix: Integers) -> Floats:
                backed_off = backoff + at_sorted(below.log_probability, suffix)
                return np.where(np.isnan(own), backed_off.clip(IMPOSSIBLE, 0), own)

            backoff = gather(space, below.log_backoff, table.context)
            table.log_probability = space.stored(mapped(filled, table.log_probability, backoff, table.suffix))
        return table
