import pytest

from predictor.identification.identifier import Identifier
from predictor.text.language import shipped_languages

SENTENCES = {
    "de": "Ich komme morgen etwas später zur Arbeit, weil der Bus nicht fährt.",
    "en": "I will be a little late tomorrow, because the bus is not running.",
    "es": "Mañana voy a llegar un poco tarde porque no hay autobús.",
    "fi": "Tulen huomenna vähän myöhemmin töihin, koska bussi ei kulje.",
    "fr": "Je serai un peu en retard demain, car le bus ne passe pas.",
    "ru": "Завтра я немного опоздаю, потому что автобус не ходит.",
}


@pytest.fixture(scope="module")
def identifier():
    return Identifier(shipped_languages())


def as_typed(identifier, text, start):
    words = text.split()
    return [identifier.language([], " ".join(words[: end + 1]), [], start) for end in range(len(words))]


@pytest.mark.parametrize("code", SENTENCES)
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_a_language_is_found_within_four_words_and_then_holds(identifier, code, case):
    for start in SENTENCES:
        seen = as_typed(identifier, case(SENTENCES[code]), start)
        assert set(seen[3:]) == {code}
        assert set(seen) <= {start, code}


@pytest.mark.parametrize(
    "text",
    [
        "Jürgen Müller and François Lefèvre are coming.",
        "Los Angeles, Las Vegas, El Paso",
        "Rio de Janeiro is far away.",
        "Bon voyage and have a good time!",
        "Déjà vu is a strange thing.",
        "We had chili con carne and crème brûlée à la mode.",
        "Иван Петров is my neighbour.",
        "i sed i wud cum to skool wen mi mum is bak",
        "mi dog is verry nise an he lics me",
        "la la la la la",
        "www.der-die-das.de ich@und.de `und der die`",
    ],
)
def test_names_loans_and_misspellings_change_nothing(identifier, text):
    assert set(as_typed(identifier, text, "en")) == {"en"}


@pytest.mark.parametrize("text", ["", "OK", "Anna Smith", "12:30", "Thank you"])
def test_a_short_paragraph_keeps_the_language_before_it(identifier, text):
    assert identifier.language([SENTENCES["en"], SENTENCES["de"], "", "Ja."], text, [], "en") == "de"


def test_a_greeting_goes_with_its_letter_and_a_sign_off_does_not_go_with_the_next(identifier):
    assert identifier.language([], "Liebe Anna,", ["", SENTENCES["de"]], "en") == "de"
    assert identifier.language([], "Best wishes,", ["", SENTENCES["de"]], "en") == "en"


def test_a_noun_does_not_take_a_change_back(identifier):
    assert as_typed(identifier, "Das ist ein Haus am See", "en")[2:] == ["de"] * 4
    assert as_typed(identifier, "Vielen Dank für Ihre Nachricht", "en")[2:] == ["de"] * 3


def test_only_the_given_languages_are_chosen():
    assert Identifier(["en", "fr"]).language([], SENTENCES["de"], [], "en") != "de"
