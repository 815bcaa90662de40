"""Endings and compounds, learnt from a tiny Finnish corpus."""

import pytest

from lmbuild.build import build
from lmbuild.cleaning import dictionaries
from lmbuild.progress import Progress
from lmbuild.recipe import read_recipe
from predictor import Predictor

STEMS = ["koulu", "katto", "sauna", "laiva", "kissa", "kukko", "pallo", "puisto", "juttu", "taulu"]
ENDINGS = ["", "ssa", "sta", "lla"]
RIGHT = {stem + ending for stem in [*STEMS, "vaunu", "laulu", "huilu", "koulusauna"] for ending in ENDINGS}
# Stems that end alike, and differ in the vowels of their endings.
BACK, FRONT = ["halli", "malli", "talli", "pulli", "nalli"], ["tilli", "pilli", "villi", "selli", "velli"]
RIGHT |= {*BACK, *FRONT, *(stem + "ssa" for stem in BACK), *(stem + "ssä" for stem in FRONT)}
UNSEEN = {"nallissa", "vellissä"}


def is_right(word):
    """As a spelling checker, it joins the language's probe to a noun, but not after one with an ending."""
    head, probe, tail = word.partition("sormus")
    return (head in STEMS or tail in RIGHT) if probe else word in RIGHT


@pytest.fixture
def predictor(tmp_path, monkeypatch):
    monkeypatch.setattr(dictionaries, "_spell_checker", lambda _: is_right)
    words = [stem + ending for stem in [*STEMS, "laulu", "huilu"] for ending in ENDINGS]
    words += sorted(word for word in RIGHT - UNSEEN if word.startswith((*BACK, *FRONT)))
    (tmp_path / "a.txt").write_text(".\n".join([*words, "vaunussa", "koulusauna"]))
    recipe = 'language = "fi"\nspell_checkers = ["fi"]\nword_formation = true\n[[source]]\npath = "a.txt"'
    (tmp_path / "fi.toml").write_text(recipe)
    build(read_recipe(tmp_path / "fi.toml", tmp_path), tmp_path / "model", Progress())
    return Predictor(tmp_path / "model", personal=False)


@pytest.mark.parametrize(
    "word",
    [
        "vaunusta",
        "Vaunulla",
        "koululaiva",
        "puistosauna",
        "saunassakin",
        "saunako",
        "laivapallo",
        *sorted(UNSEEN),
    ],
)
def test_a_word_formed_from_known_ones_is_accepted(predictor, word):
    assert predictor.model.is_known(word)


@pytest.mark.parametrize(
    "word", ["vaunuta", "vanusta", "koulusaunna", "koulussasauna", "saunakö", "nallissä", "vellissa"]
)
def test_a_slip_or_two_words_run_together_are_not(predictor, word):
    assert not predictor.model.is_known(word)


@pytest.mark.parametrize(("typed", "word"), [("kissa vaunul", "vaunulla"), ("kissa koulupui", "koulupuisto")])
def test_it_is_completed(predictor, typed, word):
    assert word in predictor.suggest(typed)
