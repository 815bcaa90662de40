import gzip
import random
from pathlib import Path

import kenlm
import pytest

from lmbuild.cli import main
from lmbuild.storage import operations, workspace
from predictor import Predictor

DATA = Path(__file__).parent / "data"
# In SRILM's manner: no <unk>, -99 for <s>, back-offs left out, and neither "cat sat" nor "the cow" listed.
SRILM = """Made by hand.

\\data\\
ngram 1=6
ngram 2=2
ngram 3=2

\\1-grams:
-0.7\t</s>
-99\t<s>\t-0.3
-0.9\tcat\t-0.2
-0.8\tcow
-1\tsat
-0.5\tthe\t-0.4

\\2-grams:
-0.1\t<s> the
-0.2\tthe cat\t-0.1

\\3-grams:
-0.05\tthe cat sat
-0.15\tthe cow sat

\\end\\
"""
# The CMU-Cambridge toolkit first describes the format.
PREAMBLE = "At \\data\\\nngram 1=nr\n\n\\1-grams:\np_1 wd_1 bo_wt_1\n\n\\2-grams:\np_2 w w\n\\end\\\n"


@pytest.fixture
def adopt(tmp_path):
    def adopt(data, *options):
        (tmp_path / "given").write_bytes(data.encode() if isinstance(data, str) else data)
        return main(["import", str(tmp_path / "given"), "--out", str(tmp_path / "m"), "--quiet", *options])

    return adopt


@pytest.mark.parametrize("name", ["order4.arpa", "order3-pruned.arpa"])
def test_an_lmplz_model_scores_as_it_did(adopt, tmp_path, name):
    assert adopt(gzip.compress((DATA / name).read_bytes())) == 0
    given, ours = kenlm.Model(str(DATA / name)), kenlm.Model(str(tmp_path / "m" / "model.binary"))
    for line in (DATA / "sentences.txt").read_text().splitlines():
        for text in (line, " ".join(["unseen", *reversed(line.split())])):
            assert ours.score(text) == pytest.approx(given.score(text), abs=1e-4)


@pytest.mark.parametrize(
    "text",
    [SRILM, SRILM.replace("\t", "  ").replace("\n", "\r\n"), SRILM.upper(), PREAMBLE + SRILM],
    ids=["plain", "spaces", "capitals", "preamble"],
)
def test_an_srilm_model_is_completed(adopt, tmp_path, text):
    assert adopt(text) == 0
    model = kenlm.Model(str(tmp_path / "m" / "model.binary"))
    scores = [
        [score for score, *_ in model.full_scores(line, eos=False)] for line in ("the cow sat", "cat sat")
    ]
    assert scores == [pytest.approx([-0.1, -1.2, -0.15]), pytest.approx([-1.2, -1.2])]
    assert Predictor(tmp_path / "m").suggest("the c") == ["cat", "cow"]


def test_a_unigram_model(adopt, tmp_path):
    assert adopt("\\data\\\nngram 1=2\n\n\\1-grams:\n-0.4 plum\n-0.2 pear\n\n\\end\\") == 0
    assert Predictor(tmp_path / "m").suggest("a p") == ["pear", "plum"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (SRILM, "just some words", "not an ARPA file"),
        ("\\end\\", "", "cut short"),
        ("ngram 2=2", "ngram 2=3", "declares 3 2-grams, but has 2"),
        ("ngram 3=2", "ngram 3=2\nngram 7=1", "order 7"),
        ("ngram 3=2", "ngram 3=9000000000", "Prune it"),
        ("-0.8", "-0,8", "'-0,8' is not a number"),
        ("the cow sat", "the", "not a 3-gram"),
        ("the cow sat", "the dog sat", "'dog'"),
        ("the cow sat", "the cat sat", "twice"),
        ("Made by hand.", "iARPA", "compile-lm --text yes"),
        ("Made by hand.", "qARPA 3 256 256 256", "compile-lm --text yes"),
    ],
    ids=range(11),
)
def test_a_bad_file_names_the_fault(adopt, tmp_path, capsys, old, new, cause):
    assert adopt(SRILM.replace(old, new)) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize("seed", range(3))
def test_a_pruned_file_keeps_its_scores_when_it_spills(
    adopt, build_model, invented_sentences, tmp_path, monkeypatch, seed
):
    text, chance = invented_sentences(300, vocabulary=30), random.Random(seed)
    lines = (build_model(text, "--order", "5", command="estimate") / "model.arpa").read_text().splitlines()
    rows = [line.split("\t") for line in lines if "\t" in line]
    kept = {tuple(row[1].split()): row for row in rows if " " not in row[1] or chance.random() < 0.6}
    orders = {n: ["\t".join(row) for words, row in kept.items() if len(words) == n] for n in range(1, 6)}
    arpa = ["\\data\\", *(f"ngram {n}={len(entries)}" for n, entries in orders.items())]
    for n, entries in orders.items():
        arpa += [f"\\{n}-grams:", *chance.sample(entries, len(entries))]

    def score(words):
        if words in kept:
            return float(kept[words][0])
        return float([*kept.get(words[:-1], [0, 0]), 0][2]) + score(words[1:])

    monkeypatch.setattr(workspace.Workspace, "window", 3000)
    monkeypatch.setattr(workspace, "ROWS_AT_ONCE", 256)
    monkeypatch.setattr(operations, "_BUCKET_ROWS", 100)
    assert adopt("\n".join([*arpa, "\\end\\"])) == 0
    model = kenlm.Model(str(tmp_path / "m" / "model.binary"))
    for line in text.splitlines():
        words = ("<s>", *line.split(), "</s>")
        expected = sum(score(words[max(end - 5, 0) : end]) for end in range(2, len(words) + 1))
        assert model.score(line) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "number", ["-1.5", "-1.", "-0.0000001", "-1.50000000000000001", "-12.25", "-15e-1", "0"]
)
def test_numbers_are_read_in_any_form(adopt, tmp_path, number):
    assert adopt(SRILM.replace("-0.8", number)) == 0
    model = kenlm.Model(str(tmp_path / "m" / "model.binary"))
    assert model.score("cow", bos=False, eos=False) == pytest.approx(float(number))
