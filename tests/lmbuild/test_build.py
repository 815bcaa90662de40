import gzip
import random
from pathlib import Path

import pytest

from lmbuild.cli import main
from lmbuild.output import staged
from lmbuild.packing import pipeline as packing
from predictor import Predictor
from predictor.model.manifest import READY


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("text", ["the cat sat\nthe dog ran\n", "the cat sat\n" * 500, "the cat"])
@pytest.mark.parametrize("command", ["build", "estimate"])
def test_a_tiny_corpus_gives_a_model_and_a_note(build_model, capsys, text, command):
    folder = build_model(text, "--order", "6", command=command)
    assert "fallback discounts" in capsys.readouterr().err
    assert Predictor(folder).suggest("the c")[0] == "cat"


def test_a_folder_is_read_and_the_same_input_gives_the_same_bytes(tmp_path, capsys):
    corpus = tmp_path / "corpus"
    (corpus / "inner").mkdir(parents=True)
    (corpus / "inner" / "a.txt.gz").write_bytes(gzip.compress(b"We like plums."))
    (corpus / "b.txt").write_text("We like pears.")
    (corpus / ".hidden").write_text("We like prunes.")
    (corpus / "picture.png").write_bytes(random.Random(1).randbytes(5000))
    out = corpus / "model"
    assert main(["build", str(corpus), "--out", str(out)]) == 0
    assert "picture.png is not a text file" in capsys.readouterr().err
    first = contents(out)
    assert first.keys() == {"sentences.txt", "model.arpa", "model.binary", "index.bin", "manifest.json"}
    assert sorted(Predictor(out).suggest("We like p")) == ["pears", "plums"]
    assert main(["build", str(corpus), "--out", str(out)]) == 0
    assert contents(out) == first


@pytest.mark.parametrize("command", ["build", "clean", "estimate"])
@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("missing.txt", None, "missing.txt"),
        ("empty.txt", b"", "no words"),
        ("blank.txt", b" \n\n", "no words"),
        ("noise.bin", random.Random(1).randbytes(5000), "not a text file"),
        ("cut.gz", gzip.compress(b"some words " * 99)[:-12], "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_corpus_gets_one_clear_line(tmp_path, capsys, command, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    assert main([command, str(tmp_path / name), "--out", str(tmp_path / "out"), "--quiet"]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ("order = ", "not a recipe"),
        ("order = 3", "[[source]]"),
        ("order = 9\n[[source]]\npath = 'a'", "from 2 to 6"),
        ("order = 'three'\n[[source]]\npath = 'a'", "order must be a whole number"),
        ("prune = [2, 1]\n[[source]]\npath = 'a'", "pruning threshold"),
        ("[[source]]\npath = 'a'\nwieght = 2", "unknown key 'wieght'"),
        ("[[source]]\npath = 'a'\nweight = 0", "weight"),
    ],
)
def test_a_bad_recipe_names_the_fault(tmp_path, capsys, recipe, cause):
    (tmp_path / "r.toml").write_text(recipe)
    assert (
        main(["build", str(tmp_path), "--recipe", str(tmp_path / "r.toml"), "--out", str(tmp_path / "o")])
        == 1
    )
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_build_leaves_the_earlier_model(build_model, tmp_path, monkeypatch, fault):
    folder = build_model("the cat sat")
    (folder / "notes.txt").write_text("mine")
    before = contents(folder)
    (tmp_path / "new.txt").write_text("the cow sat")

    def fail(*_):
        raise fault

    monkeypatch.setattr(packing, "write_index", fail)
    assert main(["build", str(tmp_path / "new.txt"), "--out", str(folder)]) != 0
    assert contents(folder) == before


def test_a_build_stopped_while_its_files_land_is_whole(build_model, tmp_path, monkeypatch):
    folder = build_model("the cat sat")
    (tmp_path / "new.txt").write_text("the cow sat")
    replace = Path.replace

    def stop_near_the_end(path, target):
        if len(list(path.parent.iterdir())) == 2:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", stop_near_the_end)
        assert main(["build", str(tmp_path / "new.txt"), "--out", str(folder)]) == 130
    assert Predictor(folder).suggest("the c") == ["cow"]
    assert not (build_model("the cub sat") / READY).exists()


def test_two_builds_cannot_share_a_folder(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("some words")
    with staged(tmp_path / "out"):
        assert main(["build", str(tmp_path / "a.txt"), "--out", str(tmp_path / "out")]) == 1
    assert "Another build" in capsys.readouterr().err


def test_the_corpus_is_never_overwritten(tmp_path, capsys):
    (tmp_path / "sentences.txt").write_text("My own words.")
    assert main(["build", str(tmp_path / "sentences.txt"), "--out", str(tmp_path)]) == 1
    assert "overwrite the corpus" in capsys.readouterr().err
    assert (tmp_path / "sentences.txt").read_text() == "My own words."
