"""How far the model of `lmbuild estimate` is from that of `lmplz`, over every value."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.building import cleaned, emptied, estimated
from benchmarks.harness import Inputs, Result, Row, Target, made, measure

ONLY_WHEN_NAMED = True


def rows(inputs: Inputs) -> Iterator[Row]:
    folder, size = emptied(inputs.scratch / "building"), "4,000,000 words"
    _, sentences = cleaned(inputs.text(4_000_000), folder)
    estimating, theirs, _ = estimated(inputs, sentences, size)
    gap = measure(_largest_gap, made(estimating.ours, folder / "ours" / "model.arpa"), theirs)
    yield Row("Largest difference from lmplz", "lmbuild", size, gap, target=Target(value=1e-4))
    shutil.rmtree(folder)


def _largest_gap(ours: Path, theirs: Path) -> Result:
    expected = dict(_entries(theirs))
    count, gap = len(expected), 0.0
    for ngram, values in _entries(ours):
        gap = max(gap, *(abs(own - other) for own, other in zip(values, expected.pop(ngram), strict=True)))
    if expected:
        raise ValueError(f"{len(expected):,} of lmplz's n-grams are missing.")
    return Result(gap, "", megabytes=0, note=f"in log10, over {count:,} n-grams")


def _entries(path: Path) -> Iterator[tuple[bytes, tuple[float, float]]]:
    with path.open("rb") as file:
        for line in file:
            if b"\t" in line:
                probability, ngram, *backoff = line.rstrip(b"\n").split(b"\t")
                yield ngram, (float(probability), float(*backoff))
