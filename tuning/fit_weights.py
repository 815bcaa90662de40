"""Refits a file in `resources/weights/`: python -m tuning.fit_weights [--neural] FILE... [--learning FILE...]

Which file depends on `--neural`, on whether `--model` has an LSTM, and on its language.
"""

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from lmbuild.evaluation.typist import moments
from predictor.command import run_command
from predictor.errors import ForewordError
from predictor.loaded_model import LoadedModel
from predictor.ranking.candidates import find_candidates
from predictor.ranking.context import Context
from predictor.ranking.rescoring import rescore
from predictor.ranking.weights import FITTED, MixWeights, fitted_weights
from predictor.scorers.interface import Query
from tuning.typists import options_for, writers

_COUNTS = [
    "document1",
    "document2",
    "document3",
    "document4",
    "writer1",
    "writer2",
    "writer3",
    "compound2",
    "relatives1",
]
_CHIPS, _RIVALS, _FEATURES = 5, 20, 6
_STEPS = 200
_HEADING = "# Written by tuning/fit_weights.py. `predictor.ranking.weights.MixWeights` says what these are.\n"


class Choice(NamedTuple):
    """One moment of typing. It has a column for each rival, and the meant word's is first."""

    models: dict[str, np.ndarray]
    counts: np.ndarray
    rescored: np.ndarray
    likelihood: np.ndarray
    features: np.ndarray


def choices(model: LoadedModel, context: Context, texts: Iterator[str]) -> Iterator[Choice]:
    for text, meant in (moment for document in texts for moment in moments(document)):
        mixture, style = context.read(text)
        if rescoring := context.rescoring(Query(context.stream.tokens, (), style)):
            found, rescored, _ = rescore(model, mixture, rescoring, style, _CHIPS, finished=False)
        else:
            found = find_candidates(model, mixture, style, _CHIPS, (), finished=False)
            rescored = np.zeros(len(found.words))
        # In a greeting the LSTM may sit out, and then other weights apply.
        if meant in found.words and bool(model.ngrams.lstm) == ("lstm" in mixture.names):
            promise = (found.probability + 3 * rescored) * found.likelihood
            promise[found.words.index(meant)] = np.inf
            columns = np.argsort(-promise)[:_RIVALS]
            evidence = dict(zip(mixture.names, found.evidence[:, columns], strict=True))
            counts = np.array([evidence.pop(name, np.zeros(len(columns))) for name in _COUNTS])
            known = {each.name: its for each, its in zip(mixture.counts, mixture.features, strict=True)}
            features = np.array([known.get(name, (0,) * _FEATURES) for name in _COUNTS])
            yield Choice(evidence, counts, rescored[columns], found.likelihood[columns], features)


class Fit:
    """Makes each meant word as likely as it can among its rivals."""

    def __init__(self, samples: list[Choice]) -> None:
        models, counts, rescored, likelihood, features = zip(*samples, strict=True)
        self._models = {name: np.hstack([each[name] for each in models]) for name in models[0]}
        self._counts, self._rescored, self._likelihood = map(np.hstack, (counts, rescored, likelihood))
        self._features = np.stack(features, axis=1)
        self._starts = np.cumsum([0, *map(len, likelihood[:-1])])

    def improved(self, weights: MixWeights) -> MixWeights:
        """Takes turns between the coefficients and the few other numbers. Those that are 0 stay so."""
        for step in (1.4, 1.4, 1.2, 1.2, 1.1, 1.1, 1.05, 1.05, 1.02, 1.02):
            weights = self._with_best_coefficients(weights)
            for name, value in _numbers(weights).items():
                factor = step if "power" in name or name in weights.powers else step**4
                trials = {float(f"{value * change:.3g}") for change in (1, factor, 1 / factor)}
                changed = (_with_number(weights, name, trial) for trial in trials if trial <= 1)
                weights = max(changed, key=self.log_probability)
        return weights

    def log_probability(self, weights: MixWeights) -> float:
        meant, rivals = (self._components(weights) * self._shares(_coefficients(weights))).sum(axis=1)
        return float(np.log(meant / rivals).mean())

    def _with_best_coefficients(self, weights: MixWeights) -> MixWeights:
        components, coefficients = self._components(weights), _coefficients(weights)
        mean, variance = np.zeros((2, *coefficients.shape))
        for step in range(_STEPS):
            weighted = components * self._shares(coefficients)
            meant, rivals = (weighted / weighted.sum(axis=1, keepdims=True))[:, 1:]
            gradient = ((meant - rivals)[:, None] @ self._features)[:, 0] - coefficients
            # Adam, with a step that shrinks to nothing.
            mean, variance = 0.9 * mean + 0.1 * gradient, 0.99 * variance + 0.01 * gradient**2
            coefficients += 0.05 * (1 - step / _STEPS) * mean / np.sqrt(variance + 1e-9)
        # Counts that these texts never had keep their weight, for a model or a writer that has them.
        unmet = ~self._features.any(axis=(1, 2))
        coefficients[unmet] = _coefficients(weights)[unmet]
        return weights._replace(coefficients=dict(zip(_COUNTS, coefficients.round(3).tolist(), strict=True)))

    def _components(self, weights: MixWeights) -> np.ndarray:
        """Of the meant word, and of all its rivals together: a row a source, and a column a choice."""
        has_context = np.array([[int(kind[-1]) > 1] for kind in _COUNTS])
        rescored = self._rescored if weights.rescoring_power else None
        components = weights.components(self._models, self._counts, has_context, rescored)
        components *= self._likelihood
        return np.stack([components[:, self._starts], np.add.reduceat(components, self._starts, axis=1)])

    def _shares(self, coefficients: np.ndarray) -> np.ndarray:
        return np.vstack(
            [np.ones(len(self._starts)), np.exp(self._features @ coefficients[:, :, None])[:, :, 0]]
        )


def _coefficients(weights: MixWeights) -> np.ndarray:
    return np.array([weights.coefficients[kind] for kind in _COUNTS])


def _numbers(weights: MixWeights) -> dict[str, float]:
    """All but the coefficients."""
    return weights.powers | {
        name: value for name, value in weights._asdict().items() if isinstance(value, float)
    }


def _with_number(weights: MixWeights, name: str, value: Any) -> MixWeights:
    if name in weights.powers:
        return weights._replace(powers=weights.powers | {name: value})
    return weights._replace(**{name: value})


def save(weights: MixWeights, name: str) -> None:
    plain = {key: value for key, value in _numbers(weights).items() if key not in weights.powers}
    tables: dict[str, dict[str, Any]] = {
        "": plain,
        "\n[powers]\n": weights.powers,
        "\n[coefficients]\n": weights.coefficients,
    }
    text = "".join(
        heading + "".join(f"{key} = {value}\n" for key, value in table.items())
        for heading, table in tables.items()
    )
    (FITTED / f"{name}.toml").write_text(_HEADING + text, "utf-8")


def main() -> None:
    options, samples = options_for(__doc__), list[Choice]()
    for model, context, texts in writers(options):
        samples += choices(model, context, texts)
        code = model.language.code
    if not samples:
        raise ForewordError("There are no words in the files.")
    name = "transformer" if options.neural else list(samples[0].models)[-1]
    fit = Fit(samples)
    weights = fit.improved(fitted_weights(name, code))
    print(f"{len(samples):,} choices, mean log probability {fit.log_probability(weights):.4f}")
    save(weights, name if code == "en" else f"{name}-{code}")


if __name__ == "__main__":
    sys.exit(run_command("fit_weights", main))
