"""Follows what was typed on a page through Undo, Redo, and a cut that is pasted back."""

from editor.assist.text.positions import units
from editor.assist.text.spans import within
from editor.assist.text.typed import TypedSpans, TypedText
from editor.files.contents import Kind
from editor.page.typing_area import TypingArea

_MOST_STEPS = 1000


class PageTypedText(TypedText):
    def __init__(self, page: TypingArea) -> None:
        super().__init__(page.lines.between)
        self._page = page
        self._cut = ("", TypedSpans())
        self._by_step: dict[int, TypedSpans] = page.undo_steps.new_notes()
        self._step, self._edits = 0, page.lines.edits
        page.replaced.connect(self.note_writing)
        page.lines.loaded.connect(self.clear)
        page.document().contentsChange.connect(self.note_change)

    def note_change(self, position: int, removed: int, added: int) -> None:
        page = self._page
        edits, self._edits = self._edits, page.lines.edits
        if page.writing:
            return
        step = page.undo_steps.current
        if step != self._step and step in self._by_step:  # Undo or Redo.
            self._marks, self._step = self._by_step[step], step
            return
        if edits == self._edits and page.formatting.kind is not Kind.PLAIN:  # Only its look has changed.
            self._note_step()
            return
        inserted = TypedSpans()
        cut_text, cut_marks = self._cut
        copied_at, copied_text = page.copied
        if added and added == units(cut_text) and page.lines.between(position, position + added) == cut_text:
            inserted, self._cut = cut_marks, ("", TypedSpans())
        elif removed and position == copied_at and removed == units(copied_text):
            cut_marks = TypedSpans(*(within(spans, position, position + removed) for spans in self._marks))
            self._cut = (copied_text, cut_marks)
        self._splice(position, removed, added, inserted)

    def _splice(self, position: int, removed: int, added: int, inserted: TypedSpans) -> None:
        super()._splice(position, removed, added, inserted)
        self._note_step()

    def _settle(self, marks: TypedSpans) -> None:
        """Nothing that Undo or a paste brings back from before now is learnt, as it may have been already."""
        super()._settle(marks)
        self._cut = ("", TypedSpans())
        self._by_step.clear()
        self._note_step()

    def _note_step(self) -> None:
        self._step = self._page.undo_steps.current
        self._by_step[self._step] = self._marks
        if len(self._by_step) > _MOST_STEPS:
            del self._by_step[next(iter(self._by_step))]
