"""The menu of corrections for one mistake."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QFont, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from editor.assist.spelling.passages import Mistake
from editor.widgets.menus import add, literal
from predictor.proofreading.confusions import example_for
from predictor.proofreading.marks import MarkKind
from predictor.translation import tr

# Any larger, and the examples would not fit across a small screen.
_MOST_POINTS = 20


class CorrectionMenu(QMenu):
    """A word that is commonly confused has its example beside it."""

    corrected = Signal(str)
    left = Signal()
    approved = Signal()
    pointed_at = Signal(str)
    """With what to say for the choice that is now highlighted."""

    def __init__(self, parent: QWidget, mistake: Mistake, language: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(tr("Corrections for {word}", word=mistake.text))
        self._language = language
        self._skip: QAction | None = None
        self._highlighted: QAction | None = None
        for number, word in enumerate(mistake.suggestions, start=1):
            self._add_choice(f"&{number}  {literal(word)}", word, partial(self.corrected.emit, word))
        if not mistake.suggestions:
            self.addAction(tr("No corrections")).setEnabled(False)
        self.addSeparator()
        self._add_choice(
            tr("&Leave It as “{word}”", word=literal(mistake.text)), mistake.text, self.left.emit
        )
        if mistake.kind in (MarkKind.MISSPELLING, MarkKind.UNKNOWN) and " " not in mistake.text:
            add(self, tr("A&dd “{word}” to My Words", word=literal(mistake.text)), self.approved.emit)
        self.hovered.connect(self._say)

    def offer_skip(self, skip: Callable[[], object]) -> None:
        self._skip = add(self, tr("&Skip to Another Word") + "\tF7", skip)

    def match_font(self, font: QFont) -> None:
        """Spellings are told apart letter by letter, so they need the type that the writer reads best."""
        self.ensurePolished()
        points = max(self.font().pointSizeF(), min(font.pointSizeF(), _MOST_POINTS))
        self.setFont(font)
        self.setStyleSheet(f"QMenu {{ font-size: {points}pt; }}")  # The application's sheet outranks a font.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F7 and self._skip and not event.isAutoRepeat():
            self.close()
            self._skip.trigger()
        else:
            super().keyPressEvent(event)

    def _add_choice(self, label: str, word: str, run: Callable[[], object]) -> None:
        example = example_for(word, self._language)
        action = add(self, f"{label}\t{literal(example)}" if example else label, run)
        action.setData(f"{word}. {example}" if example else word)

    def _say(self, action: QAction) -> None:
        if action is not self._highlighted and action.data():
            self.pointed_at.emit(action.data())
        self._highlighted = action
