import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.text.language import Language
from predictor.text.tokens import BEGIN, END, UNKNOWN, Tokeniser, is_word
from predictor.text.words import fold, word_after, word_before

ENGLISH = Language.named("en")
FRENCH = Language("fr", "Français", elisions=frozenset({"l'", "qu'"}))
tokeniser = Tokeniser(ENGLISH)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I couldn’t, really!!", "I couldn't , really !"),
        ("cafe\u0301 ﬁne co\u00adop", "café fine coop"),
        ("see https://example.com/a?b=1, then", "see <gap> , then"),
        ("ask @someone or a.b@example.org.", "ask <gap> or <gap> ."),
        ("open list.txt #now", "open <gap> <gap>"),
        ("2.75 kg on the 3rd", "<num> kg on the <num>"),
        ('a "well-known" fact - yes...', "a “ well-known ” fact — yes …"),
        ("my mother-in-law's pre- and COVID-19 test", "my mother-in-law's pre - and COVID - <num> test"),
        ("the U.S. and, e.g., Peru", "the U.S. and , e.g. , Peru"),
        ("**very** _good_ snake_case", "very good <gap>"),
        ("one🐢🐢two\x00three", "one <gap> two <gap> three"),
        ("x7Qp seat B2", "<gap> seat <gap>"),
        ("Привет, мир", "Привет , мир"),
    ],
)
def test_tokens(text, tokens):
    assert tokeniser.tokens(text) == tokens.split()


def test_elided_words_are_tokens_of_their_own():
    assert Tokeniser(FRENCH).tokens("L’eau qu'il a aujourd'hui l'") == [
        *("L'", "eau", "qu'", "il", "a", "aujourd'hui", "l'")
    ]


@pytest.mark.parametrize("chunk", ["end.", "what?", 'said."', "(really!)", "1990.", "I.", "etc."])
def test_a_sentence_ends(chunk):
    assert tokeniser.ends_sentence(chunk)


@pytest.mark.parametrize("chunk", ["Dr.", "e.g.", "(e.g.", "J.", "well...", "word", "and,", "U.S."])
def test_no_sentence_ends(chunk):
    assert not tokeniser.ends_sentence(chunk)


@pytest.mark.parametrize(
    ("language", "text", "before", "after"),
    [
        (ENGLISH, "see you tom|", "tom", ""),
        (ENGLISH, "see you |later", "", "later"),
        (ENGLISH, "the bak|er's shop", "bak", "er's"),
        (ENGLISH, "a 'quo|te'", "quo", "te"),
        (ENGLISH, "🐢couldn’|", "couldn’", ""),
        (ENGLISH, "well-kn|", "kn", ""),
        (FRENCH, "de l’ea|", "ea", ""),
        (FRENCH, "de l'|", "", ""),
    ],
)
def test_the_word_at_the_caret(language, text, before, after):
    left, right = text.split("|")
    assert (word_before(left, language), word_after(right)) == (before, after)


def test_folding_ignores_case_accents_and_apostrophes():
    assert [fold(word) for word in ("Café", "they’ve", "Straße")] == ["cafe", "theyve", "strasse"]


@given(st.text() | st.text("ab'’ .<>/su\u0301-1"))
def test_tokens_are_safe_to_write_one_after_another(text):
    for token in tokeniser.tokens(text):
        assert token.split() == [token]
        assert token not in (BEGIN, END, UNKNOWN)
        if is_word(token):
            assert tokeniser.tokens(token) == [token]


@given(st.text(), st.text())
def test_text_can_be_tokenised_in_parts(first, second):
    assert tokeniser.tokens(f"{first} {second}") == tokeniser.tokens(first) + tokeniser.tokens(second)
