"""Fits `resources/weights/proofreading-*.toml`.

    python -m tuning.fit_proofreading --texts FILE --edited FILE --misspellings FILE... [--neural]

The texts have a paragraph a line, and must be new to the model. Mistakes are put into `--texts`. `--edited`
stays as it is, and sets the thresholds. Without `--neural` it fits the n-gram and LSTM passes, and with it
the last pass. Each pass chooses what the next one sees, so after a large change run it twice.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from predictor import Predictor
from predictor.command import run_command
from predictor.proofreading.draft import Draft
from predictor.proofreading.reading import Features
from predictor.proofreading.weights import Weights, weights_for, weights_path
from tuning.mistakes import Mistake, MistakeMaker

_RATES = (0.03, 0.08, 0.15, 0.25)
_PASSES = ("ngram", "lstm", "transformer")
# In 1,000 words of edited text. The n-grams decide alone only in small models, which know less than this one.
_FALSE_MARKS = {"ngram": 0.1, "lstm": 0.9, "transformer": 0.9}
_LOWEST_THRESHOLD = 0.3
# There is far less data for the slow pass, so its weights are held closer to those of the pass before.
_PENALTY = {"ngram": 1.0, "lstm": 1.0, "transformer": 6.0}


class Example(NamedTuple):
    """The readings of one word."""

    features: list[Features]
    right: int | None
    is_known: bool
    is_edited: bool


def examples_in(predictor: Predictor, text: str, mistakes: list[Mistake] | None) -> Iterator[Example]:
    draft = Draft(text, predictor.model)
    for verdict in filter(None, predictor.checker.judge.verdicts(draft)):
        word, right = draft.words[verdict.place], None
        mistake = next((each for each in mistakes or () if each.start <= word.start < each.end), None)
        for number, reading in enumerate(verdict.ranked):
            first, last = sorted((word, draft.words[verdict.place + reading.joins]))
            fix = (first.start, last.end, reading.text.lower())
            if (fix == (*mistake[:2], mistake.meant.lower())) if mistake else reading.is_as_typed:
                right = number if right is None else right
        yield Example([each.features for each in verdict.ranked], right, verdict.is_known, mistakes is None)


def reaching(examples: list[Example], name: str) -> list[Example]:
    """Cut down to the readings that a pass saw."""
    found = []
    for example in examples:
        seen = [number for number, features in enumerate(example.features) if name in features]
        if example.right in seen:
            features = [example.features[number] for number in seen]
            found.append(example._replace(features=features, right=seen.index(example.right)))
    return found


def fit(examples: list[Example], name: str, start: Features) -> Features:
    """Newton's method on the log likelihood of the right readings, with a penalty for leaving `start`."""
    later = _PASSES[_PASSES.index(name) + 1 :]
    rows = [features for example in examples for features in example.features]
    names = sorted(each for each in set().union(*rows) if not each.startswith(later))
    values = np.array([[row.get(each, 0) for each in names] for row in rows], dtype=np.float64)
    sizes = np.array([len(example.features) for example in examples])
    firsts = sizes.cumsum() - sizes
    values -= values[firsts + [example.right for example in examples]].repeat(sizes, axis=0)
    prior, weights = np.array([start.get(each, 0) for each in names]), np.zeros(len(names))
    for _ in range(40):
        scores = values @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(sizes))
        weighted = values * (odds / np.add.reduceat(odds, firsts).repeat(sizes))[:, None]
        means = np.add.reduceat(weighted, firsts)
        hessian = weighted.T @ values - means.T @ means + _PENALTY[name] * np.eye(len(names))
        weights -= 0.5 * np.linalg.solve(hessian, means.sum(axis=0) + _PENALTY[name] * (weights - prior))
    return {each: round(weight, 3) for each, weight in zip(names, weights.tolist(), strict=True)}


def threshold_for(examples: list[Example], weights: Features, false_marks: float) -> float:
    doubts = []
    for example in examples:
        if example.is_edited:
            scores = np.array(
                [sum(weights.get(k, 0) * v for k, v in row.items()) for row in example.features]
            )
            doubts.append(1 - 1 / np.exp(scores - scores[example.right]).sum())
    return round(max(float(sorted(doubts, reverse=True)[int(false_marks)]), _LOWEST_THRESHOLD), 3)


def refit(examples: list[Example], name: str, edited_words: int) -> None:
    earlier = weights_for(_PASSES[-2]) if name == _PASSES[-1] else Weights({}, {}, 0)
    seen = reaching(examples, name)
    known = [example for example in seen if example.is_known]
    tables = {
        "known": fit(known, name, earlier.known),
        "unknown": fit([example for example in seen if not example.is_known], name, earlier.unknown),
    }
    threshold = threshold_for(known, tables["known"], _FALSE_MARKS[name] * edited_words / 1000)
    lines = [
        "# Written by tuning/fit_proofreading.py. `predictor.proofreading.weights` says what these are.",
        f"threshold = {threshold}",
    ]
    for table, weights in tables.items():
        lines += ["", f"[{table}]", *(f"{feature} = {weight}" for feature, weight in weights.items())]
    weights_path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _run(options: argparse.Namespace) -> None:
    predictor = Predictor(personal=False)
    predictor = predictor.with_neural() if options.neural else predictor
    maker, examples = MistakeMaker(predictor.model, options.misspellings), list[Example]()
    for line, rate in zip(options.texts.read_text(encoding="utf-8").splitlines(), cycle(_RATES)):
        examples += examples_in(predictor, *maker.spoil(line, rate))
    edited = options.edited.read_text(encoding="utf-8")
    for line in edited.splitlines():
        examples += examples_in(predictor, line, None)
    for name in _PASSES[-1:] if options.neural else _PASSES[:-1]:
        refit(examples, name, len(edited.split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--texts", type=Path, required=True)
    parser.add_argument("--edited", type=Path, required=True)
    parser.add_argument("--misspellings", type=Path, nargs="+", required=True)
    parser.add_argument("--neural", action="store_true")
    options = parser.parse_args()
    sys.exit(run_command("fit_proofreading", lambda: _run(options)))


if __name__ == "__main__":
    main()
