"""What lmbuild does with the files that it finds in a corpus or an output folder."""

import sys
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest

from lmbuild.cli import main
from predictor import Predictor


@pytest.fixture
def run(tmp_path, monkeypatch, invented_sentences):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("texts/a.txt").write_text(invented_sentences(200))
    return lambda line: main(line.split())


@pytest.mark.parametrize("name", ["sentences.txt", "manifest.json"])
def test_the_writers_own_file_is_not_overwritten(run, capsys, name):
    (own := Path("out", name)).parent.mkdir()
    own.write_text("mine")
    assert run("build texts --out out") == 1
    assert (own.read_text(), "did not write" in capsys.readouterr().err) == ("mine", True)


def test_a_model_that_windows_has_open_is_refused_before_the_build(run, capsys, monkeypatch):
    def replace_as_windows_does(source, target, replace=Path.replace):
        if target == Path("out/model.binary"):
            raise PermissionError
        return replace(source, target)

    assert run("build texts --out out") == 0
    before, predictor = {path: path.read_bytes() for path in Path("out").iterdir()}, Predictor("./out")
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    assert run("build texts --out out --order 2") == 1
    assert "Close any program that has it open" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before
    assert predictor.suggest("")


def test_scores_do_not_overwrite_a_manifest(run):
    assert run("build texts --out out --split 80/20") == 0
    assert run("evaluate out --words 20 --out out/manifest.json") == 1
    assert run("evaluate out --words 20") == 0


@pytest.mark.parametrize(
    "spoiler", ["estimate texts/a.txt --out out", "clean texts --out out --split 80/20 --seed 5"]
)
def test_held_out_text_from_another_build_is_refused(run, capsys, spoiler):
    assert run("clean texts --out out --split 80/20") == run("estimate out/sentences.txt --out out") == 0
    assert run("evaluate out --words 20") == run(spoiler) == 0
    assert run("evaluate out --words 20") == 1
    assert "from another build" in capsys.readouterr().err


def test_earlier_output_is_not_read_as_text(run):
    assert run("clean texts --out alone") == run("clean texts --out texts/clean --split 80/10/10") == 0
    assert run("clean texts --out again") == 0
    assert Path("again/sentences.txt").read_text() == Path("alone/sentences.txt").read_text()


def test_names_that_only_look_like_locales_are_read(run):
    for name, word in (("my_CV", "walrus"), ("to_HR", "pelican")):
        Path(f"texts/{name}.txt").write_text(f"a {word}")
    assert run("clean texts --out out") == 0
    assert {"walrus", "pelican"} <= set(Path("out/sentences.txt").read_text().split())


@pytest.mark.parametrize("options", ["", "--per-source"])
def test_stray_files_in_a_folder_do_not_stop_a_build(run, capsys, options):
    Path("texts/broken.zip").write_text("not an archive")
    Path("texts/numbers.txt").write_text("12 34")
    docx.Document().save("texts/damaged.docx")
    with ZipFile("texts/damaged.docx") as archive:
        member = archive.getinfo("word/document.xml")
    with Path("texts/damaged.docx").open("r+b") as file:
        file.seek(member.header_offset + 30 + len(member.filename))
        file.write(b"\xff")
    assert run(f"build texts --out out {options}") == 0
    notes = capsys.readouterr().err
    assert ("broken.zip" in notes, "damaged" in notes) == (True, True)


def test_a_study_uses_the_test_part_if_there_is_no_other_and_leaves_no_model_behind(run, monkeypatch):
    (scratch := Path("scratch").absolute()).mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    assert run("evaluate --study texts --split 80/20 --words 10") == 0
    assert list(scratch.iterdir()) == []
