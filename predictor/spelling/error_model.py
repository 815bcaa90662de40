"""What is known about how one language gets misspelt: its keyboard, its sounds and its error costs."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from typing import Self

from predictor.paths import RESOURCES

START, FINISH = "^", "$"


@dataclass(frozen=True)
class ErrorModel:
    keyboard: list[str]
    ear_rules: list[list[str]]
    blurring_rules: list[list[str]]
    fitted_costs: dict[str, dict[str, float]]
    """For each typed piece, the cost of each piece that it may stand for."""

    @classmethod
    def of(cls, language: str) -> Self:
        folder = RESOURCES / "spelling"
        path, costs_path = folder / f"{language}.toml", folder / f"{language}-costs.tsv"
        table = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
        costs: dict[str, dict[str, float]] = defaultdict(dict)
        for line in costs_path.read_text(encoding="utf-8").splitlines()[1:] if costs_path.is_file() else []:
            meant, typed, cost = line.split("\t")
            costs[typed][meant] = float(cost)
        return cls(
            table.get("keyboard", []),
            _rules(table.get("by_ear", "")),
            _rules(table.get("blurred", "")),
            dict(costs),
        )

    def by_ear(self, keys: list[str]) -> list[str]:
        """Spells words as they sound: `physics` as `fisiks`."""
        return self._rewritten(keys, self.ear_rules)

    def blurred(self, spelt_by_ear: list[str]) -> list[str]:
        """Gives words that sound much alike the same key."""
        return self._rewritten(spelt_by_ear, self.blurring_rules)

    def _rewritten(self, keys: list[str], rules: list[list[str]]) -> list[str]:
        # One string for all the words is many times faster than a loop over them.
        text = "\n" + "\n".join(keys) + "\n"
        for old, new in rules:
            text = text.replace(old, new)
        for letter in "".join(self.keyboard):
            text = text.replace(letter * 2, letter)
        return text.split("\n")[1 : len(keys) + 1]

    def neighbours(self, letter: str) -> str:
        """On a keyboard, each row sits a little to the right of the one above."""
        for row, letters in enumerate(self.keyboard):
            if (column := letters.find(letter)) >= 0:
                above = self.keyboard[row - 1][column : column + 2] if row else ""
                below = "".join(self.keyboard[row + 1 : row + 2])[max(column - 1, 0) : column + 1]
                return (above + letters[max(column - 1, 0) : column + 2] + below).replace(letter, "")
        return ""


def _rules(text: str) -> list[list[str]]:
    return [rule.replace(START, "\n").replace(FINISH, "\n").split(">") for rule in text.split()]
