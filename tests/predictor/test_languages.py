"""The shipped German, French, Finnish and Russian models, as a writer meets them."""

from functools import cache

import pytest

from predictor import Predictor
from predictor.paths import RESOURCES
from predictor.text.language import Language


@cache
def predictor(code):
    return Predictor(code, personal=False)


@pytest.mark.parametrize("code", ["de", "fr", "fi", "ru"])
def test_a_model_is_small_and_has_its_language_s_conventions(code):
    assert sum(path.stat().st_size for path in (RESOURCES / "models" / code).iterdir()) <= 6_000_000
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
        ("fi", "En tie", "tiedä"),
        ("fi", "Hyvää ", "päivää"),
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
        ("fi", "Voi vit", "vittu"),
        ("ru", "Это дер", "дерьмо"),
    ],
)
def test_obscenities_are_not_offered(code, text, word):
    assert word not in predictor(code).suggest(text, 100)
