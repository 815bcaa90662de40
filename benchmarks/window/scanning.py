"""Counts the scan steps that a faultless switch user needs for each character, with and without prediction.

A step is one position of the highlight, the selected one included. With two switches it is one press.
Both writers use the editor's own layouts, automatic capitals and scanning rules.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.harness import Inputs, Result, Row, Target, measure_all
from editor.assist.access.keyboard.chances import key_chances
from editor.assist.access.keyboard.layouts import layout, likeliest_first
from editor.assist.access.keyboard.presses import starts_sentence
from editor.assist.access.pointing.scan import Scan
from editor.assist.commands import Command
from editor.assist.suggestions.options import CHIP_COUNT
from predictor import Predictor
from predictor.editing.accepting import accept
from predictor.editing.edits import Caret
from predictor.editing.slots import keep_slots
from predictor.editing.spacing import joins_word_before
from predictor.text.language import Language
from predictor.text.words import word_before

ONLY_WHEN_NAMED = True
_ORDERS = {"likelihood": Target(ratio=0.5), "frequency": Target(), "usual": Target(), "alphabet": Target()}
_CONTEXT = 200
_PLAIN = str.maketrans("’‘“”–—", "''\"\"--")


def steps_to(key: str, rows: Sequence[Sequence[str]]) -> int:
    """The steps to the nearest key of that name."""
    costs = []
    for number, row in enumerate(rows):
        if key in row:
            scan, steps = Scan([len(row) for row in rows]), 0
            for goal in ((number, None), (number, row.index(key))):
                while (scan.row, scan.item) != goal:
                    scan.step()
                    steps += 1
                steps += 1
                if scan.select():
                    break
            costs.append(steps)
    return min(costs)


class SwitchUser:
    def __init__(self, language: Language, order: str, predictor: Predictor | None) -> None:
        self._language, self._predictor, self._order = language, predictor, order
        self._layers: dict[str, list[list[str]]] = {
            name: layout(language.code, order, name)
            for name in (Command.LETTERS, Command.SYMBOLS, Command.ACCENTS)
        }
        self._layer_of = {
            key: name for name, rows in reversed(self._layers.items()) for row in rows for key in row
        }

    def typable(self, text: str) -> str:
        lines = (" ".join(line.split()) for line in text.translate(_PLAIN).splitlines())
        kept = (
            "".join(character for character in line if character.lower() in self._layer_of) for line in lines
        )
        return "\n".join(" ".join(line.split()) for line in kept if line.strip())

    def steps(self, text: str) -> int:
        total = done = 0
        slots: list[str] = []
        layer: str = Command.LETTERS
        start, spaced = -1, False
        while done < len(text):
            before = text[:done] + " " * spaced
            word_start = len(before) - len(word_before(before, self._language))
            if self._predictor:
                ranked = self._predictor.suggest(before, CHIP_COUNT.default)
                slots = keep_slots(slots if word_start == start else [], ranked, CHIP_COUNT.default)
            start, chips = word_start, [word for word in slots if word]
            outcomes = {word: self._take(word, before, text) for word in chips}
            word = max(outcomes, key=outcomes.__getitem__, default="")
            if word and outcomes[word][0] > done:
                total += steps_to(word, [chips])
                done, spaced = outcomes[word]
            else:
                cost, layer = self._type(text[done], before, [chips] if chips else [], layer)
                total, done, spaced = total + cost, done + 1, False
        return total

    def _take(self, word: str, before: str, text: str) -> tuple[int, bool]:
        """How much of the text a chip completes, 0 if it is wrong, and whether it leaves a spare space."""
        edit = accept(Caret(before[-_CONTEXT:]), word, self._language)
        written = before[: len(before) - edit.remove_before] + edit.insert
        if text.startswith(written):
            return len(written), False
        following = text[len(written) - 1 : len(written)]
        gives_way = not following.strip() or joins_word_before(
            following, written[-_CONTEXT:-1], self._language
        )
        if edit.automatic_space and gives_way and text.startswith(written[:-1]):
            return len(written) - 1, True
        return 0, False

    def _type(self, character: str, before: str, chips: list[list[str]], layer: str) -> tuple[int, str]:
        """The steps for one character with any change of layer or case, and the layer left showing."""
        key = Command.ENTER if character == "\n" else character.lower()
        layers = dict(self._layers)
        if self._predictor and self._order == "likelihood":
            layers[Command.LETTERS] = likeliest_first(
                layers[Command.LETTERS], key_chances(self._predictor, Caret(before), *chips)
            )
        rows = {name: [*chips, *keys] for name, keys in layers.items()}
        steps = 0
        while not any(key in row for row in rows[layer][len(chips) :]):
            wanted = self._layer_of[key]
            following = Command.SYMBOLS if wanted == Command.ACCENTS and layer == Command.LETTERS else wanted
            steps, layer = steps + steps_to(following, rows[layer]), following
        if character.isalpha() and character.isupper() != starts_sentence(before, self._language):
            steps += steps_to(Command.SHIFT, rows[layer])
        # A chip such as “a” is not the letter.
        steps += steps_to(key, [*([""] * len(row) for row in chips), *rows[layer][len(chips) :]])
        return steps, layer if key.isdigit() or key == Command.ENTER else Command.LETTERS


def rows(inputs: Inputs) -> Iterator[Row]:
    for order, target in _ORDERS.items():
        found = measure_all(_count, inputs.typed(3_000), order)
        ours, theirs = found["helped"], found["bare"]
        yield Row("Scan steps a character", "window", f"{order} order", ours, "No prediction", theirs, target)


def _count(path: Path, order: str) -> dict[str, Result]:
    predictor = Predictor(personal=False)
    users = {
        "helped": SwitchUser(predictor.language, order, predictor),
        # With nothing to move the letters, the best that they can be is commonest first.
        "bare": SwitchUser(predictor.language, "frequency" if order == "likelihood" else order, None),
    }
    text = users["bare"].typable(path.read_text(encoding="utf-8"))
    return {name: Result(user.steps(text) / len(text), "", megabytes=0) for name, user in users.items()}
