"""Requests through the server and the library, beside Presage, and for misspelt words beside Aspell."""

import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.harness import Inputs, Missing, Outcome, Result, Row, Target, measure_all
from benchmarks.harness.keystrokes import typed_into
from benchmarks.harness.servers import SERVE, serving, summary
from lmbuild.evaluation.typist import moments
from predictor.neural.catalog import is_prepared
from predictor.text.words import WORD

_TARGETS = {"median": Target(ratio=0.2), "p99": Target(ratio=1)}


def rows(inputs: Inputs) -> Iterator[Row]:
    presage = inputs.peer("presage")
    for size, before, words in (("a new text", None, 1000), ("after 1 MB", inputs.text(180_000), 200)):
        text, earlier = inputs.typed(words), before.read_text("utf-8") if isinstance(before, Path) else ""
        with serving(SERVE) as server, serving(presage) as peer:
            served, theirs = typed_into([server, peer], text, earlier)
        for interface, ours in (("--serve", served), ("library", measure_all(_library, text, earlier))):
            for name, target in _TARGETS.items():
                # With 1 MB in every request, the server and its peer spend most of their time reading it.
                judged = Target() if before and interface == "--serve" else target
                yield Row(f"Request, {name}", interface, size, ours[name], "Presage", theirs[name], judged)

    # A benchmark downloads nothing.
    neural = [*SERVE, "--neural"] if is_prepared() else Missing("run foreword-predict --prepare")
    with serving(neural) as server, serving(presage) as peer:
        served, theirs = typed_into([server, peer], inputs.typed(200))
    for name, target in (("median", Target()), ("p99", Target(ratio=15))):
        feature = f"Neural request, {name}"
        yield Row(feature, "--serve", "a new text", served[name], "Presage", theirs[name], target)

    fixed, aspell = _misspelt(inputs.typed(1000), inputs.peer("aspell"))
    yield Row("Misspelt word, p99", "--serve", "1,000 words", fixed, "Aspell", aspell, Target(ratio=1))


def _library(text: Path, before: str) -> dict[str, Result]:
    from predictor import Predictor

    predictor, times = Predictor(), []
    predictor.warm_up()
    predictor.suggest(before)
    for paragraph in text.read_text(encoding="utf-8").splitlines(keepends=True):
        for typed, _ in moments(paragraph):
            whole, began = before + typed, time.perf_counter()
            predictor.suggest(whole)
            times.append(time.perf_counter() - began)
        before += paragraph
    return {name: Result(value) for name, value in summary(times).items()}


def _misspelt(text: Path | Missing, aspell: list[str] | Missing) -> list[Outcome]:
    """Each word of five letters or more is typed in full, with one letter dropped and two swapped."""
    if isinstance(text, Missing):
        return [text, text]
    prose, chance = text.read_text(encoding="utf-8"), Random(0)
    with serving(SERVE) as server, serving(aspell) as peer:
        for word in (word for word in WORD.finditer(prose) if len(word[0]) > 4 and word[0].isalpha()):
            letters = list(word[0])
            del letters[chance.randrange(1, len(letters))]
            place = chance.randrange(1, len(letters) - 1)
            letters[place : place + 2] = letters[place + 1], letters[place]
            for each in (server, peer):
                each.ask({"text": prose[: word.start()] + "".join(letters), "n": 5})
        return [each.latencies()["p99"] for each in (server, peer)]
