"""Turns an ARPA file's entries into a model, with the tokens that every model needs."""

import numpy as np

from lmbuild.errors import BuildError
from lmbuild.estimation.tables import BackoffModel
from lmbuild.estimation.token_order import SPECIAL, kenlm_order
from lmbuild.importing.fields import IMPOSSIBLE
from lmbuild.importing.parsing import Arpa
from lmbuild.importing.trie import Trie
from lmbuild.inputs.decoding import Note
from lmbuild.storage.workspace import Workspace
from predictor.text.tokens import BEGIN


def assemble(space: Workspace, arpa: Arpa, note: Note) -> BackoffModel:
    tokens = _usable_tokens(arpa, note)
    ranked = kenlm_order(tokens)
    tokens = [tokens[number] for number in ranked.tolist()]
    given = sum(map(len, arpa.orders))
    tables = Trie(space, arpa, np.argsort(ranked).astype(np.int32)).tables()
    if added := sum(map(len, tables)) - given:
        note(f"{added:,} n-grams that longer ones need were added, at their back-off probabilities.")
    frequency = 10 ** tables[0].log_probability[:].astype(np.float64)
    frequency[tokens.index(BEGIN)] = 0
    return BackoffModel(tokens, (frequency / frequency.sum()).astype(np.float32), tables)


def _usable_tokens(arpa: Arpa, note: Note) -> list[str]:
    """Also gives a unigram to any of `<unk>`, `<s>` and `</s>` that has none."""
    tokens = list(arpa.tokens)
    lowered = [token.lower() for token in tokens]
    for special in SPECIAL:
        if special in lowered and special not in tokens:
            tokens[lowered.index(special)] = special
    words = [token for token in tokens if token not in SPECIAL]
    if "".join(words).isupper() and len(set(lowered)) == len(tokens):
        note(f"{arpa.name} is all in capitals, as models for speech often are. Its words were lowered.")
        tokens = lowered
    unigrams = arpa.orders[0]
    if len(unigrams) > len(tokens):
        raise arpa.repeats(1)
    tokens += [token for token in SPECIAL if token not in tokens]
    lacking = np.setdiff1d(np.arange(len(tokens), dtype=np.int32), unigrams.words[:])
    for number in lacking:
        if tokens[number] not in SPECIAL:
            raise BuildError(f"{arpa.name} uses {tokens[number]!r}, which is not among its 1-grams.")
    # An unknown word gets the chance of the rarest known one, so that it can still be offered.
    given = unigrams.log_probability[:]
    unigrams.append(lacking[:, None], given[given > IMPOSSIBLE].min(initial=0), 0)
    return tokens
