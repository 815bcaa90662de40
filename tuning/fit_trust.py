"""Fits `resources/trust.toml`: python -m tuning.fit_trust FILE... --learning FILE..."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from predictor.context import Context
from predictor.ranking.trust import COEFFICIENTS
from predictor.text.tokens import is_word
from predictor.text.words import fold
from tuning.typists import moments, writers

_STEPS = 600
_HEADING = "# Written by tuning/fit_trust.py. For each source, the coefficients of `trust.signs`.\n"


@dataclass
class Choice:
    """One moment of typing. `meant` and `rivals` have the model's opinion first, then the sources'."""

    kinds: list[str]
    signs: list[tuple[float, ...]]
    meant: np.ndarray
    rivals: np.ndarray


def choices(context: Context, document: str) -> Iterator[Choice]:
    for text, word in moments(document):
        mixture, style = context.read(text)
        nominees = mixture.nominees(fold(style.typed), 10)
        meant, rivals = np.zeros((2, len(mixture.sources) + 1))
        for nominee in filter(is_word, nominees):
            shown, chance = style.apply(nominee)
            opinions = chance * style.case_likelihood(shown) * np.array(mixture.opinions(nominee))
            rivals += opinions
            meant += opinions * (shown == word)
        if meant.any():
            yield Choice([source.kind for source in mixture.sources], mixture.signs, meant, rivals)


def fit(samples: list[Choice]) -> dict[str, list[float]]:
    kinds = sorted({kind for sample in samples for kind in sample.kinds})
    width = len(next(sample.signs[0] for sample in samples if sample.signs))
    signs = np.zeros((len(kinds), len(samples), width), dtype=np.float32)
    opinions = np.zeros((2, len(kinds) + 1, len(samples)))
    for column, sample in enumerate(samples):
        rows = [kinds.index(kind) for kind in sample.kinds]
        if rows:
            signs[rows, column] = sample.signs
        opinions[:, [-1, *rows], column] = sample.meant, sample.rivals
    coefficients, mean, variance = np.zeros((3, len(kinds), width))
    coefficients[:, 0] = -2
    for step in range(_STEPS):
        trust = np.exp(signs @ coefficients[:, :, None].astype(np.float32))[:, :, 0]
        weighted = opinions[:, :-1] * trust
        totals = weighted.sum(axis=1) + opinions[:, -1]
        shares = weighted / totals[:, None]
        gradient = ((shares[0] - shares[1]).astype(np.float32)[:, None] @ signs)[:, 0] - 2 * coefficients
        # Adam, with a step that shrinks to nothing.
        mean, variance = 0.9 * mean + 0.1 * gradient, 0.99 * variance + 0.01 * gradient**2
        coefficients += 0.05 * (1 - step / _STEPS) * mean / np.sqrt(variance + 1e-9)
    print(f"{len(samples):,} choices, mean log probability {np.log(totals[0] / totals[1]).mean():.4f}")
    return dict(zip(kinds, coefficients.round(3).tolist(), strict=True))


def main() -> None:
    fitted = fit(
        [
            choice
            for _, context, texts in writers(__doc__)
            for text in texts
            for choice in choices(context, text)
        ]
    )
    COEFFICIENTS.write_text(_HEADING + "".join(f"{kind} = {row}\n" for kind, row in fitted.items()), "utf-8")


if __name__ == "__main__":
    main()
