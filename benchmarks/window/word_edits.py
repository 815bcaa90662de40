"""Seeded random edits to a Word document, made with the keys and commands that a writer has."""

import random
from collections.abc import Sequence

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from editor.files.formatted import Paragraph, Run, merged
from editor.window.main import MainWindow
from predictor.editing.edits import Edit

_KEYS = ("Return", "Return", "Shift+Return", "Backspace", "Backspace", "Delete", "Ctrl+Backspace", "Tab")


def edit_at_random(window: MainWindow, chance: random.Random) -> None:
    page, actions = window.page, [action for group in window.formatting.groups for action in group]
    start = chance.randint(0, page.lines.size)
    if chance.random() < 0.3:  # The edges of paragraphs are where most can go wrong.
        start = max(0, page.document().findBlock(start).position() - chance.randint(0, 1))
    reach = chance.choice((0, 0, 0, 0, 3, -8, 30))
    page.setTextCursor(page.lines.cursor(start, max(0, min(start + reach, page.lines.size))))

    def press() -> None:
        QTest.keySequence(page, QKeySequence(chance.choice(_KEYS)))

    def write() -> None:
        QTest.keyClicks(page, chance.choice(("word", " two words ", "a<b&c", ". ")))

    def take_chip() -> None:
        page.move_caret(start)
        page.write(Edit("café "))

    def choose() -> None:
        chance.choice(actions).trigger()

    steps = (
        press,
        press,
        write,
        write,
        take_chip,
        choose,
        choose,
        page.cut,
        page.copy,
        page.paste,
        page.undo,
        page.redo,
    )
    chance.choice(steps)()
    if chance.random() < 0.4:
        write()


def appearance(paragraphs: Sequence[Paragraph], labels: Sequence[str]) -> list[object]:
    """All that the page shows, without the numbers that tie it to one file."""
    return [
        (
            merged(Run(text, style.portable()) for text, style in runs if style.embedded < 0),
            sum(len(text) for text, style in runs if style.embedded >= 0),
            (shape.heading, shape.level, label, shape.cell[1:3]),
        )
        for (runs, shape), label in zip(paragraphs, labels, strict=True)
    ]
