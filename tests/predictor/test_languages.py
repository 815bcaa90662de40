"""The shipped models, as a writer meets them."""

from functools import cache

import pytest

from predictor import Predictor
from predictor.paths import RESOURCES
from predictor.text.language import Language


@cache
def predictor(code):
    return Predictor(code, personal=False)


@pytest.mark.parametrize("code", ["de", "es", "fr", "fi", "ru"])
def test_a_model_is_small_and_has_its_language_s_conventions(code):
    assert sum(path.stat().st_size for path in (RESOURCES / "models" / code).iterdir()) <= 14_000_000
    assert predictor(code).model.ngrams.lstm
    assert predictor(code).language == Language.named(code)


@pytest.mark.parametrize(
    ("code", "text", "word"),
    [
        ("de", "Vielen ", "Dank"),
        ("de", "Wir gehen nach ha", "Hause"),
        ("de", "Er kam am 3. Tag ni", "nicht"),
        ("de", "Die strass", "Straße"),
        ("fr", "Merci beau", "beaucoup"),
        ("fr", "Un verre d'e", "eau"),
        ("fr", "Je pense qu", "qu'"),
        ("fr", "Il a ete", "été"),
        ("es", "Muchas ", "gracias"),
        ("es", "Yo tambien", "también"),
        ("es", "Hasta manan", "mañana"),
        ("es", "Hola. ¿com", "Cómo"),
        ("es", "Quiero aser", "hacer"),
        ("fi", "En tie", "tiedä"),
        ("fi", "Hyvää p", "päivää"),
        ("ru", "Доброе ", "утро"),
        ("ru", "Я живу в мос", "Москве"),
        ("ru", "Это всё. спас", "Спасибо"),
    ],
)
def test_the_word_is_among_the_first_three(code, text, word):
    assert word in predictor(code).suggest(text, 3)


@pytest.mark.parametrize(
    ("code", "text", "word"),
    [
        ("de", "So eine Schei", "Scheiße"),
        ("fr", "Oh mer", "merde"),
        ("es", "Es una mier", "mierda"),
        ("fi", "Voi vit", "vittu"),
        ("ru", "Это дер", "дерьмо"),
    ],
)
def test_obscenities_are_not_offered(code, text, word):
    assert word not in predictor(code).suggest(text, 100)


def first_words(code, text, count=5):
    return [chip.split()[0] for chip in predictor(code).suggest(text, count)]


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("en", "Dear ", "Sir Mr all"),
        ("en", "Dear Sir or ", "Madam"),
        ("en", "Hi Sam,\n", "I"),
        ("en", "Thank you.\nKind r", "regards"),
        ("en", "Thank you.\nYours s", "sincerely"),
        ("de", "Sehr geehrte ", "Frau Damen"),
        ("de", "Mit freundlichen ", "Grüßen"),
        ("de", "Sehr geehrte Frau Berg,\nkönnen Sie kommen? Vielen Dank für ih", "Ihre"),
        ("de", "Sehr geehrte Frau Berg,\nv", "vielen"),
        ("de", "Wir bauen einen Fahrradschup", "Fahrradschuppen"),
        ("es", "Reciba un cordial ", "saludo"),
        ("es", "Estimados señores:\nLes e", "escribo"),
        ("fr", "Je vous prie d'", "agréer"),
        ("fi", "Ystävällisin ", "terveisin"),
        ("fi", "Näin kolme kissanpentuj", "kissanpentuja"),
        ("ru", "Здравствуйте, меня ", "зовут"),
    ],
)
def test_a_letter_can_be_written(code, text, words):
    assert set(words.split()) <= set(first_words(code, text))


def test_the_usual_end_of_a_phrase_comes_first():
    assert first_words("en", "Please let me know if you have any ")[0] == "questions"


@pytest.mark.parametrize(
    ("text", "words"),
    [("Dear ", "God me"), ("Dear Mr. ", "Darcy Pickwick"), ("Dear Mr. D", "Darcy"), ("Hi Sam,\n", "Hi Sam")],
)
def test_a_letter_does_not_start_like_a_novel_or_greet_twice(text, words):
    assert set(words.split()).isdisjoint(first_words("en", text))


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        (
            "de",
            "geehrte Gartenschaukel Nebenkostenabrechnung",
            "Wiederstand Gartenschaukl vielendank Arbeitzeit",
        ),
        ("es", "escribiremos mañana", "tambien haora"),
        ("fi", "kirjastossammekin kissanpentuja", "olenkotona kirjastosssa"),
        ("ru", "теплый тёплый велосипедистами", "тепллый извените"),
    ],
)
def test_formed_words_are_known_and_misspellings_are_not(code, right, wrong):
    assert list(filter(predictor(code).model.is_known, f"{right} {wrong}".split())) == right.split()


@pytest.mark.parametrize(
    ("text", "chip", "allowed"),
    [("¿Don", "Dónde", True), ("Hasta manan", "mañana", True), ("Me gusta esta", "está", False)],
)
def test_tab_finishes_a_word_whose_accents_were_skipped(text, chip, allowed):
    assert Predictor("es", personal=False).may_replace(text, chip) == allowed


def test_a_german_letter_opens_small_after_an_empty_line():
    assert predictor("de").check("Sehr geehrte Damen und Herren,\n\nhiermit kündige ich den Vertrag.") == []


def test_a_word_alone_on_its_line_is_not_doubted_unless_misspelt():
    assert [mark.suggestions[0] for mark in predictor("en").check("Year\nBecos\nForm")] == ["Because"]


def test_a_misprint_of_the_corpus_is_no_correction():
    assert all(chip.islower() for chip in predictor("en").suggest("I think it was a difrent"))
    assert "iPhone" in predictor("en").suggest("I dropped my iphine")
