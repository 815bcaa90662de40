import bz2
import gzip
import lzma

import numpy as np
import pytest

from lmbuild.cleaning import collecting, workers
from lmbuild.cleaning.typos import likely_typos
from lmbuild.cli import main

TEXT = "The café opens at nine. We couldn’t wait, so the children ran ahead.\nIt was naïve.\n"


@pytest.fixture
def cleaned(tmp_path):
    def clean(data, *options, name="corpus.txt"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        assert main(["clean", str(tmp_path / name), "--out", str(tmp_path / "out"), *options]) == 0
        return (tmp_path / "out" / "sentences.txt").read_text(encoding="utf-8").splitlines()

    return clean


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Ask Dr. Brown, e.g. today. Then rest.", ["Ask Dr . Brown , e.g. today .", "Then rest ."]),
        ("she said “go.” we went", ["she said “ go . ”", "we went"]),
        ("see http://a.example/b @name for more", ["see <gap> for more"]),
        ("one [NAME] two <img src='a b'> three", ["one <gap> two <gap> three"]),
        ("a bell\x07rang\n" * 2 + "quiet\n" * 99, ["a bell <gap> rang", "quiet"]),
        ("<p>a <b>bold</b> step</p><p>fish &amp; chips</p>", ["a bold step", "fish & chips"]),
        ("fish&notes", ["fish & notes"]),
        ("if x<y we stop but if a<b or y>z go", ["if x <gap> y we stop but if a <gap> b or y <gap> z go"]),
        ("a &#" + "1" * 5000 + "; b<br/>c", ["a <gap> b", "c"]),
        ("\x1b[1;31mred\x1b[0m alert\n" + "quiet\n" * 99, ["red alert", "quiet"]),
        ("## read [the guide](http://a.example) first", ["read the guide first"]),
        ("same again\nSame   again\n\n12 345\n:-)", ["same again"]),
        ("a <s> and an <unk> here", ["a <gap> s <gap> and an <gap> unk <gap> here"]),
        ("cafe\u0301 isn’t, i dont recieve", ["café isn't , i don't receive"]),
        (
            "The trip to Paris.\nParis is the goal.\nTHE GOAL IS PARIS",
            ["the trip to Paris .", "Paris is the goal .", "the goal is Paris"],
        ),
    ],
)
def test_sentences(cleaned, text, sentences):
    assert cleaned(text) == sentences


def test_a_common_second_case_stays(cleaned):
    lines = [f"{who} may go in May" for who in ("we", "you", "they")]
    assert cleaned("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.BZ2", bz2.compress(TEXT.encode())),
        ("a.xz", lzma.compress(TEXT.encode("utf-16"))),
        ("bom.txt", TEXT.encode("utf-8-sig")),
        ("crlf.txt", TEXT.replace("\n", "\r\n\r\n").encode()),
        ("windows.txt", TEXT.encode("cp1252")),
        ("cr.txt", TEXT.replace("\n", "\r").encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_how_a_file_was_saved_makes_no_difference(cleaned, name, data):
    assert cleaned(data, name=name) == cleaned(TEXT)


def test_workers_give_the_same_sentences(cleaned, monkeypatch):
    alone = cleaned(TEXT)
    monkeypatch.setattr(workers, "_WORTH_WORKERS", 0)
    assert cleaned(TEXT) == alone


def test_a_huge_line_is_cut_between_sentences(cleaned, monkeypatch, invented_sentences):
    text = invented_sentences(200).replace("\n", " finally. ")
    whole = cleaned(text)
    monkeypatch.setattr(collecting, "BLOCK", 100)
    assert cleaned(text) == whole


def test_abbreviations_are_learnt_for_a_language_that_has_none(cleaned, invented_sentences):
    lines = invented_sentences(400).splitlines()
    text = "".join(f"{line} {'bzw. ' * (number % 4 == 0)}ende hier\n" for number, line in enumerate(lines))
    assert not any(sentence.endswith("bzw .") for sentence in cleaned(text, "--language", "xx"))


def test_typos_are_told_from_rare_words():
    counts = {
        "the": (6_000_000, 7_000_000),
        "because": (5000, 9000),
        "becuase": (1, 40),
        "bemuse": (3, 3),
        "sooo": (0, 300),
        "tacos": (1, 60),
    }
    edited, seen = np.array(list(counts.values())).T
    assert [list(counts)[number] for number in likely_typos(list(counts), edited, seen)] == [
        "becuase",
        "sooo",
    ]
