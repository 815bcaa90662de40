import json
from functools import partial

import kenlm
import pytest

from lmbuild.cli import main
from lmbuild.estimation.pipeline import Estimator, read_sentences
from lmbuild.evaluation.smoothings import add_k, stupid_backoff
from lmbuild.evaluation.typist import Typist
from lmbuild.inputs.files import CorpusFile
from lmbuild.packing.pipeline import Packer
from lmbuild.progress import Progress
from lmbuild.recipe import BuildSettings
from lmbuild.storage.workspace import Workspace
from predictor.text.language import Language


@pytest.fixture
def evaluate(capsys):
    def evaluate(*arguments):
        capsys.readouterr()
        assert main(["evaluate", *map(str, arguments), "--json", "--quiet"]) == 0
        return json.loads(capsys.readouterr().out)["results"]

    return evaluate


@pytest.mark.parametrize(
    ("code", "text", "chips", "saved", "first"),
    [
        ("en", "see you", {"": ["see"], "see y": ["yes", "you"]}, 3 + 1, 1),
        ("en", "See you", {"": ["see"]}, 0, 1),
        ("en", "see you soon.", {"": ["see", "see you"]}, 7, 1),
        ("en", "see you, Al", {"see ": ["you"]}, 2 + 1, 1),
        ("en", "see you, Al", {"see ": ["you", "you,"]}, 4, 1),
        ("en", "see you, Al", {"see ": ["you, Al"]}, 6, 1),
        ("en", "see you... Al", {"see ": ["you."]}, 0, 1),
        ("en", "notes.txt", {"": ["notes"]}, 4 - 1, 1),
        ("en", "seen", {"": ["see"]}, 0, 0),
        ("en", "don’t", {"": ["don't"]}, 4, 1),
        ("fr", "l'eau", {"": ["l'"], "l'": ["eau"]}, 1 + 2, 2),
    ],
)
def test_the_typist_counts_keys(code, text, chips, saved, first):
    typist = Typist(lambda before, _: chips.get(before, []), Language.named(code))
    typist.type(text)
    assert (typist.saved, typist.first, typist.characters) == (saved, first, len(text))


def test_perplexity_is_kenlm_s_and_unknown_words_are_counted(build_model, evaluate, tmp_path):
    folder = build_model("the cat sat\nthe dog ran\n")
    (tmp_path / "known.txt").write_text("The dog sat")
    (tmp_path / "strange.txt").write_text("the yak sat down")
    (result,) = evaluate(folder, "--text", tmp_path / "known.txt", tmp_path / "strange.txt")
    expected = kenlm.Model(str(folder / "model.binary")).perplexity("the dog sat")
    assert result["sources"]["known"]["perplexity"] == pytest.approx(expected, rel=1e-5)
    assert [scores["unknown"] for scores in result["sources"].values()] == [0, 50]
    assert result["mean"]["unknown"] == 25


def test_models_side_by_side_on_held_out_text(build_model, evaluate, invented_sentences, capsys):
    text = invented_sentences(3000)
    full = build_model(text, "--split", "80/10/10", name="full")
    small = build_model(text, "--split", "80/10/10", "--sample", "5%", name="small")
    better, worse = (result["mean"] for result in evaluate(full, small, "--words", "500"))
    assert better["savings"] > worse["savings"]
    assert better["unknown"] < worse["unknown"]
    assert main(["evaluate", str(full), str(build_model(text, name="unsplit")), "--words", "50"]) == 0
    table, notes = capsys.readouterr()
    assert "Savings %" in table
    assert "may have seen this text" in notes


def test_a_study_answers_every_question(evaluate, invented_sentences, tmp_path):
    (tmp_path / "a.txt").write_text(invented_sentences(1500).replace("\n", " of the walking dogs\n"))
    results = evaluate("--study", tmp_path / "a.txt", "--words", "200")
    assert len({result["question"] for result in results}) == 5
    means = {result["model"]: result["mean"] for result in results}
    assert means["order 4"]["savings"] == means["Kneser-Ney"]["savings"] > means["no stop words"]["savings"]
    assert means["10% of it"]["unknown"] > means["100% of it"]["unknown"]
    assert means["Kneser-Ney"]["perplexity"] < means["add-1"]["perplexity"]
    assert means["stupid back-off"]["perplexity"] is means["stemmed"]["perplexity"] is None


@pytest.mark.parametrize(
    ("smoothing", "expected"),
    [(stupid_backoff, {"b": 2 / 3, "a": 0.4 * 3 / 9}), (partial(add_k, k=1), {"b": 3 / 8, "c": 2 / 8})],
)
def test_the_rival_smoothings_follow_the_textbook(tmp_path, smoothing, expected):
    (tmp_path / "s").write_text("a b\na b\na c\n")
    with Workspace(tmp_path, 10**9) as space:
        corpus = read_sentences(space, CorpusFile.at(tmp_path / "s"), BuildSettings(), Progress())
        estimator = Estimator(space, corpus, BuildSettings(order=2), Progress())
        model = estimator.model_from(estimator.common, smoothing(space, estimator.counts))
        Packer(space, BuildSettings(), Language.named("en"), {}).pack(model, Progress())
    scorer = kenlm.Model(str(tmp_path / "model.binary"))
    after_a = {
        word: 10 ** list(scorer.full_scores(f"a {word}"))[1][0] for word in ("a", "b", "c", "</s>", "<unk>")
    }
    assert {word: after_a[word] for word in expected} == pytest.approx(expected, rel=1e-5)
    assert smoothing is stupid_backoff or sum(after_a.values()) == pytest.approx(1, rel=1e-5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Name the models"),
        ("model", "no held-out text"),
        ("nowhere", "no model or folder"),
        ("model --text empty.txt", "no words"),
        ("model --text model.txt --split 8/1/1", "only with --study"),
        ("model --text model.txt --out model.txt", "ends in .json"),
        ("--study model.txt", "no sentence in the dev part"),
    ],
)
def test_a_bad_request_names_the_fault(build_model, tmp_path, monkeypatch, capsys, line, cause):
    build_model("the cat sat")
    (tmp_path / "empty.txt").touch()
    monkeypatch.chdir(tmp_path)
    assert main(["evaluate", *line.split(), "--quiet"]) == 1
    assert cause in capsys.readouterr().err
