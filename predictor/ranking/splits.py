"""Corrects two words that were typed as one: `verymuch`, `alot`, French `daccord`."""

from collections.abc import Iterator

from predictor.loaded_model import LoadedModel
from predictor.ranking.mixer import Mixture
from predictor.text.casing import CaseStyle

# P(letters | the two words), for a missing space and for a missing apostrophe.
_NO_SPACE, _NO_APOSTROPHE = 0.03, 0.5
# Rarer words fit inside too many misspellings.
_RAREST_PART = 2e-6


def split_scores(
    model: LoadedModel, mixture: Mixture, style: CaseStyle
) -> Iterator[tuple[str, tuple[str, str], float]]:
    """Each way to part the typed letters: as it is shown, its two tokens, and its score."""
    if style.is_literal or model.is_known(style.typed):
        return
    for place in range(1, len(style.typed)):
        start, rest = style.typed[:place], style.typed[place:]
        elided = start.lower() + "'"
        for first, likelihood in ((start, _NO_SPACE), (elided, _NO_APOSTROPHE)):
            if first == elided and elided not in model.language.elisions:
                continue
            if (left := _as_part(first, model)) and (right := _as_part(rest, model)):
                follows = mixture.ngram.next_word.lift(left, right) * model.vocabulary.frequency(right)
                shown = style.apply(left)[0] + ("" if first == elided else " ")
                shown += right.upper() if style.is_all_capitals else right
                yield shown, (left, right), mixture.probabilities([left])[left] * follows * likelihood


def _as_part(letters: str, model: LoadedModel) -> str | None:
    word = model.vocabulary.usual_case(letters)
    if word is None or model.vocabulary.frequency(word) < _RAREST_PART or not model.is_known(word):
        return None
    return word if len(word) > 1 or word in model.language.letter_words else None
