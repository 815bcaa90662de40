import numpy as np
import pytest
from tokenizers import Tokenizer

from predictor.neural.shape import POSITIONS
from predictor.neural.transformer import MOST_BRANCH_TOKENS, SINK_TOKENS, Transformer

EIGHT_BIT_ERROR = 0.35
# The tokens of one step are rounded together. These branches differ from each other by over 0.5.
ROUNDING = 0.12
# Log probabilities from the reference implementation: transformers, in 32-bit floats.
REFERENCE = {
    "Please let me know if you have any": {" questions": -0.808, " other": -2.485, " suggestions": -2.727},
    "The kettle had boiled, so she poured the water into the": {" kettle": -1.056, " pot": -2.116},
    "It rained all week. On Saturday the sun came out, and we finally went for a long": {
        " walk": -0.661,
        " drive": -2.054,
        " run": -2.805,
    },
}


@pytest.fixture(scope="module")
def network(prepared):
    return Transformer(prepared)


@pytest.fixture(scope="module")
def encode(prepared):
    tokenizer = Tokenizer.from_file(str(prepared / "tokenizer.json")).compile()
    return lambda text: list(tokenizer.encode(text).ids)


def afresh(network, tokens):
    network.align([])
    return network.run(tokens, [()])[0].probabilities


def distance(first, second):
    return np.abs(first - second).sum() / 2


@pytest.mark.parametrize("text", REFERENCE)
def test_it_agrees_with_the_reference(network, encode, text):
    probabilities = afresh(network, [0, *encode(text)])
    for piece, expected in REFERENCE[text].items():
        assert np.log(probabilities[encode(piece)[0]]) == pytest.approx(expected, abs=EIGHT_BIT_ERROR)


def test_branches_do_not_see_each_other_and_their_cache_is_reused(network, encode):
    text = [0, *encode("Please let")]
    branches = [tuple(encode(words)) for words in (" me know", " us see", " me")]
    expected = [afresh(network, [*text, *branch]) for branch in branches]
    assert distance(expected[0], expected[1]) > 0.5
    further = afresh(network, [*text, *encode(" us see if")])
    afresh(network, text)
    for (found, _), alone in zip(network.run([], branches), expected, strict=True):
        assert distance(found, alone) < ROUNDING
    unread = network.align([*text, *encode(" us see if")])
    assert unread == encode(" if")
    assert distance(network.run(unread, [()])[0].probabilities, further) < ROUNDING


def test_dropping_old_tokens_keeps_the_meaning_of_the_rest(network, encode):
    old, kept = (
        encode("The weather was dull all week, and nothing much happened."),
        encode(" One, two, three, four,"),
    )
    opening = [0, *old[: SINK_TOKENS - 1]]
    afresh(network, [0, *old, *kept[:-1]])
    network.drop_oldest(len(old) + 1 - SINK_TOKENS)
    assert network.tokens == [*opening, *kept[:-1]]
    assert network.run(kept[-1:], [()])[0].probabilities.argmax() == encode(" five")[0]


def test_branches_never_outgrow_the_cache(network, encode):
    text = [0, *encode("One, two, three. " * 200)][: POSITIONS - MOST_BRANCH_TOKENS]
    afresh(network, text)
    branches = [(token,) for token in range(1000, 1020)]
    first, *_, last = (network.run([], branches)[0].probabilities for _ in range(5))
    assert distance(first, last) < ROUNDING
