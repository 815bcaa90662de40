"""What one document has taught is not spelt out in another."""

import pytest

from predictor import Predictor
from predictor.personal.exchange import exported
from predictor.personal.importing import import_file

PRIVATE = "I tested positive for HIV last week. I am leaving Zorblax for good."
SIGN_OFF = "Warm wishes from the garden club"


def chain_of_best_chips(predictor, text):
    for _ in range(8):
        text += predictor.suggest(text)[0] + " "
    return text


@pytest.mark.parametrize("opening", ["", "I ", "I am ", "Hi team, I tested ", "I am leaving "])
@pytest.mark.parametrize("repeats", [1, 5])
def test_one_document_changes_no_chip_before_a_letter(predictor, opening, repeats):
    predictor.learn(f"{PRIVATE}\n" * repeats)
    fresh = Predictor(personal=False)
    assert predictor.suggest(opening) == fresh.suggest(opening)
    chain = chain_of_best_chips(predictor, opening).removeprefix(opening).split()
    assert {"tested", "HIV", "leaving", "Zorblax"}.isdisjoint(chain)


def test_its_words_are_completed_but_bring_no_phrase(predictor):
    predictor.learn(f"{PRIVATE}\n" * 5)
    assert predictor.suggest("I saw Z")[0] == "Zorblax"
    assert not any("HIV" in chip for chip in predictor.suggest("Hi team, I tested p", 20))


def test_what_two_documents_share_is_offered(predictor):
    predictor.learn(f"The hall is booked.\n{SIGN_OFF}")
    predictor.learn(f"Bring your own gloves.\n{SIGN_OFF}")
    assert any(chip.endswith("garden club") for chip in predictor.suggest("See you.\nWarm wishes "))


def test_a_document_is_one_however_often_it_is_saved_renamed_or_opened(predictor, tmp_path):
    file = str(tmp_path / "diary.txt")
    predictor.learner.learn(SIGN_OFF, names=["untitled"])
    predictor.learner.rename(["untitled", file])
    predictor.learner.learn(SIGN_OFF, names=["untitled", file])
    predictor.learner.learn(SIGN_OFF, names=[file])
    list(predictor.learner.learn_from([SIGN_OFF], name=str(tmp_path / "." / "diary.txt")))
    assert "garden" not in " ".join(predictor.suggest("Warm wishes from the "))


def test_a_long_text_that_is_learnt_twice_is_one_document(predictor):
    for _ in range(2):
        predictor.learn("We talked for a long time about nothing much. " * 5 + PRIVATE)
    assert "HIV" not in " ".join(predictor.suggest("I tested positive for "))


def test_an_export_keeps_what_is_shared_and_what_is_not(predictor, tmp_path, monkeypatch):
    for text in (PRIVATE, SIGN_OFF, SIGN_OFF):
        predictor.learn(text)
    (tmp_path / "words.json").write_bytes(exported(predictor.my_words))
    monkeypatch.setenv("FOREWORD_HOME", str(tmp_path / "elsewhere"))
    other = Predictor()
    for _ in range(2):
        import_file(other.my_words, tmp_path / "words.json")
    assert "HIV" not in " ".join(other.suggest("I tested positive for "))
    assert other.suggest("Warm wishes from the ")[0].startswith("garden")
