import gzip
import io
import json
import sys
from zipfile import ZipFile

import kenlm
import pytest

from lmbuild.cli import main
from lmbuild.inputs.block_list import read_block_list
from lmbuild.packing.pipeline import model_bytes
from predictor import Predictor
from predictor.model.manifest import Manifest


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: main([*line.split(), "--quiet"])


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


@pytest.fixture
def swiftkey(tmp_path):
    with ZipFile(tmp_path / "hc.zip", "w") as archive:
        archive.writestr("final/en_US/en_US.blogs.txt", "we drink tea\r\nthey drink tea daily\r\n")
        archive.writestr("final/en_US/en_US.news.txt", "we drink coffee\r\nthey drink coffee daily\r\n")
        archive.writestr("final/de_DE/de_DE.news.txt", "wir trinken Saft\r\n")
        archive.writestr("__MACOSX/final/._en_US.news.txt", "junk")


@pytest.mark.usefixtures("swiftkey")
def test_a_zip_of_several_languages_gives_one(run, tmp_path, capsys):
    assert run("build hc.zip --out en") == 0
    assert [source["name"] for source in Manifest.read(tmp_path / "en").made_from["sources"]] == [
        *("en_US.blogs", "en_US.news")
    ]
    assert run("clean hc.zip --out de --language de") == 0
    assert lines(tmp_path / "de" / "sentences.txt") == ["wir trinken Saft"]
    assert run("clean hc.zip --out fi --language fi") == 1
    assert "has text in de, en. Choose" in capsys.readouterr().err


@pytest.mark.usefixtures("swiftkey")
@pytest.mark.parametrize(("mix", "drink"), [("blogs=80,news=20", "tea"), ("BLOGS=20%", "coffee")])
def test_a_mix_sets_each_source_s_share(run, tmp_path, mix, drink):
    assert run(f"build hc.zip --out m --mix {mix}") == 0
    assert Predictor(tmp_path / "m").suggest("we drink ")[0] == drink
    weights = sorted(source["weight"] for source in Manifest.read(tmp_path / "m").made_from["sources"])
    assert weights == pytest.approx([0.4, 1.6])


@pytest.mark.usefixtures("swiftkey")
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--mix tweets=20", "The sources are en_US.blogs, en_US.news"),
        ("--mix blogs=100", "nothing for en_US.news"),
        ("--mix blogs", "Give the mix"),
        ("--split 80", "train/dev/test"),
        ("--sample 120", "percentages"),
        ("--sample 0.0001%", "no words in the sample"),
        ("--max-size 0.0001", "vocabulary alone"),
        ("--block-list none.txt", "none.txt does not exist"),
    ],
)
def test_a_bad_option_names_the_fault(run, tmp_path, capsys, options, cause):
    assert run(f"build hc.zip --out m {options}") == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "m").exists()


def test_a_damaged_zip(run, tmp_path, capsys):
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4 and no more")
    assert run("build cut.zip --out m") == 1
    assert "cut.zip cannot be read" in capsys.readouterr().err


def test_a_model_for_each_source(run, tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in {"a.txt": "we like plums", "b.md": "we like pears", "empty.txt": ""}.items():
        (tmp_path / "in" / name).write_text(text)
    assert run("build in --out m --per-source") == 0
    offered = {
        folder.name: Predictor(folder).suggest("we like p")[0] for folder in (tmp_path / "m").iterdir()
    }
    assert offered == {"a": "plums", "b": "pears"}


def test_globs_and_standard_input(run, tmp_path, monkeypatch):
    (tmp_path / "a" / "b").mkdir(parents=True)
    (tmp_path / "a" / "b" / "one.md").write_text("from a glob")
    (tmp_path / "a" / "two.log").write_text("not wanted")
    piped = io.BufferedReader(io.BytesIO(gzip.compress(b"from a pipe")))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    assert run("clean a/**/*.md - --out m") == 0
    assert lines(tmp_path / "m" / "sentences.txt") == ["from a glob", "from a pipe"]


def test_samples_are_seeded_and_nested(run, tmp_path, invented_sentences):
    (tmp_path / "a.txt").write_text(invented_sentences(2000))

    def sample(options):
        assert run(f"clean a.txt --out m {options}") == 0
        return set(lines(tmp_path / "m" / "sentences.txt"))

    small, large, whole = sample("--sample 10%"), sample("--sample 50"), sample("")
    assert small < large < whole
    assert len(large) / len(whole) == pytest.approx(0.5, abs=0.04)
    assert sample("--sample 10%") == small != sample("--sample 10% --seed 1")


def test_no_sentence_is_in_two_parts(run, tmp_path, invented_sentences):
    text = invented_sentences(6000)
    # Each pair differs as written, and is the same once cleaned.
    (tmp_path / "a.txt").write_text(text.replace("\n", " @a\n") + text.upper().replace("\n", " @a @b\n"))
    assert run("build a.txt --out m --split 80/10/10") == 0
    parts = [
        set(map(str.lower, lines(tmp_path / "m" / f"sentences{part}.txt"))) for part in ("", ".dev", ".test")
    ]
    everything = set.union(*parts)
    assert sum(map(len, parts)) == len(everything)
    assert [len(part) / len(everything) for part in parts] == pytest.approx([0.8, 0.1, 0.1], abs=0.03)
    held_out = [json.loads(line) for line in lines(tmp_path / "m" / "held-out.jsonl")]
    assert {
        row["text"].lower().split(" @")[0] + " <gap>" for row in held_out if row["part"] == "test"
    } == parts[2]
    assert run("build a.txt --out m") == 0
    assert not list((tmp_path / "m").glob("*[-.]*.[tj]*"))


@pytest.mark.parametrize(
    "data",
    [
        "Darn\nheck*\n\n# mild ones\nzut\n".encode("utf-16"),
        b"darn, heck*,zut",
        b'Our list\r\nid;Word;level\r\n1;"darn";mild\r\n2;heck*;mild\r\n3;zut;strong\r\n',
        b"darn\t3\nheck*\t1\nzut\t2\ngood grief\t1\n",
    ],
    ids=["lines", "row", "table", "counts"],
)
def test_block_lists_as_people_save_them(tmp_path, data):
    (tmp_path / "list").write_bytes(data)
    assert read_block_list(tmp_path / "list", print) == ("darn", "heck*", "zut")


def test_a_listed_word_is_not_taken_for_a_heading(tmp_path):
    (tmp_path / "list").write_text("darn\nterm\nzut\n")
    assert read_block_list(tmp_path / "list", print) == ("darn", "term", "zut")


def test_blocked_words_leave_a_gap_and_are_recorded(build_model, tmp_path):
    (tmp_path / "list.txt").write_text("darn*\n")
    folder = build_model("that Darned cat", "--block-list", str(tmp_path / "list.txt"))
    assert lines(folder / "sentences.txt") == ["that <gap> cat"]
    assert Manifest.read(folder).blocked == ["darn*"]


def test_a_vocabulary_by_coverage(build_model):
    folder = build_model("a a a a a b b b c d\n", "--coverage", "80%", command="estimate")
    model = kenlm.Model(str(folder / "model.binary"))
    assert [word for word in "abcd" if word in model] == ["a", "b"]


def test_pruning_to_a_size(build_model, invented_sentences):
    folder = build_model(invented_sentences(6000), "--max-size", "0.15")
    assert 140_000 < model_bytes(folder) <= 150_000
