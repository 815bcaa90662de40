"""What lmbuild reads gives text or a model that works, or else one line of error and no trace."""

import gzip
import json
import re

import pytest

from lmbuild.cli import main
from lmbuild.inputs.reading import document_text
from predictor import ForewordError, Predictor
from tests.fuzzing.mutating import encoded, mutated_bytes, mutated_lines, mutated_tree
from tests.fuzzing.word_files import damaged_document, sample_parts
from tests.lmbuild.test_import import PREAMBLE

RECIPE = {
    "name": "pets",
    "language": "en",
    "order": 3,
    "vocabulary": 50,
    "coverage": 99.5,
    "prune": [0, 0, 1],
    "max_ngrams": 200,
    "max_size": 1,
    "quantise": 8,
    "sample": 90,
    "split": "80/10/10",
    "seed": 1,
    "mix": "a=30",
    "blocked": ["ba*"],
    "licence": "none",
    "source": [{"path": "a", "weight": 2, "casual": True, "mask": ["bo"], "credit": "me"}, {"path": "b"}],
}


@pytest.fixture
def lmbuild(tmp_path, capsys):
    def run(*arguments):
        out = tmp_path / "out"
        before = {path: path.read_bytes() for path in out.glob("*")}
        status = main([*map(str, arguments), "--out", str(out), "--quiet"])
        error = capsys.readouterr().err
        if status:
            assert "lmbuild: " in error
            assert len(error) < 2000
            assert {path: path.read_bytes() for path in out.glob("*")} == before
            return
        predictor = Predictor(out, personal=False)
        for text in ("", "ba", "kobbe", " ".join(predictor.model.vocabulary.words[:3]) + " "):
            assert all(chip.encode() for chip in predictor.suggest(text))

    return run


def recounted(arpa):
    """Makes the declared sizes right again, so that the damage gets further."""
    for order, body in re.findall(r"\\(\d)-grams:\n(.*?)(?=\n\\|\Z)", arpa, re.DOTALL):
        size = sum(bool(line.strip()) for line in body.split("\n"))
        arpa = re.sub(rf"ngram {order}=\d+", f"ngram {order}={size}", arpa)
    return arpa


def test_arpa_files(fuzz, lmbuild, build_model, invented_sentences, tmp_path):
    text, file = invented_sentences(6, vocabulary=9), tmp_path / "given"
    models = (build_model(text, "--order", order, command="estimate", name=order) for order in "246")
    originals = [(model / "model.arpa").read_text() for model in models]
    originals.append(PREAMBLE + originals[0])

    def attempt(chance):
        arpa = mutated_lines(chance, chance.choice(originals))
        if chance.random() < 0.2:
            extreme = chance.choice(["99", "-99", "0"])
            arpa = re.sub(r"-\d\.\d+", lambda own: extreme if chance.random() < 0.9 else own[0], arpa)
        data = encoded(chance, recounted(arpa) if chance.random() < 0.8 else arpa)
        file.write_bytes(
            mutated_bytes(chance, gzip.compress(data, mtime=0)) if chance.random() < 0.1 else data
        )
        lmbuild("import", file, "--quantise", chance.choice([0, 8]))

    fuzz(attempt, seeds=60)


def as_toml(value, between="\n"):
    if isinstance(value, dict):
        pairs = between.join(f"{json.dumps(key)} = {as_toml(item, ', ')}" for key, item in value.items())
        return pairs if between == "\n" else f"{{{pairs}}}"
    if isinstance(value, list):
        return f"[{', '.join(as_toml(item, ', ') for item in value)}]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def test_recipes(fuzz, lmbuild, invented_sentences, tmp_path):
    # Deep enough that a path of `../..` stays in the test's folder.
    corpus, file = tmp_path / "x" / "y" / "corpus", tmp_path / "recipe.toml"
    corpus.mkdir(parents=True)
    for seed, name in enumerate("ab"):
        (corpus / name).write_text(invented_sentences(30, seed=seed))

    def attempt(chance):
        recipe = as_toml(mutated_tree(chance, RECIPE))
        data = encoded(chance, mutated_lines(chance, recipe) if chance.random() < 0.1 else recipe)
        # An absolute path would be read wherever it leads.
        file.write_bytes(re.sub(rb'"(/|\\\\)+', b'"', data))
        lmbuild("build", corpus, "--recipe", file)

    fuzz(attempt, seeds=60)


PAGE = """<!doctype html> <html> <head> <meta charset = utf-8 > <title> Pets </title> <style> p {} </style>
<body> <!-- note --> <![if !vml]> <p hidden> unseen <p style = "display: none" > unseen </p>
<table> <tr> <th> Name <td> Bo &amp; &#233; &#x1F422; <tr> <td> <table> <td> inner </table> </table>
<pre> one </pre> <code> x </code> <ruby> a <rt> b </ruby> <svg> <![CDATA[ y ]]> </svg> <li> item <br/>
"""


def test_web_pages_and_word_documents(fuzz, tmp_path):
    parts = sample_parts(tmp_path)

    def attempt(chance):
        page = encoded(chance, mutated_lines(chance, PAGE.replace(" <", "\n<")))
        for name, data in {"a.html": page, "a.docx": damaged_document(chance, parts)}.items():
            (tmp_path / name).write_bytes(data)
            try:
                outcome = "".join(document_text(tmp_path / name))
            except ForewordError as error:
                outcome = f"{error}\n" if name in str(error) else "It does not name the file."
            assert outcome.encode()[-1:] in (b"", b"\n")

    fuzz(attempt, seeds=100)


_START = b"\\data\\\nngram 1=1\nngram 2=1\n\\1-grams:\n-1 a\n\\2-grams:\n"


@pytest.mark.parametrize(
    ("command", "start", "repeated", "cause"),
    [
        ("import", _START, b"a b c d e ", "huge line"),
        ("import", _START, b"-1 a a\n", "but has more"),
        ("import", _START, b"\\2-grams:\n", "repeats its headings"),
        ("build . --recipe", b"a", b".a", "too large"),
        ("build . --recipe", b"a=", b"[", "not a recipe"),
        ("build . --block-list", b"", b"a,\n", "too long"),
    ],
    ids=range(6),
)
def test_a_million_repeats_are_refused_at_once(
    tmp_path, monkeypatch, capsys, command, start, repeated, cause
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "given").write_bytes(start + repeated * 1_000_000)
    assert main([*command.split(), "given", "--out", "out", "--quiet"]) == 1
    assert cause in capsys.readouterr().err
