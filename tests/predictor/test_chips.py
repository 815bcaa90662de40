import pytest

from predictor.ranking.chips import choose_chips

WORDS = [("let", 0.5), ("look", 0.2), ("leave", 0.1)]


@pytest.mark.parametrize(
    ("following", "n", "chips"),
    [
        ({}, 3, ["let", "look", "leave"]),
        ({"let": [("me", 0.9)], "me": [("know", 0.9)]}, 3, ["let me know", "look", "let"]),
        ({"let": [("me", 0.5)]}, 3, ["let", "look", "let me"]),
        ({"let": [("me", 0.15)]}, 3, ["let", "look", "leave"]),
        ({"look": [("at", 0.9)]}, 3, ["let", "look at", "leave"]),
        ({"let": [("me", 0.5), ("us", 0.45)]}, 4, ["let", "look", "let me", "let us"]),
        ({"let": [("me", 0.5), ("us", 0.45)]}, 3, ["let", "look", "let me"]),
        ({"let": [("me", 1.0)]}, 1, ["let"]),
    ],
)
def test_a_phrase_must_earn_its_slot(following, n, chips):
    chosen = choose_chips(WORDS, n, lambda phrase, _: following.get(phrase[-1], []), 2)
    assert [" ".join(phrase) for phrase in chosen] == chips
