"""Trains the LSTM on passages drawn from a corpus."""

from collections.abc import Iterator

import numpy as np

from lmbuild.estimation.corpus import Corpus
from lmbuild.progress import Advance
from lmbuild.recurrent.gradients import NegativeSamples, backpropagate
from lmbuild.recurrent.optimiser import Optimiser
from predictor.model.lstm_cell import LstmState, LstmWeights
from predictor.text.tokens import END

_WIDTH, _CELLS = 128, 512
# So many passages are read side by side, and the weights change after every few tokens of them.
_PASSAGES, _PASSAGE_TOKENS, _TOKENS_A_STEP = 64, 128, 32
_NEGATIVE_SAMPLES = 1000
_WARMING_UP, _COOLING_DOWN = 0.01, 0.7


def train(corpus: Corpus, ids: np.ndarray, tokens: int, seed: int, advance: Advance) -> LstmWeights:
    """Reads about `tokens` tokens. `ids` gives the model's id for each of the corpus's numbers."""
    random = np.random.default_rng(seed)
    frequency = class_frequency(corpus, ids)
    log_frequency, chances = np.log(frequency), _sampling_chances(frequency)
    weights = _untrained(len(frequency), random)
    optimiser = Optimiser(weights)
    batches = -(-tokens // (_PASSAGES * _PASSAGE_TOKENS))
    for number, batch in enumerate(_batches(corpus, batches, random)):
        done = (number + 0.5) / batches
        state = LstmState.blank(weights, _PASSAGES)
        for start in range(0, _PASSAGE_TOKENS, _TOKENS_A_STEP):
            drawn = np.flatnonzero(random.random(len(chances)) < chances)
            part = ids[batch[start : start + _TOKENS_A_STEP + 1]]
            gradients = backpropagate(
                weights, log_frequency, state, part, NegativeSamples(drawn, chances[drawn])
            )
            optimiser.apply(gradients, min(done / _WARMING_UP, 1, (1 - done) / _COOLING_DOWN))
            state = gradients.last_state
        advance(tokens / batches)
    return weights


def class_frequency(corpus: Corpus, ids: np.ndarray) -> np.ndarray:
    """Each id's share of the text. A sentence's end is not read: the next one's start stands for it."""
    frequency = np.bincount(ids, corpus.frequency * (np.array(corpus.tokens) != END)) + 1e-9
    return np.asarray(frequency / frequency.sum(), np.float32)


def _sampling_chances(frequency: np.ndarray) -> np.ndarray:
    flattened = frequency**0.6
    chances: np.ndarray = np.minimum(_NEGATIVE_SAMPLES * flattened / flattened.sum(), 1)
    return chances


def _untrained(size: int, random: np.random.Generator) -> LstmWeights:
    def noise(spread: float, *shape: int) -> np.ndarray:
        return spread * random.standard_normal(shape, np.float32)

    gate_biases = np.zeros(3 * _CELLS, np.float32)
    # Some cells start out slow to change, so that there is a long memory to learn with.
    gate_biases[:_CELLS] = np.linspace(1, -3.5, _CELLS)
    return LstmWeights(
        vectors=noise(0.05, size, _WIDTH),
        biases=np.zeros(size, np.float32),
        gates=noise(0.15, 2 * _WIDTH, 3 * _CELLS),
        gate_biases=gate_biases,
        projection=noise(0.05, _CELLS, _WIDTH),
    )


def _batches(corpus: Corpus, count: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """A column a passage. Passages come as often as their sources' weights say, as evenly as can be."""
    starts = np.arange(0, len(corpus.numbers), _PASSAGE_TOKENS)
    weights = [1.0 if corpus.weights is None else corpus.weights[at : at + 1][0] for at in starts.tolist()]
    ends = np.cumsum(weights, dtype=np.float64)
    marks = (np.arange(count * _PASSAGES) + random.random()) / (count * _PASSAGES) * ends[-1]
    end = corpus.tokens.index(END)
    for chosen in random.permutation(starts[np.searchsorted(ends, marks)]).reshape(count, _PASSAGES).tolist():
        passages = (corpus.numbers[at : min(at + 2 * _PASSAGE_TOKENS, len(corpus.numbers))] for at in chosen)
        yield np.stack([np.resize(passage[passage != end], _PASSAGE_TOKENS + 1) for passage in passages], 1)
