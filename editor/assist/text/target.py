"""The assistant's view of any place where one writes."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from editor.assist.text.positions import units
from editor.assist.text.typed import TypedText
from editor.assist.text.typing_run import TypingRun
from predictor.editing.edits import Caret, Edit
from predictor.text.language import Language

Span = tuple[int, int]


class TextTarget(QObject):
    """A text field. This base stands for none at all: it is empty, secret, and takes no edits.

    A subclass overrides the first group of members. As the text changes, it tells `run` and `typed`,
    and then emits the signals. Positions count UTF-16 units.
    """

    wrote = Signal()
    """A key, an input method or `apply` has just finished its edit."""
    keyed = Signal(str)
    """A key or an input method has written this. It comes before `wrote`, and only if `amend` works."""
    spliced = Signal(int, int, int)
    """The position of any edit, and how much it removed and added. The text may not be readable yet."""
    moved = Signal()
    """The caret or the text changed in some other way, which ends the run."""
    text_changed = Signal()
    """By any means. It comes before `wrote`."""
    scrolled = Signal()
    """Other text may be in view."""
    kept = Signal(int, int, bool)
    """The text between two positions may be learnt, and whether the word at the caret is finished."""
    menu_requested = Signal(int, QPoint)
    """For a position in the text, at a point on the screen."""

    language = Language("und", "Undetermined")
    """That of the model that last made suggestions here."""
    shows_ghost = False
    """Whether it draws ghost text. Where it does not, Tab is left alone."""

    def __init__(self, widget: QWidget | None = None) -> None:
        super().__init__(widget)
        self.widget = widget
        """The field, if it is in this program."""
        self.run = TypingRun()
        self.typed = TypedText(self.text_between)
        self.key_filter: Callable[[QKeyEvent], bool] | None = None
        """Is shown each key before the field is, and says whether it has used it."""
        if widget:
            widget.installEventFilter(self)

    # What every target provides.

    @property
    def secret(self) -> bool:
        """Whether it may hold a password. Its text is then never read."""
        return True

    @property
    def size(self) -> int:
        return 0

    @property
    def position(self) -> int:
        """Where the caret is."""
        return 0

    def read(self, start: int, end: int) -> str:
        """For `text_between` alone. `end` may lie past the end of the text."""
        return ""

    def rect_at(self, position: int) -> QRect:
        """Where on the screen a caret at that position is drawn."""
        return QRect()

    def apply(self, edit: Edit) -> None:
        """Makes an edit at the caret, as part of the run."""

    def replace(self, start: int, end: int, text: str) -> None:
        """Corrects a word anywhere. The caret stays where it is in the text."""

    def send_key(self, event: QKeyEvent) -> None:
        """Handles a press or a release as if a keyboard had sent it."""

    # What a target provides if it can.

    @property
    def selection(self) -> Span:
        return self.position, self.position

    @property
    def composing(self) -> bool:
        """Whether an input method or a dead key is in the middle of a character."""
        return False

    @property
    def busy(self) -> bool:
        """Whether a long edit is under way."""
        return False

    @property
    def name(self) -> str:
        """By which the word store tells one text from another, such as a file's path."""
        return ""

    @property
    def model(self) -> str:
        """Its own model, by name or folder. Empty for the default."""
        return ""

    def amend(self, start: int, end: int, text: str) -> None:
        """Changes text before the caret, as an undo step of its own. The run goes on.

        In answer to `keyed` it is part of that key, and emits no `wrote` of its own.
        """

    def visible_span(self) -> Span:
        """The text whose spelling is checked."""
        return 0, 0

    def reveal(self, position: int) -> None:
        """Scrolls a position into view."""

    def show_ghost(self, rest: str, whole: str = "", *, ends_line: bool = True) -> None:
        """Draws the `rest` of a suggestion at the caret, or the `whole` of it nearby."""

    def underline(self, spans: list[Span], doubtful: Collection[Span] = ()) -> None:
        """Marks these words, and no others, as mistakes. Those that are also `doubtful` may be right."""

    def mark_spoken(self, span: Span | None) -> None:
        """Marks the word that is being read aloud."""

    def mark_corrected(self, span: Span | None) -> None:
        """Marks the word for which corrections are on offer."""

    # What follows from those.

    @property
    def has_selection(self) -> bool:
        start, end = self.selection
        return start < end

    def text_between(self, start: int, end: int) -> str:
        return "" if self.secret else self.read(start, end)

    def aligned(self, position: int) -> int:
        """The position, moved off the middle of a character of two units."""
        return units(self.text_between(0, position))

    def caret(self) -> Caret:
        return self.run.caret(self.text_between, self.position)

    def has_focus(self) -> bool:
        return self.widget is None or self.widget.hasFocus()

    def take_focus(self) -> None:
        if self.widget:
            self.widget.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and self.key_filter is not None and self.key_filter(event)
