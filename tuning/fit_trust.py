"""Fits `resources/trust.toml`: python -m tuning.fit_trust FILE...

The files hold documents parted by empty lines, none of them from the model's corpus. Each file is
typed by a new writer, who learns its documents one by one if it comes after --learning. The fit makes
each word as likely as it can among its rivals, before its first letter and after each of the next two.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from predictor import Predictor
from predictor.context import Context
from predictor.ranking.trust import COEFFICIENTS
from predictor.text.tokens import is_word
from predictor.text.words import WORD, fold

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
    for word in WORD.finditer(document):
        for caret in range(word.start(), min(word.start() + 3, word.end())):
            mixture, style = context.read(document[:caret])
            nominees = mixture.nominees(fold(style.typed), 10)
            meant, rivals = np.zeros((2, len(mixture.sources) + 1))
            for nominee in filter(is_word, nominees):
                shown, chance = style.apply(nominee)
                opinions = chance * style.case_likelihood(shown) * np.array(mixture.opinions(nominee))
                rivals += opinions
                meant += opinions * (shown == word[0])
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


def typed(path: Path, *, learning: bool) -> Iterator[Choice]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["FOREWORD_HOME"] = home
        predictor = Predictor()
        context = Context(predictor.knowledge, predictor.my_words.store)
        for document in path.read_text(encoding="utf-8").split("\n\n"):
            yield from choices(context, document)
            if learning:
                predictor.learn(document)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--learning", nargs="+", type=Path, required=True)
    options = parser.parse_args()
    samples = [choice for path in options.files for choice in typed(path, learning=False)]
    fitted = fit(samples + [choice for path in options.learning for choice in typed(path, learning=True)])
    COEFFICIENTS.write_text(_HEADING + "".join(f"{kind} = {row}\n" for kind, row in fitted.items()), "utf-8")


if __name__ == "__main__":
    main()
