"""What a newcomer is likely to type."""

import pytest

from lmbuild.cli import main
from predictor.model.manifest import Manifest


def test_no_arguments_give_the_help(capsys):
    with pytest.raises(SystemExit, match="0"):
        main([])
    assert "lmbuild build my-texts" in capsys.readouterr().out


def test_a_locale_stands_for_its_language(build_model):
    assert Manifest.read(build_model("Der Hund schläft.", "--language", "DE_at")).language.name == "Deutsch"


def test_a_split_in_two_is_train_and_test(build_model, invented_sentences):
    folder = build_model(invented_sentences(200), "--split", "80/20")
    assert (folder / "sentences.test.txt").read_text()
    assert not (folder / "sentences.dev.txt").read_text()


def test_the_suggested_command_does_not_run_a_shipped_model_of_the_same_name(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text").write_text("the cat sat")
    assert main(["build", "text", "--out", "en"]) == 0
    assert '--model "./en"' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "is_noted"), [("The cats, and dogs.", True), ("the cats , and dogs .", False)]
)
def test_estimate_points_out_text_that_was_not_cleaned(build_model, capsys, text, is_noted):
    build_model(text, command="estimate")
    assert ("lmbuild build" in capsys.readouterr().err) == is_noted
