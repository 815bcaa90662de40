"""Types texts through the real window, and counts every physical press, Shift and Ctrl included.

    python -m benchmarks.window.presses FILE... [--words N]

The typist has a US keyboard and the default settings, takes every chip that is exactly right, leaves out
Shift wherever the capital comes by itself or on a chip, and presses Backspace for what comes unwanted.
Shift is held over a run of keys that need it.
Empty lines part a file's documents, and nothing is learnt.
"""

import argparse
import os
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from benchmarks.window import stage
from predictor.editing.literals import is_literal
from predictor.editing.spacing import CLAUSE_MARKS, type_character
from predictor.proofreading.typing_capitals import ModelCapitals
from predictor.text.words import COMPOUND, WORD, word_after, word_before

if TYPE_CHECKING:
    from editor.window.main import MainWindow

_SHIFTED_MARKS = frozenset('~!@#$%^&*()_+{}|:"<>?')
_CHUNK = re.compile(r"\S*")
Modifier = Qt.KeyboardModifier


class Typist:
    """`tally` has the `characters` written, the `keys` pressed, and the `modifiers` pressed beside them."""

    def __init__(self, window: MainWindow, *, foresees: bool = True) -> None:
        self._target, self._suggestions = window.host.target, window.suggestions
        self._settings, predictor = window.host.settings, window.host.loader.predictor
        assert predictor
        self._predictor, self._foresees = predictor, foresees
        self._capitals = ModelCapitals(predictor.model)
        self._holds_shift = False
        self.tally: Counter[str] = Counter()

    def type(self, goal: str) -> None:
        """Replaces the page's text with `goal`."""
        self._clear()
        tried: Counter[int] = Counter()
        small = -1  # Where the word starts whose capital is still to come.
        while (text := self._target.text_between(0, self._target.size)) != goal:
            at = len(text)
            start = at - len(word_before(text, self._target.language))
            tried[at] += 1
            if tried[at] > 20:
                raise SystemExit(f"The window would not write character {at} of a document.")
            awaits_capital = start == small and start < at < len(goal)
            if goal.startswith(text) or (awaits_capital and _but_for_case(text, goal, start)):
                is_first_try = tried[at] == 1
                if not (tried[at] <= 2 and self._take_chip(goal, start)):
                    comes = (
                        is_first_try
                        and at == start
                        and (self._capital_comes(goal, at) or self._chip_comes(goal, at))
                    )
                    small = at if comes else small
                    self._type_character(goal[at].lower() if start == small and is_first_try else goal[at])
            elif tried[at] <= 3 and self._space_gives_way(text, goal):
                self._type_character(goal[at - 1])
            else:
                small = -1
                self._press(Qt.Key.Key_Backspace)
        self.tally["characters"] += len(goal)

    def _clear(self) -> None:
        for key, modifiers in ((Qt.Key.Key_A, Modifier.ControlModifier), (Qt.Key.Key_Delete, Modifier(0))):
            self._target.send_key(QKeyEvent(QEvent.Type.KeyPress, key, modifiers))
        self._suggestions.refresh()

    def _space_gives_way(self, text: str, goal: str) -> bool:
        if len(text) > len(goal) or not goal.startswith(text[:-1]):
            return False
        edit = type_character(self._target.caret(), goal[len(text) - 1], self._target.language)
        return edit is not None and edit.remove_before == 1

    def _take_chip(self, goal: str, start: int) -> bool:
        from editor.assist.suggestions.keys import key_name
        from editor.assist.suggestions.options import CHIP_KEYS

        if goal[start - 1 : start] in CLAUSE_MARKS:  # A chip would put a space there.
            return False
        self._suggestions.settle()
        slots = self._suggestions.slots
        if right := _right_chips(slots, goal, start):
            name = key_name(slots.index(max(right, key=len)), self._settings[CHIP_KEYS])
            combination = QKeySequence(name)[0]  # type: ignore[index]
            self._press(combination.key(), combination.keyboardModifiers())
        return bool(right)

    def _capital_comes(self, goal: str, at: int) -> bool:
        word, chunk = COMPOUND.match(goal, at) or WORD.match(goal, at), _CHUNK.match(goal, at)
        if (
            not (word and chunk and goal[at].isupper())
            or is_literal(chunk[0])
            or goal[at - 1 : at] in ("-", "/")
        ):
            return False
        if word[0][1:2].isupper():
            return False
        before = goal[:at]
        return self._capitals.starts_sentence(before) or (
            self._capitals.written_form(word[0].lower(), before) == word[0]
        )

    def _chip_comes(self, goal: str, at: int) -> bool:
        """Whether a word with a capital gets its chip from small letters, at no more cost than with Shift."""
        word = WORD.match(goal, at)
        if not (self._foresees and word and goal[at].isupper()):
            return False

        def keys_for(letters: str) -> int | None:
            ends = range(1, len(letters) + 1)
            offers = ((end, self._predictor.suggest(goal[:at] + letters[:end])) for end in ends)
            return next((end for end, chips in offers if _right_chips(chips, goal, at)), None)

        small = keys_for(word[0].lower())
        return small is not None and small <= (keys_for(word[0]) or len(word[0])) + 1

    def _type_character(self, character: str) -> None:
        is_shifted = character.isupper() or character in _SHIFTED_MARKS
        key = Qt.Key.Key_Return if character == "\n" else Qt.Key.Key_unknown
        self._press(key, Modifier.ShiftModifier if is_shifted else Modifier.NoModifier, character)

    def _press(self, key: Qt.Key, modifiers: Modifier = Modifier.NoModifier, text: str = "") -> None:
        is_shifted = bool(modifiers & Modifier.ShiftModifier)
        self.tally["keys"] += 1
        self.tally["modifiers"] += modifiers.value.bit_count() - (is_shifted and self._holds_shift)
        self._holds_shift = is_shifted
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            self._target.send_key(QKeyEvent(kind, key, modifiers, text))
        QApplication.processEvents()


def _right_chips(chips: list[str], goal: str, start: int) -> list[str]:
    matching = (chip for chip in chips if chip and goal.startswith(chip, start))
    return [chip for chip in matching if not word_after(goal[start + len(chip) :])]


def _but_for_case(text: str, goal: str, start: int) -> bool:
    return goal.startswith(text[:start]) and goal[start : len(text)].lower() == text[start:].lower()


def _line(name: str, tally: Counter[str]) -> str:
    presses = tally["keys"] + tally["modifiers"]
    savings, share = 1 - presses / tally["characters"], tally["modifiers"] / presses
    return f"{name:16}{tally['characters']:>11}{presses:>9}{savings:>9.1%}{share:>11.1%}"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="English prose, in UTF-8")
    parser.add_argument("--words", type=int, default=4000, help="stop each file after about this many")
    parser.add_argument("--shift-for-names", action="store_true", help="never count on a chip for a capital")
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["FOREWORD_HOME"] = home
        window, total = stage.editor(), Counter[str]()
        print(f"{'Text':16}{'Characters':>11}{'Presses':>9}{'Savings':>9}{'Modifiers':>11}")
        for path in options.files:
            typist, words = Typist(window, foresees=not options.shift_for_names), 0
            for document in path.read_text(encoding="utf-8").strip().expandtabs(1).split("\n\n"):
                typist.type(document)
                if (words := words + len(WORD.findall(document))) >= options.words:
                    break
            total += typist.tally
            print(_line(path.name, typist.tally), flush=True)
        print(_line("All", total))
        window.workers.close()


if __name__ == "__main__":
    main()
