"""Checks that `lmbuild estimate` writes the model that `lmplz` does, in every value.

python benchmarks/build_equality.py SENTENCES --lmplz PATH
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

TOLERANCE = 1e-4


def entries(path: Path) -> Iterator[tuple[bytes, tuple[float, float]]]:
    with path.open("rb") as file:
        for line in file:
            if b"\t" in line:
                probability, ngram, *backoff = line.rstrip(b"\n").split(b"\t")
                yield ngram, (float(probability), float(*backoff))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="from `lmbuild clean`; a few million words")
    parser.add_argument("--lmplz", default="lmplz", help="KenLM's program")
    parser.add_argument("--order", default="4")
    parser.add_argument("--memory", default="2G", help="for lmbuild; a low limit checks spilling too")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs.arpa")
        lmplz = [options.lmplz, "-o", options.order, "-S", "2G", "-T", scratch, "--arpa", theirs]
        subprocess.run([*lmplz, "--text", options.sentences], check=True, capture_output=True)
        estimate = [sys.executable, "-m", "lmbuild", "estimate", options.sentences, "--out", ours]
        subprocess.run([*estimate, "--order", options.order, "--memory", options.memory], check=True)
        expected = dict(entries(theirs))
        count, extra, probability_gap, backoff_gap = len(expected), 0, 0.0, 0.0
        for ngram, (probability, backoff) in entries(ours / "model.arpa"):
            if (reference := expected.pop(ngram, None)) is None:
                extra += 1
                continue
            probability_gap = max(probability_gap, abs(probability - reference[0]))
            backoff_gap = max(backoff_gap, abs(backoff - reference[1]))
    print(f"{count:,} n-grams from lmplz; {len(expected)} missing, {extra} extra")
    print(f"Largest difference: {probability_gap:.1e} in a log probability, {backoff_gap:.1e} in a back-off")
    return int(bool(expected or extra) or max(probability_gap, backoff_gap) > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
