"""Estimating from 40 million words beside KenLM's programs, and whole builds of 10 and 100 million."""

import shutil
from collections.abc import Iterator

from benchmarks.building import cleaned, emptied, estimated, lmbuild
from benchmarks.harness import Inputs, Row, Target

ONLY_WHEN_NAMED = True


def rows(inputs: Inputs) -> Iterator[Row]:
    folder, size = emptied(inputs.scratch / "building"), "40,000,000 words"
    _, sentences = cleaned(inputs.text(40_000_000), folder)
    estimating, arpa, packing = estimated(inputs, sentences, size)
    yield estimating
    importing = lmbuild("import", arpa, "--out", folder / "ours")
    yield Row("Importing ARPA", "lmbuild", size, importing, "build_binary trie", packing)
    tenth, whole = (
        lmbuild("build", inputs.text(words), "--out", emptied(folder)) for words in (10**7, 10**8)
    )
    target = Target(ratio=12, megabytes=3000)
    yield Row("Building", "lmbuild", "100,000,000 words", whole, "a tenth as many", tenth, target)
    shutil.rmtree(folder)
