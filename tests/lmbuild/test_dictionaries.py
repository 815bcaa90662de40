import pytest

from lmbuild.cli import main
from predictor import Predictor

TEXT = "We went to skool in london.\nThe school in London is ther.\nWe met Zorblax at the school.\n"
WORDS = "we\nwent\nto\nin\nthe\nschool\nis\nmet\nat\nLondon\nhydrotherapy\n"


def underlined(predictor, text):
    return [text[start:end] for start, end in predictor.checker.unknown_words(text)]


@pytest.fixture(params=["list", "model"])
def predictor(request, build_model, tmp_path):
    (tmp_path / "words.txt").write_bytes(WORDS.replace("\n", "\r\n").encode("utf-16"))
    by_list = ("--word-list", str(tmp_path / "words.txt"))
    text = TEXT if request.param == "list" else TEXT.replace("skool", "scool").replace("ther.", "becos.")
    return Predictor(build_model(text, *(by_list if request.param == "list" else ("--spelling-from", "en"))))


def test_the_corpus_s_misspellings_are_left_out_and_its_names_kept(predictor):
    assert not {"skool", "scool", "ther", "becos"} & set(predictor.model.vocabulary.words)
    assert predictor.suggest("We met Z")[0] == "Zorblax"


def test_right_words_that_the_corpus_lacks_are_known_and_completed(predictor):
    assert underlined(predictor, "Hydrotherapy hydrotherapy hydrotherapie") == ["hydrotherapie"]
    assert "hydrotherapy" in predictor.suggest("We went to hydrother")


@pytest.mark.parametrize("option", ["--word-list", "--spelling-from", "--recurrent-from"])
def test_a_missing_dictionary_or_model_is_named(option, tmp_path, capsys):
    (tmp_path / "a.txt").write_text(TEXT)
    assert main(["build", str(tmp_path / "a.txt"), "--out", str(tmp_path / "m"), option, "xx_XX"]) == 1
    assert "xx_XX" in capsys.readouterr().err


def test_sensitive_words_are_ranked_down_but_kept(build_model, invented_sentences):
    text = "".join(f"{line} murder picnic\n" for line in invented_sentences(500).splitlines())
    frequency = Predictor(build_model(text, "--sensitive", "25%")).model.vocabulary.frequency
    assert 0.15 < frequency("murder") / frequency("picnic") < 0.35


def test_beside_a_reference_source_a_name_needs_it_or_a_second_source_or_a_word_list(tmp_path):
    texts = {
        "facts": "We met Hayling.",
        "story": "We met Zorblax in London. We met Quux.",
        "chat": "Go to Quux.",
    }
    recipe = f"word_lists = ['{tmp_path / 'words'}']\n"
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
        recipe += f"[[source]]\npath = '{name}'\nreference = {str(name == 'facts').lower()}\n"
    (tmp_path / "words").write_text(WORDS)
    (tmp_path / "r.toml").write_text(recipe)
    arguments = ["build", str(tmp_path), "--recipe", str(tmp_path / "r.toml"), "--out", str(tmp_path / "m")]
    assert main([*arguments, "--quiet"]) == 0
    words = set(Predictor(tmp_path / "m").model.vocabulary.words)
    assert words & {"Hayling", "Zorblax", "London", "Quux"} == {"Hayling", "London", "Quux"}
