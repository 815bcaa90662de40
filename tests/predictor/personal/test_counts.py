import json
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from predictor import Predictor
from predictor.personal.counts import WRITER, WordCollection, context_key, is_clean_context
from predictor.personal.exchange import FORMAT
from predictor.personal.importing import import_file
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
        WordCollection(connection, WRITER, "en").count([(tokens, start)], origin=7)
        rows = connection.execute("SELECT context, word, uses FROM followers")
        assert {(context, word): uses for context, word, uses in rows} == expected


def test_importing_an_older_writer_s_words_does_not_age_recent_ones(tmp_path):
    predictor, file = Predictor(), tmp_path / "words.json"
    predictor.learn("We met Zorblax today.")
    counts = [["", "Zorbini", 3, 25], ["met", "Zorbini", 3, 25]]  # Used more often, but long ago.
    theirs = {"topic": "", "language": "en", "active": True, "clock": 1_000_000, "counts": counts}
    contents = {"format": FORMAT, "version": 1, "decisions": {}, "snippets": {}, "collections": [theirs]}
    file.write_text(json.dumps(contents))
    import_file(predictor.my_words, file)
    assert predictor.suggest("They met Zorb", 2) == ["Zorblax", "Zorbini"]
