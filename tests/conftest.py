import os
import random

import pytest
from hypothesis import settings

from lmbuild.cli import main as lmbuild
from predictor.neural.catalog import why_it_cannot_run
from predictor.translation import ENGLISH, LANGUAGE_VARIABLE, use_language

os.environ[LANGUAGE_VARIABLE] = ENGLISH  # For the programs that tests start.
use_language(ENGLISH)
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # There, the offscreen platform finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SYSTEMROOT%\Fonts"))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
if why_it_cannot_run():
    collect_ignore_glob = ["predictor/neural", "editor/test_neural*.py"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real settings and learnt words."""
    folder = tmp_path / "home"
    monkeypatch.setenv("FOREWORD_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def invented_sentences():
    """Makes seeded lines of invented words, with skewed counts and real dependence on the context."""

    def make(lines, vocabulary=300, seed=1):
        chance = random.Random(seed)
        syllables = [first + second for first in "bdkmst" for second in "aeio"]
        words = chance.sample([first + second for first in syllables for second in syllables], vocabulary)
        sentences = []
        for _ in range(lines):
            numbers = [0]
            for _ in range(chance.randint(1, 9)):
                rank = int(vocabulary ** chance.random()) - 1
                numbers.append((rank + 7 * numbers[-1] * chance.randint(0, 1)) % vocabulary)
            sentences.append(" ".join(words[number] for number in numbers[1:]) + "\n")
        return "".join(sentences)

    return make


@pytest.fixture
def build_model(tmp_path):
    """Runs lmbuild on a text, and returns the model's folder."""

    def build(text, *options, command="build", name="model"):
        corpus = tmp_path / f"{name}.txt"
        corpus.write_text(text, encoding="utf-8")
        assert lmbuild([command, str(corpus), "--out", str(tmp_path / name), "--quiet", *options]) == 0
        return tmp_path / name

    return build
