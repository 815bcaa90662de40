import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import ForewordError, Predictor
from predictor.text.window import BEFORE_CARET, window_start


@pytest.fixture(scope="module")
def predictor():
    return Predictor()


def suggest(predictor, text, n=5):
    before, after = text.split("|")
    return predictor.suggest(before, n, after)


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("See you tom|", "tomorrow"),
        ("Thank you very |", "much"),
        ("in the United |", "States"),
        ("It is late. th|", "The"),
        ("It is late.\nth|", "The"),
        ('It is late. "th|', "The"),
        ("i|", "I"),
        ("That was great! 😀 tomor|", "Tomorrow"),
        ('"Where is it?" h|', "he"),
        ("and then i|", "I"),
        ("I couldn’|", "couldn’t"),
        ("It’s true, I couldn|", "couldn’t"),
        ("and theyv|", "they've"),
        ("I dont|", "don't"),
        ("THANK YOU VERY |", "MUCH"),
        ("it is late. we are tired. th|", "the"),
        ("We met Zorblax there. Later I saw Zor|", "Zorblax"),
        ("Later I saw Zor| and then Zorblax left.", "Zorblax"),
        ("I bought a wash|", "washing"),
        ("I bought a wash|machine", "washing"),
        ("We sat by the sw| pool", "swimming"),
        ("The purple kettle broke. Now the purple |", "kettle"),
    ],
)
def test_the_best_suggestion(predictor, text, best):
    assert suggest(predictor, text)[0] == best


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("we use webg|", "WebGL"),
        ("in the GAR|", "GARDEN"),
        ("in the Gar|", "Garden"),
        ("at the cafe|", "café"),
        ("Ask Dr. th|", "the"),
        ("Some fruit, e.g. th|", "the"),
        ("It is late.|", "The"),
        ("🐢🐢 the gar|", "garden"),
    ],
)
def test_a_word_is_offered(predictor, text, offered):
    assert offered in suggest(predictor, text)


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("Hello |", "hello"),
        ("I told |", "Tom"),
        ("I like the|", "the"),
        ("the bak|qqer shop", "qqer"),
        ("I did not recie|", "recieve"),
    ],
)
def test_a_word_is_not_offered(predictor, text, absent):
    assert absent not in suggest(predictor, text, 9)


@pytest.mark.parametrize("word", ["fuck", "Fucking", "BULLSHIT", "asshole's", "faggot"])
def test_no_source_offers_a_blocked_word(predictor, word):
    for letters in range(len(word)):
        offered = predictor.suggest(f"what a {word} day, what a {word[:letters]}", 100)
        assert word.lower() not in map(str.lower, offered)


@pytest.mark.parametrize(
    "word", ["gay", "lesbian", "vagina", "penis", "breast", "rapist", "assess", "cocktail"]
)
def test_words_for_identity_the_body_and_abuse_are_offered(predictor, word):
    assert word in predictor.suggest(f"the {word[:-1]}", 60)


def test_a_word_is_not_withheld_for_having_been_shown(predictor):
    assert all("much" in predictor.suggest("Thank you very " + "much"[:letters]) for letters in range(4))


def test_the_editors_window_gives_what_the_whole_text_does(predictor):
    text = "We met Zorblax by the old harbour wall. " * (2 * BEFORE_CARET // 37) + "Then we met "
    assert predictor.suggest(text[window_start(len(text)) :]) == predictor.suggest(text)


PIECES = st.sampled_from(
    ["the", "Zed", "cat", " ", " ", ". ", "\n", "Dr.", "’", "a", '"', "🐢", "\ud800", "2"]
)


@given(st.lists(st.tuples(st.integers(0, 6), st.lists(PIECES, max_size=6).map("".join)), max_size=12))
def test_suggestions_depend_on_the_text_and_not_on_the_edits(predictor, edits):
    text = ""
    followed = predictor.suggest(text)
    for erased, typed in edits:
        text = text[: max(0, len(text) - erased)] + typed
        followed = predictor.suggest(text)
    predictor.suggest("Something else entirely")
    assert predictor.suggest(text) == followed


def test_a_long_text_gives_the_same_chips_typed_or_jumped_to():
    words = (
        "We left early and drove to the coast, where the rain had stopped and the sun came out. " * 5
    ).split()
    typist = Predictor()
    for count in range(1, len(words)):
        text = " ".join(words[:count]) + " "
        assert typist.suggest(text, 20) == Predictor().suggest(text, 20)


@pytest.mark.parametrize(
    "part", ["We fed the Zorblax again. It ate well!\n", "長"], ids=["words", "no spaces"]
)
def test_reading_in_steps_ends_and_changes_no_suggestion(predictor, part):
    text = part * (40_000 // len(part)) + " We fed the "
    assert 5 < len(list(predictor.approach(text, text))) < 20
    stepped = predictor.suggest(text, 5, text)
    assert not list(predictor.approach(text + "Z", text))
    assert stepped == Predictor().suggest(text, 5, text)


def test_a_step_of_reading_may_end_just_where_the_word_starts(predictor):
    predictor.suggest("I live in New ")
    text = "Thank you very ".rjust(3000) + "m"
    assert list(predictor.approach(text))
    assert predictor.suggest(text)[0].startswith("much")


@given(st.text(), st.text(), st.integers(0, 9))
def test_any_text_gets_distinct_suggestions(predictor, before, after, n):
    suggestions = predictor.suggest(before, n, after)
    assert len(set(suggestions)) == len(suggestions) <= n


def test_a_french_sentence_starts_after_a_closing_quote():
    assert all(chip[0].isupper() for chip in Predictor("fr").suggest("Il a dit : « Viens ! » "))


def test_russian_may_be_typed_without_its_dots():
    assert "её" in Predictor("ru").suggest("Я люблю ее")


def test_odd_arguments_get_an_answer_or_a_clear_error(predictor):
    assert predictor.corrections("teh", n=0) == []
    with pytest.raises(ForewordError):
        Predictor("~nobody-at-all/model")
