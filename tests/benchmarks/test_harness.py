import os
import sys

import pytest

from benchmarks.__main__ import main
from benchmarks.harness import Inputs, Missing, Result, Row, Target, measure, table, time_command


def cells(row):
    return [cell.strip() for cell in table.line(row).split("|")[1:-1]]


@pytest.mark.parametrize(
    ("ours", "theirs", "target", "verdict"),
    [
        (Result(1), Result(4), Target(ratio=0.5), "0.5x: met"),
        (Result(3), Result(4), Target(ratio=0.5), "0.5x: MISSED"),
        (Result(0.009), Result(0.004), Target(excess=0.004), "+4 ms: MISSED"),
        (Result(1, megabytes=301), None, Target(megabytes=300), "300 MB: MISSED"),
        (Result(1, stall=0.06), None, Target(), "stall 50 ms: MISSED"),
        (Result(1), Missing("no peer"), Target(ratio=1), "1x: not judged"),
        (Result(1), Result(0), Target(), ""),
    ],
)
def test_a_row_is_judged_against_its_target(ours, theirs, target, verdict):
    assert cells(Row("f", "i", "s", ours, "peer", theirs, target))[8] == verdict


def test_a_command_is_measured_with_its_memory_and_a_home_of_its_own():
    program = f"import os, time; assert os.environ['FOREWORD_HOME'] != {os.environ['FOREWORD_HOME']!r}"
    held = "; held = b'x' * 80_000_000; print(flush=True); time.sleep(60)"
    result = time_command(sys.executable, "-c", program + held, until_line=True)
    assert result.value < 60
    assert result.megabytes > 80


def test_a_failure_is_reported_with_its_cause():
    outcome = measure(int, "many")
    assert outcome.failed
    assert "invalid literal" in outcome.reason


def test_a_missing_input_is_reported_in_its_row(capsys):
    assert main(["underlines"]) == 0
    rows = capsys.readouterr().out.splitlines()[2:]
    assert rows
    assert all("not run" in row and "give --corpus" in row for row in rows)


def test_a_small_corpus_grows_without_repeats_and_typed_text_is_kept_apart(tmp_path):
    words = [a + b for a in "bcdfghjklmnp" for b in ("ab", "ed", "ig", "om", "un") * 3]
    lines = [f"{words[n % 180]} {words[n // 7]} {'y' * (n % 200 + 1)}." for n in range(600)]
    lines += [f"{'z' * n} alone." for n in range(1, 200)]
    (corpus := tmp_path / "corpus.txt").write_text("\n".join(lines))
    inputs = Inputs([corpus], {}, None, tmp_path)
    grown = inputs.text(3000).read_text().splitlines()
    assert len(set(grown)) == len(grown) > len(lines)
    assert not set(grown) & set(inputs.typed(20).read_text().splitlines())
