import random

import numpy as np
import pytest

from lmbuild.recurrent.gradients import NegativeSamples, backpropagate
from predictor import Predictor
from predictor.model.lstm_cell import LstmState, LstmWeights

SOUNDS = {"dog": "barked", "cat": "purred", "cow": "mooed"}


def test_gradients_match_the_change_in_loss():
    chance = np.random.default_rng(0)
    weights = LstmWeights(*(chance.normal(0, 0.5, shape) for shape in [(7, 3), 7, (6, 12), 12, (4, 3)]))
    tokens, negatives = (
        chance.integers(0, 7, (5, 2)),
        NegativeSamples(np.array([0, 2, 3, 6]), np.array([1, 0.5, 1, 0.2])),
    )

    def batch():
        return backpropagate(
            weights, np.log(np.full(7, 1 / 7)), LstmState.blank(weights, 2), tokens, negatives
        )

    first = batch()
    for name, part, gradient in zip(LstmWeights._fields, weights, first.weights, strict=True):
        nudge = chance.normal(0, 1e-7, part.shape)
        part += nudge
        change = batch().loss - first.loss
        part -= nudge
        touched = nudge[first.ids] if name in ("vectors", "biases") else nudge
        assert change == pytest.approx((gradient * touched).sum(), rel=1e-3), name


@pytest.fixture
def farm(build_model):
    chance = random.Random(0)
    places = ["barn", "field", "yard", "shed", "lane", "wood", "pond", "hill", "gate", "well"]
    sentences = []
    for animal in chance.choices(list(SOUNDS), k=2500):
        route = " ".join(chance.choices(places, k=3))
        sentences.append(f"The {animal} passed {route} and then it {SOUNDS[animal]}.")
    return build_model("\n".join(sentences), "--recurrent", "0.12")


def test_it_predicts_from_beyond_the_reach_of_ngrams_and_follows_edits(farm):
    predictor = Predictor(farm, personal=False)
    for animal in ("dog", "cow", "cat", "dog"):
        text = f"The {animal} passed barn pond hill and then it "
        for end in [*range(len(text)), 8, len(text)]:
            assert predictor.suggest(text[:end]) == Predictor(farm, personal=False).suggest(text[:end])
        assert predictor.suggest(text)[0] == SOUNDS[animal]


def test_it_can_be_taken_over_by_a_model_with_another_vocabulary(farm, build_model):
    text = "A dog barked. A cat purred. A cow mooed. And then it passed the big barn, pond or hill."
    predictor = Predictor(build_model(text, "--recurrent-from", str(farm), name="second"), personal=False)
    for animal, sound in SOUNDS.items():
        chips = predictor.suggest(f"The {animal} passed barn pond hill and then it ", 20)
        assert next(chip for chip in chips if chip in SOUNDS.values()) == sound
