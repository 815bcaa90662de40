"""The second pass: a costly scorer adds candidates to the first pass's, and weighs them all again."""

from functools import partial
from typing import NamedTuple

import numpy as np

from predictor.loaded_model import LoadedModel
from predictor.ranking.candidates import Candidates, find_candidates
from predictor.ranking.mixer import Mixture
from predictor.scorers.interface import Rescoring
from predictor.text.casing import CaseStyle
from predictor.text.words import fold

_NOMINEES, _EXPECTED, _LOOKED_BEYOND = 20, 25, 7


class Rescored(NamedTuple):
    """Each array has a column for each of the candidates."""

    found: Candidates
    second_pass: np.ndarray
    """The costly scorer's own probabilities."""
    probability: np.ndarray

    def shares(self) -> dict[str, float]:
        """The share of the whole that each of the likeliest words has, the likeliest first."""
        scores = self.found.scores(self.probability)
        total = sum(scores.values()) + 1e-30
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:_LOOKED_BEYOND]
        return {word: scores[word] / total for word in best}


def rescore(
    model: LoadedModel, mixture: Mixture, rescoring: Rescoring, style: CaseStyle, n: int, *, finished: bool
) -> Rescored:
    def scored(found: Candidates) -> Rescored:
        second_pass = rescoring.score(found.words, found.probability)
        return Rescored(found, second_pass, mixture.combine(found.evidence, (rescoring.name, second_pass)))

    key = fold(style.typed)
    nominees = set(rescoring.nominate(key, _NOMINEES))
    nominees.update(*(mixture.used_words(start, 2) for start in rescoring.word_starts(key)))
    if len(key) >= 2:  # These are tried as corrections.
        nominees.update(rescoring.nominate("", _EXPECTED), rescoring.nominate(key[0], _NOMINEES))
    find = partial(find_candidates, model, mixture, style, n, finished=finished)
    first = scored(find(nominees))
    if finished:
        return first
    rescoring.look_ahead(first.shares())
    new = rescoring.discover(first.found.words, first.found.probability).difference(first.found.words)
    return scored(find(nominees | new) if new else first.found)
