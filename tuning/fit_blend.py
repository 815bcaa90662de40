"""Prints the best `predictor.neural.blend.BLEND`: python -m tuning.fit_blend FILE... --learning FILE..."""

from collections.abc import Iterator

import numpy as np

from predictor.neural.blend import BLEND, Blend
from predictor.neural.catalog import DEFAULT_NEURAL, prepared_folder
from predictor.neural.suggester import NeuralSuggester
from predictor.ranking.suggester import Request
from tuning.typists import moments, writers


def rivals() -> Iterator[np.ndarray]:
    """For each moment, a row a candidate: three probabilities, a likelihood, and whether it was meant."""
    for predictor, context, documents in writers(__doc__):
        suggester = NeuralSuggester(predictor.knowledge, context, prepared_folder(DEFAULT_NEURAL))
        for text, meant in (moment for document in documents for moment in moments(document)):
            mixture, style = context.read(text)
            found, neural = suggester.opinions(Request(text, 5), mixture, style)
            if meant in neural:
                columns = (neural, found.probability, suggester.personal(mixture, neural), found.likelihood)
                yield np.array([(*(column[word] for column in columns), word == meant) for word in neural])


def fit(samples: list[np.ndarray]) -> Blend:
    neural, others, personal, likelihood, is_meant = np.concatenate(samples).T
    starts = np.cumsum([0, *map(len, samples[:-1])])

    def merit(blend: Blend) -> float:
        scores = blend(neural, others, personal) * likelihood + 1e-30
        return float(np.log(scores[is_meant > 0] / np.add.reduceat(scores, starts)).mean())

    best = BLEND
    for step in np.repeat([1.5, 1.2, 1.05, 1.02], 8).tolist():
        for name, value in best._asdict().items():
            best = max((best._replace(**{name: value * factor}) for factor in (1, step, 1 / step)), key=merit)
    print(f"{len(samples):,} choices, mean log probability {merit(best):.4f}")
    return best


if __name__ == "__main__":
    print(fit(list(rivals())))
