import json
import shutil

import pytest

from predictor import ModelError, Predictor
from predictor.model.catalog import find_model
from predictor.model.ngrams import NgramModel
from predictor.scorers.ngram import NgramPrediction
from predictor.text.words import fold


def nominees(model, next_word, key, count):
    return NgramPrediction(model, next_word, beside_lstm=False).nominate(key, count)


def top_five(next_word, words):
    return sorted((next_word.probability(word) for word in set(words)), reverse=True)[:5]


@pytest.mark.parametrize(
    "options", [["--order", "2"], ["--order", "5"], ["--prune", "0", "1"], ["--max-ngrams", "2000"]]
)
def test_the_top_five_equal_a_scan_of_every_word(build_model, invented_sentences, options):
    text = invented_sentences(2000)
    model = NgramModel(build_model(text, *options, command="estimate"))
    for line in text.splitlines()[:40]:
        tokens = ["<s>", *line.split(), "unseen", line.split()[0]]
        for end in range(1, len(tokens) + 1):
            next_word = model.after(tokens[:end])
            for key in ("", "b", "ma", "sok"):
                every_word = [word for word in model.vocabulary.words if word.startswith(key)]
                assert top_five(next_word, nominees(model, next_word, key, 5)) == top_five(
                    next_word, every_word
                )


@pytest.mark.parametrize(
    "context", ["<s>", "<s> I would like to", "of the", "<s> thank you", "Zorblax", "a , and"]
)
@pytest.mark.parametrize("key", ["", "s", "re"])
def test_the_shipped_model_nominates_its_top_five(context, key):
    model = NgramModel(find_model("en"))
    next_word = model.after(context.split())
    every_word = [word for word in model.vocabulary.words if fold(word).startswith(key)]
    assert top_five(next_word, nominees(model, next_word, key, 10)) == top_five(next_word, every_word)


def test_the_shipped_model_is_within_its_size():
    assert sum(path.stat().st_size for path in find_model("en").iterdir()) <= 40_000_000


def test_a_model_loads_from_any_folder_name(build_model):
    assert Predictor(build_model("the cat sat", name="Zoë's модель")).suggest("the c") == ["cat"]


def test_a_model_in_the_home_folder_has_a_name(build_model, home):
    shutil.copytree(build_model("the cat sat"), home / "models" / "pets")
    assert Predictor("pets").suggest("the c") == ["cat"]


def newer(data):
    return json.dumps(json.loads(data) | {"version": 99}).encode()


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("model.binary", None, "model.binary cannot be read"),
        ("model.binary", lambda data: data[:-40], "model.binary is cut short or damaged"),
        ("model.binary", lambda data: data[:200] + b"\xff" * 9 + data[209:], "damaged"),
        ("index.bin", lambda data: b"", "index.bin is cut short"),
        ("manifest.json", None, "not a Foreword model"),
        ("manifest.json", lambda data: data[:50], "damaged"),
        ("manifest.json", lambda data: b'{"name": "something else"}', "not Foreword's"),
        ("manifest.json", newer, "newer Foreword"),
    ],
)
def test_a_damaged_model_says_why(build_model, name, damage, cause):
    path = build_model("the cat sat") / name
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    else:
        path.unlink()
    with pytest.raises(ModelError, match=cause):
        Predictor(path.parent)


def test_a_missing_model_lists_those_installed():
    with pytest.raises(ModelError, match=r"no model or folder named nowhere\. Installed: .*en"):
        Predictor("nowhere")
