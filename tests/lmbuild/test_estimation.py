"""The ARPA files in `data` are what `lmplz --discount_fallback` wrote for the sentences beside them."""

import itertools
from pathlib import Path

import kenlm
import pytest

from lmbuild.cli import main
from predictor.model.manifest import Manifest

DATA = Path(__file__).parent / "data"


def read_arpa(path):
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if "\t" in line)
    return {ngram: (float(probability), float(*backoff)) for probability, ngram, *backoff in rows}


def load(path):
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    return kenlm.Model(str(path), config)


@pytest.mark.parametrize(
    ("reference", "options"),
    [("order4.arpa", ["--order", "4"]), ("order3-pruned.arpa", ["--order", "3", "--prune", "0", "1"])],
)
def test_the_model_equals_lmplz(build_model, reference, options):
    folder = build_model((DATA / "sentences.txt").read_text(), *options, command="estimate")
    ours, theirs = read_arpa(folder / "model.arpa"), read_arpa(DATA / reference)
    assert ours.keys() == theirs.keys()
    for ngram, values in theirs.items():
        assert ours[ngram] == pytest.approx(values, abs=1e-5), ngram


SETTINGS = [
    *(["--order", str(order)] for order in range(2, 7)),
    ["--order", "5", "--prune", "0", "1", "2"],
    ["--order", "3", "--prune", "0", "0", "999"],
    ["--order", "4", "--max-ngrams", "900", "--vocabulary", "100"],
    ["--order", "3", "--prune", "3"],
]


@pytest.mark.parametrize("bits", [0, 4, 8, 16])
@pytest.mark.parametrize(("seed", "options"), list(enumerate(SETTINGS)))
def test_kenlm_scores_the_binary_as_it_scores_the_arpa(build_model, invented_sentences, seed, options, bits):
    text = invented_sentences(20 * 3 ** (seed % 5), seed=seed)
    folder = build_model(text, *options, "--quantise", str(bits), command="estimate")
    arpa, binary = load(folder / "model.arpa"), load(folder / "model.binary")
    allowed = Manifest.read(folder).quantisation_error + 1e-5
    assert allowed < {0: 2e-5, 4: 0.4, 8: 0.02, 16: 1e-4}[bits]
    seen = text.splitlines()[:60]
    for line in [*seen, *(" ".join([*reversed(line.split()), "unseen", line]) for line in seen)]:
        for expected, found in zip(arpa.full_scores(line), binary.full_scores(line), strict=True):
            assert abs(found[0] - expected[0]) <= allowed
            assert found[1:] == expected[1:]


@pytest.mark.parametrize(("seed", "options"), list(enumerate(SETTINGS)))
def test_probabilities_sum_to_one(build_model, invented_sentences, seed, options):
    text = invented_sentences(400, seed=seed)
    folder = build_model(text, *options, command="estimate")
    assert_normalised(folder, text.splitlines()[:5])


def assert_normalised(folder, lines):
    model = load(folder / "model.binary")
    tokens = [ngram for ngram in read_arpa(folder / "model.arpa") if " " not in ngram and ngram != "<s>"]
    for line in lines:
        state = kenlm.State()
        model.BeginSentenceWrite(state)
        for word in line.split():
            following = kenlm.State()
            assert sum(10 ** model.BaseScore(state, token, following) for token in tokens) == pytest.approx(
                1, abs=1e-4
            )
            model.BaseScore(state, word, following)
            state = following


def test_limits_are_kept(build_model, invented_sentences):
    folder = build_model(invented_sentences(500), "--vocabulary", "50", "--max-ngrams", "400")
    unigrams, *longer = Manifest.read(folder).ngrams
    assert unigrams == 50 + len(["<s>", "</s>", "<unk>"])
    assert 380 <= sum(longer) <= 400


@pytest.mark.parametrize(("tea", "coffee"), list(itertools.permutations([1, 5])))
def test_a_heavier_source_wins(tmp_path, tea, coffee):
    recipe = "quantise = 0\n"
    for drink, weight in {"tea": tea, "coffee": coffee}.items():
        (tmp_path / f"{drink}.txt").write_text(f"We drink {drink}.\nThey drink {drink} daily.\n")
        recipe += f'[[source]]\npath = "{drink}.txt"\nweight = {weight}\n'
    (tmp_path / "recipe.toml").write_text(recipe)
    out = tmp_path / "out"
    assert main(["build", str(tmp_path), "--recipe", str(tmp_path / "recipe.toml"), "--out", str(out)]) == 0
    model = load(out / "model.binary")
    assert (model.score("We drink tea", eos=False) > model.score("We drink coffee", eos=False)) == (
        tea > coffee
    )
    assert_normalised(out, ["We drink tea ."])


def test_reserved_tokens_in_sentences_are_text(build_model):
    ngrams = read_arpa(build_model("a <s> b\n<unk> c </s> d\n", command="estimate") / "model.arpa")
    assert {"a &lt;s&gt; b", "&lt;unk&gt; c", "c &lt;/s&gt; d"} <= ngrams.keys()


def test_long_and_foreign_tokens_survive(build_model):
    line = " ".join("ж" * length + "x" for length in range(40))
    folder = build_model(line, "--order", "2", command="estimate")
    assert set(line.split()) <= read_arpa(folder / "model.arpa").keys()
    assert all(token in load(folder / "model.binary") for token in line.split())
