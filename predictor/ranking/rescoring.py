"""The second pass: a costly scorer adds candidates to the first pass's, and weighs them all again."""

from functools import partial

from predictor.loaded_model import LoadedModel
from predictor.ranking.candidates import Candidates, find_candidates
from predictor.ranking.mixer import Mixture
from predictor.scorers.interface import Rescoring
from predictor.text.casing import CaseStyle
from predictor.text.words import fold

_NOMINEES, _EXPECTED, _LOOKED_BEYOND = 20, 25, 7


def widened_candidates(
    model: LoadedModel, mixture: Mixture, rescoring: Rescoring, style: CaseStyle, n: int, *, finished: bool
) -> Candidates:
    key = fold(style.typed)
    nominees = set(rescoring.nominate(key, _NOMINEES))
    nominees.update(*(mixture.used_words(start, 2) for start in rescoring.word_starts(key)))
    if len(key) >= 2:  # These are tried as corrections.
        nominees.update(rescoring.nominate("", _EXPECTED), rescoring.nominate(key[0], _NOMINEES))
    find = partial(find_candidates, model, mixture, style, n, finished=finished)
    found = find(nominees)
    word = None if finished else rescoring.discover(found.words, found.probability)
    return find(nominees | {word}) if word and word not in found.words else found


def rescore(
    found: Candidates, mixture: Mixture, rescoring: Rescoring, *, look_ahead: bool
) -> tuple[dict[str, float], dict[str, float]]:
    """The candidates' scores, and the share of the whole that each of the likeliest has."""

    def scored() -> dict[str, float]:
        rescored = rescoring.score(found.words, found.probability)
        return found.scores(mixture.combine(found.evidence, (rescoring.name, rescored)))

    scores = scored()
    total = sum(scores.values()) + 1e-30
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_LOOKED_BEYOND]
    if look_ahead and rescoring.look_ahead({word: scores[word] / total for word in best}):
        scores = scored()
    return scores, {word: scores[word] / total for word in best}
