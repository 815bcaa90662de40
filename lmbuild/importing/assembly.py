"""Sorts an ARPA file's n-grams into KenLM's trie, and supplies those that the trie needs."""

import numpy as np

from lmbuild.arrays import Floats, Integers, order_by, run_starts
from lmbuild.errors import BuildError
from lmbuild.estimation.tables import Model, Table
from lmbuild.estimation.token_order import kenlm_order
from lmbuild.importing.parsing import IMPOSSIBLE, Arpa, Entries
from lmbuild.inputs.decoding import Note
from predictor.text.tokens import BEGIN, END, UNKNOWN

_SPECIAL = (UNKNOWN, BEGIN, END)


def assemble(arpa: Arpa, note: Note) -> Model:
    tokens = _usable_tokens(arpa, note)
    ranked = kenlm_order(tokens)
    tokens = [tokens[number] for number in ranked.tolist()]
    renumbered = np.argsort(ranked).astype(np.int32)
    for entries in arpa.orders:
        entries.words = renumbered[entries.words]
    trie = _Trie(len(tokens))
    # SRILM's pruning can drop the suffix or the context of an n-gram that it keeps.
    added = 0
    while lacking := trie.add_all(arpa):
        order, words = lacking
        entries, blanks = arpa.orders[order - 1], np.zeros(len(words), dtype=np.float32)
        entries.words = np.concatenate([entries.words, words])
        entries.log_probability = np.concatenate([entries.log_probability, blanks + np.nan])
        entries.log_backoff = np.concatenate([entries.log_backoff, blanks])
        added += len(words)
    if added:
        note(f"{added:,} n-grams that longer ones need were added, at their back-off probabilities.")
    frequency = 10 ** trie.tables[0].log_probability[:].astype(np.float64)
    frequency[tokens.index(BEGIN)] = 0
    return Model(tokens, (frequency / frequency.sum()).astype(np.float32), trie.tables)


def _usable_tokens(arpa: Arpa, note: Note) -> list[str]:
    """Also gives a unigram to any of `<unk>`, `<s>` and `</s>` that has none."""
    known = set(arpa.tokens)
    tokens = [
        token.lower() if token.lower() in _SPECIAL and token.lower() not in known else token
        for token in arpa.tokens
    ]
    lowered = [token.lower() for token in tokens]
    words = [token for token in tokens if token not in _SPECIAL]
    if "".join(words).isupper() and len(set(lowered)) == len(tokens):
        note(f"{arpa.name} is all in capitals, as models for speech often are. Its words were lowered.")
        tokens = lowered
    unigrams = arpa.orders[0]
    tokens += [token for token in _SPECIAL if token not in tokens]
    lacking = np.setdiff1d(np.arange(len(tokens), dtype=np.int32), unigrams.words)
    for number in lacking:
        if tokens[number] not in _SPECIAL:
            raise BuildError(f"{arpa.name} uses {tokens[number]!r}, which is not among its 1-grams.")
    # An unknown word gets the chance of the rarest known one, so that it can still be offered.
    given = unigrams.log_probability
    rarest = given[given > IMPOSSIBLE].min(initial=0)
    arpa.orders[0] = Entries(
        np.concatenate([unigrams.words, lacking[:, None]]),
        np.concatenate([given, np.full(len(lacking), rarest)]),
        np.concatenate([unigrams.log_backoff, np.zeros(len(lacking), dtype=np.float32)]),
    )
    return tokens


class _Trie:
    def __init__(self, size: int) -> None:
        self._size = size
        self.tables: list[Table] = []
        self._keys: list[Integers] = []

    def add_all(self, arpa: Arpa) -> tuple[int, Integers] | None:
        """Stops at the first order that needs shorter n-grams which are not there, and returns those."""
        for entries in arpa.orders[len(self.tables) :]:
            order, words = len(self.tables) + 1, entries.words
            suffix, context = self._rows(words[:, 1:]), self._rows(words[:, :-1])
            lacking = np.concatenate([words[suffix < 0, 1:], words[context < 0, :-1]])
            if len(lacking):
                del self.tables[-1], self._keys[-1]
                return order - 1, np.unique(lacking, axis=0)
            keys = suffix.astype(np.int64) * self._size + words[:, 0]
            ranked = order_by([(suffix, 31), (words[:, 0], self._size.bit_length())])
            keys, suffix, context = keys[ranked], suffix[ranked], context[ranked]
            if not run_starts(keys).all():
                raise BuildError(f"{arpa.name} lists one of its {order}-grams twice.")
            probability = self._filled(entries.log_probability[ranked], suffix, context)
            self.tables.append(
                Table(words[ranked, 0], suffix, context, probability, entries.log_backoff[ranked])
            )
            self._keys.append(keys)
        return None

    def _filled(self, probability: Floats, suffix: Integers, context: Integers) -> Floats:
        if len(blank := np.flatnonzero(np.isnan(probability))):
            below = self.tables[-1]
            backed_off = below.log_backoff[:][context[blank]] + below.log_probability[:][suffix[blank]]
            probability[blank] = np.minimum(backed_off, 0)
        return probability

    def _rows(self, words: Integers) -> Integers:
        """Where each n-gram is in its table, or -1."""
        if not words.shape[1]:
            return np.zeros(len(words), dtype=np.int32)
        rows = words[:, -1]
        for keys, earlier in zip(self._keys[1:], words.T[-2::-1] if words.shape[1] > 1 else (), strict=False):
            if not len(keys):
                return np.full(len(words), -1, dtype=np.int32)
            wanted = rows.astype(np.int64) * self._size + earlier
            # Searching in order is several times faster, since it stays in the cache.
            ranked = np.argsort(wanted)
            rows = np.empty(len(wanted), dtype=np.int32)
            rows[ranked] = np.searchsorted(keys, wanted[ranked])
            rows[keys.take(rows, mode="clip") != wanted] = -1
        return rows
