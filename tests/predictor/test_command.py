import gc
import json
import subprocess
import sys

import pytest

from predictor import Predictor
from predictor.cli import main


@pytest.fixture(autouse=True)
def thawed():
    """The command hides what it loads from the collector, where Hypothesis would later look for it."""
    yield
    gc.unfreeze()


def test_it_prints_one_suggestion_a_line(capsys):
    assert main(["Thank you very ", "-n", "3"]) == 0
    assert capsys.readouterr().out.splitlines() == Predictor().suggest("Thank you very ", 3)


def test_a_missing_model_gets_one_line(capsys):
    assert main(["text", "--model", "nowhere"]) == 1
    assert capsys.readouterr().err.startswith("foreword-predict: There is no model")


def test_the_server_answers_every_line_and_outlives_bad_ones():
    bad = [b"not json", b"[]", b"{}", b"", b"\xff", b'{"text": 3}', b'{"text": "", "n": -1}', b"[" * 99999]
    good = '{"text": "I couldn’", "n": 1}'.encode()
    served = subprocess.run(
        [sys.executable, "-m", "predictor", "--serve"], input=b"\n".join([*bad, good]), capture_output=True
    )
    *errors, answer = map(json.loads, served.stdout.splitlines())
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert answer == {"suggestions": ["couldn’t"]}
    assert (served.returncode, served.stderr) == (0, b"")
