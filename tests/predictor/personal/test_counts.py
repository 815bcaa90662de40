from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from predictor.personal.counts import WRITER, Collection, context_key, is_clean_context
from predictor.personal.store import Store
from predictor.text.tokens import BEGIN, GAP


@given(st.lists(st.sampled_from([BEGIN, GAP, "a", "A", "b", ","]), max_size=12), st.integers(0, 3))
def test_what_is_counted_is_what_recall_looks_up(tmp_path_factory, tokens, start):
    expected = Counter(
        (context_key(tokens[place - length : place]), token)
        for place, token in enumerate(tokens)
        for length in range(1, min(place, 2) + 1)
        if place >= start and token not in (BEGIN, GAP) and is_clean_context(tokens[place - length : place])
    )
    with Store(tmp_path_factory.getbasetemp() / "never-made").reading() as connection:
        Collection(connection, WRITER, "en").count([(tokens, start)])
        rows = connection.execute("SELECT context, word, uses FROM followers")
        assert {(context, word): uses for context, word, uses in rows} == expected
