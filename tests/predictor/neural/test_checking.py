import pytest

from predictor.neural.transformer import Transformer


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        ("Their is", ["There"]),
        ("a letter form my", ["from"]),
        ("there house", ["their"]),
        ("Its to late", ["It's", "too"]),
        ("could of", ["have"]),
        ("dose not mater", ["does", "matter"]),
        ("We sat to gether and ate alot.", ["together", "a lot"]),
        ("Please fill in the form from their office, and take one dose a day.", []),
    ],
)
def test_the_right_word_is_first(neural, text, fixes):
    assert [mark.suggestions[0] for mark in neural.check(text)] == fixes


def test_checking_takes_short_steps_and_costs_typing_nothing(neural, monkeypatch):
    typed, counts, run = "We walked along the river, and then we had a cup of ", [], Transformer.run

    def counted(self, new, branches):
        counts.append(len(new) + len(self.unrun(branches)))
        return run(self, new, branches)

    for _ in range(4):  # Each request may look further ahead.
        chips = neural.suggest(typed)
    monkeypatch.setattr(Transformer, "run", counted)
    tokens = 0
    for _ in neural.checker.steps("It was a long and sunny day. " * 5 + "We went too there hous."):
        assert sum(counts) <= 16
        tokens += sum(counts)
        counts.clear()
    assert tokens > 40
    assert neural.suggest(typed) == chips
    assert counts == []
