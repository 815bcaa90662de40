"""Corrects two words that were typed as one: `verymuch`, `alot`, French `daccord`."""

from collections.abc import Iterator

from predictor.loaded_model import LoadedModel
from predictor.ranking.mixer import Mixture
from predictor.text.casing import CaseStyle

# P(letters | the two words), for a missing space and for a missing apostrophe.
_NO_SPACE, _NO_APOSTROPHE = 0.03, 0.5
# Rarer words fit inside too many misspellings.
_RAREST_PART, _RAREST_SHORT_PART = 1e-6, 1e-4


def split_scores(
    model: LoadedModel, mixture: Mixture, style: CaseStyle
) -> Iterator[tuple[str, tuple[str, str], float]]:
    """Each way to part the typed letters: as it is shown, its two tokens, and its score."""
    if style.is_literal or model.is_known(style.typed):
        return
    for parts in partings(style.typed.lower(), model, 2):
        if len(parts) == 2:
            left, right = parts
            is_elided = left in model.language.elisions
            follows = mixture.ngram.next_word.lift(left, right) * model.vocabulary.frequency(right)
            shown = style.apply(left)[0] + ("" if is_elided else " ")
            shown += right.upper() if style.is_all_capitals else right
            likelihood = _NO_APOSTROPHE if is_elided else _NO_SPACE
            yield shown, (left, right), mixture.probabilities([left])[left] * follows * likelihood


def partings(letters: str, model: LoadedModel, most: int) -> Iterator[tuple[str, ...]]:
    """The ways to cut small letters into at most so many words. An elision gets its apostrophe back."""
    if last := as_part(letters, model):
        yield (last,)
    for cut in range(1, len(letters)) if most > 1 else ():
        elided = letters[:cut] + "'"
        is_elision = elided in model.language.elisions
        for first in filter(None, (as_part(letters[:cut], model), elided if is_elision else None)):
            yield from ((first, *rest) for rest in partings(letters[cut:], model, most - 1))


def as_part(letters: str, model: LoadedModel) -> str | None:
    """The everyday word that small letters spell, if any."""
    vocabulary = model.vocabulary
    word = letters if vocabulary.frequency(letters) else vocabulary.usual_case(letters)
    if not word or model.language.is_stray_letter(word):
        return None
    least = _RAREST_PART if len(letters) > 2 else _RAREST_SHORT_PART
    return word if vocabulary.frequency(word) > least and model.is_known(word) else None
