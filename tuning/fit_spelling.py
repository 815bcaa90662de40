"""Fits `resources/spelling/CODE-costs.tsv`: python -m tuning.fit_spelling FILE... [--language CODE]

In the files, a line `$word` is followed by that word's misspellings, one a line. A cost is
-log(times the piece was typed so / times the piece was meant).
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import log
from pathlib import Path

from predictor.command import run_command
from predictor.errors import ForewordError
from predictor.paths import RESOURCES
from predictor.spelling.error_model import FINISH, START
from predictor.text.words import fold

_VOWELS = "aeiouy"
_FEWEST_SIGHTINGS = 3
_HIGHEST_COST = 7.5

Edit = tuple[str, str]
"""What was meant, and what was typed."""


def read_pairs(path: Path) -> Iterator[Edit]:
    meant = ""
    for line in map(fold, path.read_text(encoding="utf-8").split()):
        if line.startswith("$"):
            meant = line[1:]
        elif meant.isalpha() and line.isalpha() and line != meant:
            yield meant, line


def align(meant: str, typed: str) -> tuple[Edit, ...]:
    """The cheapest letter-by-letter account, where vowels stand for vowels more readily."""

    @cache
    def best(i: int, j: int) -> tuple[float, tuple[Edit, ...]]:
        steps: list[tuple[float, str, str]] = []
        if i and j:
            a, b = meant[i - 1], typed[j - 1]
            steps.append((0 if a == b else 1.1 if (a in _VOWELS) == (b in _VOWELS) else 1.7, a, b))
        if i > 1 and j > 1 and meant[i - 2 : i] == typed[j - 2 : j][::-1]:
            steps.append((1, meant[i - 2 : i], typed[j - 2 : j]))
        steps += [(1, meant[i - 1], "")] if i else []
        steps += [(1, "", typed[j - 1])] if j else []
        accounts = ((cost, best(i - len(a), j - len(b)), (a, b)) for cost, a, b in steps)
        return min(((cost + rest[0], (*rest[1], edit)) for cost, rest, edit in accounts), default=(0, ()))

    return best(len(meant), len(typed))[1]


def fit(pairs: list[Edit]) -> dict[Edit, float]:
    per_word = Counter(meant for meant, _ in pairs)
    edits: Counter[Edit] = Counter()
    edit_weights: dict[Edit, float] = {}
    chances: dict[str, float] = {}
    for meant, typed in pairs:
        steps = [(START, START), *align(meant, typed), (FINISH, FINISH)]
        # Spelling tests gave a few hard words hundreds of wild attempts each. Those must not rule.
        weight = per_word[meant] ** -0.5 / sum(a != b for a, b in steps)
        word = START + meant + FINISH
        for piece in (
            word[start : start + length] for length in range(3) for start in range(len(word) - length + 1)
        ):
            chances[piece] = chances.get(piece, 0) + weight
        for run in (
            steps[start : start + length] for length in (1, 2, 3) for start in range(len(steps) - length + 1)
        ):
            edit = ("".join(a for a, _ in run), "".join(b for _, b in run))
            if edit[0] != edit[1] and len(edit[0]) <= 2 and len(edit[1]) <= 2:
                edits[edit] += 1
                edit_weights[edit] = edit_weights.get(edit, 0) + weight
    costs = {
        edit: -log(edit_weights[edit] / (chances[edit[0]] + 2))
        for edit, sightings in sorted(edits.items())
        if sightings >= _FEWEST_SIGHTINGS and (all(edit) or len("".join(edit)) == 1)
    }
    return {edit: cost for edit, cost in costs.items() if cost < _HIGHEST_COST}


def write_costs(costs: dict[Edit, float], language: str) -> None:
    rows = "".join(f"{meant}\t{typed}\t{cost:.1f}\n" for (meant, typed), cost in costs.items())
    (RESOURCES / "spelling" / f"{language}-costs.tsv").write_text("meant\ttyped\tcost\n" + rows, "utf-8")


def _refit(files: list[Path], language: str) -> None:
    pairs = [pair for path in files for pair in read_pairs(path)]
    if not pairs or not (costs := fit(pairs)):
        raise ForewordError("There are too few misspellings to fit. Each word needs a $ before it.")
    write_costs(costs, language)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    sys.exit(run_command("fit_spelling", lambda: _refit(options.files, options.language)))


if __name__ == "__main__":
    main()
