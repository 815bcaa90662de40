"""Another program's text field, as the assistant sees it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from rapidfuzz.distance import Prefix

from editor.anywhere.adapter import Key
from editor.anywhere.snapshot import BEFORE, Snapshot
from editor.anywhere.steps import Step, difference, edited, editing, moved, moving, same_text, typeable
from editor.assist.text.positions import units
from editor.assist.text.target import Span, TextTarget
from predictor.editing.edits import Edit
from predictor.editing.spacing import CLAUSE_MARKS, type_character

_MOST_TYPED_AT_ONCE = 3
"""Keys are never watched. More new characters than this between two looks count as pasted."""
_ANCHOR = 100
_LONGEST = 10 * BEFORE


class FieldTarget(TextTarget):
    """It holds the text that has been seen so far. An edit shows in it at once, and is typed afterwards."""

    steps_planned = Signal(object, object)
    """The field as it should now be, and the `Step`s to carry out in it."""
    mending_planned = Signal(object, object)
    """The same, for steps that the writer has not asked for."""
    key_sent = Signal(object)
    """A `Key` or a text from the on-screen keyboard."""

    def __init__(self, field: Snapshot) -> None:
        super().__init__()
        self.field = field
        self.learns = False
        self.may_mend: Callable[[], bool] = lambda: True

    @property
    def secret(self) -> bool:
        return self.field.obstacle is not None

    @property
    def size(self) -> int:
        return self.position + units(self.field.after)

    @property
    def position(self) -> int:
        return units(self.field.before)

    @property
    def has_selection(self) -> bool:
        return self.field.has_selection

    @property
    def selection(self) -> Span:
        """Where a selection lies is not known, so all of the text stands for it."""
        return (0, self.size) if self.has_selection else (self.position, self.position)

    def read(self, start: int, end: int) -> str:
        encoded = (self.field.before + self.field.after).encode("utf-16-le", "surrogatepass")
        return encoded[2 * max(0, start) : 2 * max(0, end)].decode("utf-16-le", "ignore")

    def rect_at(self, position: int) -> QRect:
        return self.field.caret or QRect()

    def apply(self, edit: Edit) -> None:
        self.steps_planned.emit(*self._make(edit))
        self.text_changed.emit()
        self.wrote.emit()

    def replace(self, start: int, end: int, text: str) -> None:
        origin, old = self.field, self.read(start, end)
        there = moved(origin, len(self.read(0, end)))
        corrected = edited(there, Edit(text, len(old)))
        caret = len(origin.before)
        if self.position > start:
            caret = max(len(corrected.before), caret + len(text) - len(old))
        steps: list[Step] = [*moving(origin, len(there.before)), *editing(there, corrected)]
        self.steps_planned.emit(origin, [*steps, *moving(corrected, caret)])
        self._change(moved(corrected, caret))

    def restore(self, start: Snapshot, goal: Snapshot) -> None:
        """Takes an edit back. `start` is the field as it is, and `goal` as it was."""
        self.steps_planned.emit(start, list(editing(start, goal)))
        self._change(edited(self.field, difference(start, goal)))

    def send_key(self, event: QKeyEvent) -> None:
        if (self.key_filter and self.key_filter(event)) or event.type() != QEvent.Type.KeyPress:
            return
        text = event.text()
        if not text or not text.isprintable():
            self.key_sent.emit(Key(Qt.Key(event.key()), event.modifiers()))
        elif not self.secret and (edit := type_character(self.caret(), text, self.language)):
            self.apply(edit)
        else:
            self.key_sent.emit(text)

    def follow(self, now: Snapshot) -> None:
        """Takes in a new snapshot of the same field."""
        old, now = self.field, self._with_head(now)
        if (now.before, now.after, now.has_selection) == (old.before, old.after, old.has_selection) or (
            same_text(now, old) and len(now.before) == len(old.before)
        ):
            self.field = now
            return
        edit = difference(old, replace(now, after=old.after))
        is_at_caret = same_text(replace(now, before=""), replace(old, before=""))
        if old.before and not (now.before + now.after).strip() and " " in old.before.strip():
            self.kept.emit(0, self.size, True)  # A field that empties has most likely been sent.
        if is_at_caret and len(edit.insert) <= _MOST_TYPED_AT_ONCE:
            self._follow_typing(now, edit)
            self.text_changed.emit()
            self.wrote.emit()
        else:
            self._change(now)

    def _follow_typing(self, now: Snapshot, typed: Edit) -> None:
        """A real key has reached the field before it is seen, so a chip's space or mark gives way after."""
        caret = self.caret()
        self._write(now, typed, is_typed=typed.remove_before <= _MOST_TYPED_AT_ONCE)
        self.run.space_end = None
        # Here the habit is to rub out a chip's space, and then to type the mark.
        self.run.has_mark = caret.automatic_mark and caret.since_space == 0 and typed == Edit(remove_before=1)
        # Other keys are left alone, since the next letter would come before they were mended.
        is_mark = typed.insert in CLAUSE_MARKS and not typed.remove_before
        mending = type_character(caret, typed.insert, self.language) if is_mark else None
        if mending and mending.changes_text and self.may_mend():
            self.mending_planned.emit(*self._make(replace(mending, remove_before=mending.remove_before + 1)))

    def _make(self, edit: Edit) -> tuple[Snapshot, list[Step]]:
        edit = replace(edit, insert=typeable(edit.insert, multiline=self.field.multiline))
        start, goal = self.field, edited(self.field, edit)
        self._write(goal, edit, is_typed=True)
        self.run.note(edit, self.position)
        return start, list(editing(start, goal))

    def _with_head(self, now: Snapshot) -> Snapshot:
        """A snapshot of a long text lacks its start. Putting back what was seen keeps positions still."""
        if len(now.before) < BEFORE / 2:
            return now
        seen = self.field.before + self.field.after
        text = now.before[1:]  # The first character may be half of a pair.
        starts = _occurrences(text[:_ANCHOR], seen)
        start = max(starts, key=lambda start: Prefix.similarity(seen[start:], text), default=0)
        if 0 < start < _LONGEST:
            return replace(now, before=seen[:start] + text)
        self.kept.emit(0, self.size, False)
        self.typed.clear()
        return now

    def _write(self, now: Snapshot, edit: Edit, *, is_typed: bool) -> None:
        start = units(now.before) - units(edit.insert)
        removed = self.position - start + units(self.field.after[: edit.remove_after])
        note = self.typed.note_writing if is_typed and self.learns else self.typed.note_change
        self.field = now
        note(start, removed, units(edit.insert + edit.trail))
        self.run.extend(start)

    def _change(self, now: Snapshot) -> None:
        old_text, new_text = self.field.before + self.field.after, now.before + now.after
        head = Prefix.similarity(old_text, new_text)
        edit = difference(moved(self.field, head), moved(now, head))
        self.field = now
        self.typed.note_change(
            units(new_text[:head]), units(old_text[head : head + edit.remove_after]), units(edit.trail)
        )
        self.run.end()
        if old_text != new_text:
            self.text_changed.emit()
        self.moved.emit()


def _occurrences(part: str, text: str) -> Iterator[int]:
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start
