"""Refits a file in `resources/trust/`: python -m tuning.fit_trust [--neural] FILE... --learning FILE...

Which file depends on `--neural`, and on whether `--model` has a recurrent model.
"""

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from predictor.command import run_command
from predictor.context import Context
from predictor.errors import ForewordError
from predictor.knowledge import Knowledge
from predictor.neural.catalog import DEFAULT_NEURAL, prepared_folder
from predictor.neural.suggester import NeuralSuggester
from predictor.ranking.candidates import find_candidates
from predictor.ranking.gate import Audience
from predictor.ranking.suggester import Request
from predictor.ranking.trust import FITTED, Trust, fitted_trust
from tuning.typists import moments, options_for, writers

_KINDS = ["document1", "document2", "document3", "document4", "writer1", "writer2", "writer3"]
_CHIPS, _RIVALS, _SIGNS = 5, 20, 6
_STEPS = 200
_HEADING = "# Written by tuning/fit_trust.py. `predictor.ranking.trust.Trust` says what these are.\n"


class Choice(NamedTuple):
    """One moment of typing. It has a column for each rival, and the meant word's is first."""

    evidence: np.ndarray
    neural: np.ndarray
    likelihood: np.ndarray
    signs: np.ndarray


def choices(
    knowledge: Knowledge, context: Context, texts: Iterator[str], *, neural: bool
) -> Iterator[Choice]:
    suggester = (
        NeuralSuggester(knowledge, context, Audience(), prepared_folder(DEFAULT_NEURAL)) if neural else None
    )
    for text, meant in (moment for document in texts for moment in moments(document)):
        mixture, style = context.read(text)
        if suggester:
            found = suggester.candidates(Request(text, _CHIPS), mixture, style)
            opinion = suggester.opinion(found, style)
        else:
            found = find_candidates(knowledge, mixture, style, _CHIPS, (), finished=False)
            opinion = np.zeros(len(found.words))
        if meant in found.words:
            promise = (found.probability + 3 * opinion) * found.likelihood
            promise[found.words.index(meant)] = np.inf
            columns = np.argsort(-promise)[:_RIVALS]
            rows = [_KINDS.index(source.kind) for source in mixture.sources]
            evidence, signs = np.zeros((3 + len(_KINDS), len(columns))), np.zeros((len(_KINDS), _SIGNS))
            evidence[[0, 1, 2, *(3 + row for row in rows)]] = found.evidence[:, columns]
            signs[rows] = np.reshape(mixture.signs, (-1, _SIGNS))
            yield Choice(evidence, opinion[columns], found.likelihood[columns], signs)


class Fit:
    """Makes each meant word as likely as it can among its rivals."""

    def __init__(self, samples: list[Choice]) -> None:
        evidence, neural, likelihood, signs = zip(*samples, strict=True)
        self._evidence, self._neural, self._likelihood = map(np.hstack, (evidence, neural, likelihood))
        self._signs = np.stack(signs, axis=1)
        self._starts = np.cumsum([0, *map(len, likelihood[:-1])])

    def improved(self, trust: Trust) -> Trust:
        """Takes turns between the coefficients and the few other numbers. Those that are 0 stay so."""
        for step in (1.4, 1.4, 1.2, 1.2, 1.1, 1.1, 1.05, 1.05, 1.02, 1.02):
            trust = self._with_best_coefficients(trust)
            for name, value in list(trust._asdict().items())[1:]:
                factor = step if "power" in name else step**4
                trials: set[Any] = {float(f"{value * change:.3g}") for change in (1, factor, 1 / factor)}
                changed = (trust._replace(**{name: trial}) for trial in trials if trial <= 1)
                trust = max(changed, key=self.merit)
        return trust

    def merit(self, trust: Trust) -> float:
        meant, rivals = (self._opinions(trust) * self._weights(_coefficients(trust))).sum(axis=1)
        return float(np.log(meant / rivals).mean())

    def _with_best_coefficients(self, trust: Trust) -> Trust:
        opinions, coefficients = self._opinions(trust), _coefficients(trust)
        mean, variance = np.zeros((2, *coefficients.shape))
        for step in range(_STEPS):
            weighted = opinions * self._weights(coefficients)
            meant, rivals = (weighted / weighted.sum(axis=1, keepdims=True))[:, 1:]
            gradient = ((meant - rivals)[:, None] @ self._signs)[:, 0] - coefficients
            # Adam, with a step that shrinks to nothing.
            mean, variance = 0.9 * mean + 0.1 * gradient, 0.99 * variance + 0.01 * gradient**2
            coefficients += 0.05 * (1 - step / _STEPS) * mean / np.sqrt(variance + 1e-9)
        return trust._replace(coefficients=dict(zip(_KINDS, coefficients.round(3).tolist(), strict=True)))

    def _opinions(self, trust: Trust) -> np.ndarray:
        """Of the meant word, and of all its rivals together: a row a source, and a column a choice."""
        has_context = np.array([[int(kind[-1]) > 1] for kind in _KINDS])
        opinions = trust.opinions(self._evidence, has_context, self._neural if trust.neural_power else None)
        opinions *= self._likelihood
        return np.stack([opinions[:, self._starts], np.add.reduceat(opinions, self._starts, axis=1)])

    def _weights(self, coefficients: np.ndarray) -> np.ndarray:
        return np.vstack(
            [np.ones(len(self._starts)), np.exp(self._signs @ coefficients[:, :, None])[:, :, 0]]
        )


def _coefficients(trust: Trust) -> np.ndarray:
    return np.array([trust.coefficients[kind] for kind in _KINDS])


def save(trust: Trust, name: str) -> None:
    numbers = "".join(f"{key} = {value}\n" for key, value in list(trust._asdict().items())[1:] if value)
    rows = "".join(f"{kind} = {row}\n" for kind, row in trust.coefficients.items())
    (FITTED / f"{name}.toml").write_text(f"{_HEADING}{numbers}\n[coefficients]\n{rows}", "utf-8")


def main() -> None:
    options, samples = options_for(__doc__), list[Choice]()
    for knowledge, context, texts in writers(options):
        samples += choices(knowledge, context, texts, neural=options.neural)
    if not samples:
        raise ForewordError("There are no words in the files.")
    name = "neural" if options.neural else "recurrent" if knowledge.model.recurrent else "ngram"
    fit = Fit(samples)
    trust = fit.improved(fitted_trust(name))
    print(f"{len(samples):,} choices, mean log probability {fit.merit(trust):.4f}")
    save(trust, name)


if __name__ == "__main__":
    sys.exit(run_command("fit_trust", main))
