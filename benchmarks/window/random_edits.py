"""A long random run of editing through the real window, checked at each step against plain strings."""

import gc
import os
import re
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import psutil
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.harness import Inputs, Result, Row, Target, measure
from benchmarks.window import stage
from benchmarks.window.clock import wait, wait_until
from benchmarks.window.draft import Draft
from editor.appearance.options import THEME, THEME_NAMES, ZOOM
from editor.assist.languages import FOLLOW
from editor.assist.spelling.passages import Mistake
from editor.assist.suggestions.options import AUTOMATIC
from editor.documents.document import Document
from editor.files.word.file import read_word
from editor.page.formatting.paragraphs import blocks
from editor.page.formatting.word import WordFormatting
from editor.recovery.journal import Journal

if TYPE_CHECKING:
    from editor.window.main import MainWindow

ONLY_WHEN_NAMED = True
_STEPS, _ROUNDS = 5_000, 12
_WORDS = ("the", "I", "tom", "we", "Dear", "wiht", "don’", "l'", "café", "2.75", "שלום", "سلام", "ёж", "日本")
_ODD = ("🐢", "👍🏽", "👩‍🔬", "e\u0301", "\u0308", "𝔞", "ß", "İ", "\u00a0", "'s ")
_SENTENCES = (
    "\nso i went to london on monday and i recieved the the letter",
    "\nich habe das nicht mit der post bekommen",
    "\nje ne sais pas si vous avez le temps",
    "\nsam@example.com or list.txt",
)
_CHIPS = ("you.", "Madam,", "vous ?", "etc.", "Thanks, I")
_MARKS = '    \n.,!?-/)"'
_MOVES = ("Left", "Right", "Up", "Down", "Home", "End", "Ctrl+Left", "Ctrl+Right", "Ctrl+Home", "Ctrl+End")
_MODELS = ("en", "de", "fr", "fi", "ru")
_LIST_LABEL = r"(?: *(?:[•◦▪]|\w+\.) )?"
"""What a copy of a Word document's text may have before a line."""
_MOST_TABS, _LONGEST, _NEAR = 4, 60_000, 100
Key = QKeySequence.StandardKey


def rows(inputs: Inputs) -> Iterator[Row]:
    growth = measure(_run, _STEPS, _ROUNDS)
    size = f"{_STEPS * _ROUNDS:,} steps"
    yield Row("Random edits: memory growth", "window", size, growth, target=Target(10))


def _run(steps: int, rounds: int) -> Result:
    """The first half fills the caches. Growth is between the lowest points of the last two quarters."""
    editing, sizes = RandomEditing(stage.editor(), Path(os.environ["FOREWORD_HOME"]), seed=1), []
    for _ in range(rounds):
        try:
            editing.run(steps)
        except AssertionError:
            raise SystemExit(traceback.format_exc()) from None  # The editor's own report has no message.
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    half, last = rounds // 2, rounds * 3 // 4
    note = f"no wrong text; MB after each round: {', '.join(f'{size:.0f}' for size in sizes)}"
    return Result(min(sizes[last:]) - min(sizes[half:last]), "MB", note=note)


def _where_different(first: str, second: str) -> list[str]:
    place = next(at for at in count() if first[at : at + 1] != second[at : at + 1])
    return [ascii(text[max(0, place - 30) : place + 30]) for text in (first, second)]


def _text_of(path: Path) -> str:
    if path.suffix == ".txt":
        return path.read_text(encoding="utf-8")
    return "\n".join(paragraph.text for paragraph in read_word(path.read_bytes())[0])


class RandomEditing:
    def __init__(self, window: MainWindow, folder: Path, seed: int) -> None:
        self._window, self._folder, self._chance = window, folder, Random(seed)
        self._amends = True
        self._switch_amending()
        self._drafts = {window.tabs.current: Draft()}
        self._done: list[str] = []
        self._weights: dict[Callable[[], None], float] = {
            self._type_word: 25, self._type_mark: 20, self._compose: 2, self._take_chip: 18, self._tab: 4,
            self._backspace: 6, self._move: 8, self._click: 2, self._paste: 3, self._cut: 1.5,
            self._undo: 6, self._redo: 3, self._replace_all: 0.7, self._save: 1, self._recover: 1,
            self._change_tab: 1.5, self._change_model: 0.3, self._change_look: 0.3, self._pause: 0.3,
            self._type_sentence: 1, self._take_with_mark: 3, self._switch_amending: 1, self._format: 3,
            self._correct: 1, self._switch_following: 0.3,
        }  # fmt: skip

    def run(self, steps: int) -> None:
        """Raises at the first difference. Ends with one empty tab."""
        for action in self._chance.choices(list(self._weights), list(self._weights.values()), k=steps):
            self._done = [*self._done[-10:], action.__name__]
            action()
            self._check()
            wait(0)
        for document in self._window.tabs.documents:
            self._close(document)
        wait_until(partial(stage.is_idle, self._window))
        faults = [text for text in self._window.notices.texts() if "went wrong" in text]
        assert not faults, faults

    @property
    def _draft(self) -> Draft:
        return self._drafts.setdefault(self._window.tabs.current, Draft())

    def _steps(self) -> int:
        return self._window.page.document().availableUndoSteps()

    def _index(self, position: int) -> int:
        """Fails if the position is inside a character."""
        return len(self._draft.text.encode("utf-16-le")[: 2 * position].decode("utf-16-le"))

    def _selection(self) -> tuple[int, int]:
        start, end = map(self._index, self._window.page.selection())
        return start, end

    def _check(self) -> None:
        page, draft = self._window.page, self._draft
        shown = page.document().toRawText().replace("\u2029", "\n")
        assert shown == draft.text, (self._done, *_where_different(draft.text, shown))
        assert page.lines.text() == shown, self._done
        assert self._selection() == (draft.start, draft.end), self._done
        if isinstance(formatting := page.formatting, WordFormatting):
            kept = formatting.paragraphs
            read = map(kept.formats.paragraph, blocks(page.document(), 0, page.lines.size))
            assert kept.all == list(read), self._done
        caret = page.caret()
        assert (caret.run, caret.since_space) == (draft.run, draft.since_space), self._done
        self._note_history(self._steps())

    def _note_history(self, steps: int) -> None:
        page, draft = self._window.page, self._draft
        if not page.document().isRedoAvailable():  # What was undone has made way for a new edit.
            for passed in range(draft.steps + 1, steps):
                draft.history.pop(passed, None)
        draft.history[steps], draft.steps = draft.text, steps

    def _follow_caret(self, *, always: bool = False) -> None:
        if always or self._selection() != (self._draft.start, self._draft.end):
            self._draft.select(*self._selection())

    def _press(self, key: Key | str) -> None:
        stage.press(self._window.page, key)

    def _type(self, text: str) -> None:
        page = self._window.page
        for character in text:
            self._shorten_selection()
            if not (character == "\n" and self._in_list(QTextCursor.atBlockEnd)):
                self._draft.type(character, page.language)
            key = Qt.Key.Key_Return if character == "\n" else Qt.Key.Key_unknown
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
            self._send_key(event)
            self._check()

    def _send_key(self, event: QEvent) -> None:
        """An automatic change is an undo step of its own, after the key's."""
        page, draft, steps = self._window.page, self._draft, []
        link = page.replaced.connect(lambda: steps.append(self._steps()))
        QApplication.sendEvent(page, event)
        QObject.disconnect(link)
        if self._amends and len(steps) > 1:
            self._note_history(steps[0])
            draft.amend(page.lines.text(), page.caret())

    def _in_list(self, is_also: Callable[[QTextCursor], bool] = QTextCursor.atBlockStart) -> bool:
        """Whether the caret starts an item, where some keys change the list and not the text."""
        cursor = self._window.page.textCursor()
        return cursor.atBlockStart() and not cursor.hasSelection() and is_also(cursor) and self._is_item()

    def _is_item(self) -> bool:
        """Whether the caret's own paragraph is in a list, wherever a selection began."""
        page = self._window.page
        if not isinstance(formatting := page.formatting, WordFormatting):
            return False
        return bool(formatting.paragraphs.all[page.textCursor().blockNumber()].shape.marker)

    def _shorten_selection(self) -> None:
        """Typing over a very long selection is two undo steps, and the text between them must be known."""
        if self._draft.text.count("\n", self._draft.start, self._draft.end) > 500:
            self._cut()
            self._check()

    def _words(self, number: int, marks: str = _MARKS) -> str:
        choose = self._chance.choice
        return "".join(choose(_WORDS + _ODD) + choose(marks) for _ in range(number))

    def _type_word(self) -> None:
        self._type(self._chance.choice(_WORDS + _WORDS + _ODD))

    def _type_mark(self) -> None:
        self._type(self._chance.choice(_MARKS))

    def _type_sentence(self) -> None:
        for word in self._chance.choice(_SENTENCES).split(" "):
            self._type(word + " ")
            wait(0)  # So that the paragraph's language is followed.

    def _take_with_mark(self) -> None:
        if self._draft.start == self._draft.end:
            self._pause(0)
            self._draft.take(chip := self._chance.choice(_CHIPS), self._window.page.language)
            self._one_undo_step(partial(self._window.suggestions.take, chip))

    def _switch_amending(self) -> None:
        self._amends = not self._amends
        for setting in AUTOMATIC.values():
            self._window.settings[setting] = self._amends

    def _switch_following(self) -> None:
        self._window.settings[FOLLOW] = not self._window.settings[FOLLOW]

    def _format(self) -> None:
        """It changes no letter. An untitled text becomes a Word document, and a plain file refuses."""
        self._chance.choice(
            [action for group in self._window.formatting.groups for action in group]
        ).trigger()
        self._follow_caret(always=not self._window.page.run.active)

    def _correct(self) -> None:
        """Takes the first correction for a mistake near the caret, which must be where it is said to be."""
        self._pause(0)
        window, draft, found = self._window, self._draft, list[list[Mistake]]()
        target, underlines = window.host.target, window.assistant.spelling.underlines
        underlines.find(max(0, target.position - _NEAR), target.position, found.append)
        wait_until(lambda: bool(found) or stage.is_idle(window))
        for mistake in [each for each in chain(*found) if each.suggestions][-1:]:
            start, end = map(self._index, (mistake.start, mistake.end))
            assert draft.text[start:end] == mistake.text, (
                self._done,
                ascii(mistake),
                ascii(draft.text[start:end]),
            )
            draft.text = draft.text[:start] + mistake.suggestions[0] + draft.text[end:]

            def replace(mistake: Mistake = mistake) -> None:
                target.replace(mistake.start, mistake.end, mistake.suggestions[0])
                self._follow_caret(always=True)
                draft.run = window.page.caret().run

            self._one_undo_step(replace)

    def _compose(self) -> None:
        self._type("x")
        page, draft, commit = self._window.page, self._draft, QInputMethodEvent()
        commit.setCommitString(text := self._chance.choice(("日本語", "ô", "🐢")))
        QApplication.sendEvent(page, QInputMethodEvent("ni", []))
        self._press("Ctrl+1")
        run, since_space = draft.run, draft.since_space
        draft.paste(text)
        draft.run, draft.since_space = run + len(text), since_space and since_space + len(text)
        self._send_key(commit)

    def _take_chip(self) -> None:
        window, slot = self._window, self._chance.randrange(5)
        self._pause(0)
        if word := window.chips.words()[slot]:
            self._draft.take(word, window.page.language)
        if self._chance.random() < 0.5:
            self._one_undo_step(partial(self._press, f"Ctrl+{slot + 1}"))
        else:
            self._one_undo_step(
                partial(QTest.mouseClick, window.chips.chips[slot], Qt.MouseButton.LeftButton)
            )

    def _tab(self) -> None:
        window = self._window
        self._shorten_selection()
        self._pause(0)
        if window.page.ghost.text:
            self._draft.take(window.suggestions.best, window.page.language)
        elif not (window.page.textCursor().atBlockStart() and self._is_item()):
            self._draft.type("\t", window.page.language)
        self._send_key(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Tab, Qt.KeyboardModifier.NoModifier, "\t"))

    def _one_undo_step(self, edit: Callable[[], None]) -> None:
        before = self._steps()
        edit()
        self._check()
        if self._steps() != before and self._chance.random() < 0.2:
            self._undo()
            assert self._steps() == before, self._done
            self._redo()

    def _backspace(self) -> None:
        page, draft, ends_list = self._window.page, self._draft, self._in_list()
        self._press("Backspace")
        if page.lines.text() == draft.as_typed:
            draft.amend(draft.as_typed, page.caret())
            draft.as_typed = None
        elif not ends_list:
            draft.backspace(len(page.lines.text()))

    def _move(self) -> None:
        self._press("Shift+" * (self._chance.random() < 0.25) + self._chance.choice(_MOVES))
        self._follow_caret(always=not self._window.page.run.active)

    def _click(self) -> None:
        view = self._window.page.viewport()
        point = QPoint(self._chance.randrange(1, view.width()), self._chance.randrange(1, view.height()))
        QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=point)
        self._follow_caret(always=not self._window.page.run.active)

    def _paste(self) -> None:
        is_long = self._chance.random() < 0.05 and len(self._draft.text) < _LONGEST
        text = self._words(3000, " \n") if is_long else self._words(self._chance.randint(1, 30))
        QApplication.clipboard().setText(text.replace("\n", self._chance.choice(("\n", "\r\n"))))
        self._draft.paste(text)
        self._one_undo_step(partial(self._press, Key.Paste))

    def _cut(self) -> None:
        draft = self._draft
        if selected := draft.text[draft.start : draft.end]:
            draft.paste("")
            self._one_undo_step(partial(self._press, Key.Cut))
            copied = QApplication.clipboard().text()
            label = _LIST_LABEL if isinstance(self._window.page.formatting, WordFormatting) else ""
            expected = "\n".join(label + re.escape(line) for line in selected.split("\n"))
            assert re.fullmatch(expected, copied), _where_different(selected, copied)

    def _undo(self, key: Key = Key.Undo) -> None:
        before = self._steps()
        self._press(key)
        while self._steps() not in self._draft.history:  # Qt can rub out an emoji in several steps.
            reached = self._steps()
            self._press(key)
            assert self._steps() != reached, self._done
        text, self._draft.text = self._draft.text, self._draft.history[self._steps()]
        # Undoing a change of look alone need not end the run.
        ends_run = text != self._draft.text or not self._window.page.run.active
        self._follow_caret(always=self._steps() != before and ends_run)

    def _redo(self) -> None:
        self._undo(Key.Redo)

    def _replace_all(self) -> None:
        bar, draft = self._window.find_bar, self._draft
        old, new = (
            self._chance.choice(("e", "🐢", "לו", "the")),
            self._chance.choice(("", "e", "🐢", "a\u0301")),
        )
        bar.query.setText(old)
        bar.replacement.setText(new)
        draft.text = re.sub(old, new, draft.text, flags=re.IGNORECASE)

        def replace() -> None:
            bar.replace_all()
            bar.dismiss()
            self._follow_caret(always=True)

        self._one_undo_step(replace)

    def _save(self) -> None:
        """Types on while it is being saved."""
        document, saver, saved = self._window.tabs.current, self._window.files.saver, self._draft.text
        if document.path:
            saver.save(document)
            self._type("x" * self._chance.randrange(2))
            saver.finish()
            assert _text_of(document.path) == saved
            assert document.unsaved or saved == self._draft.text

    def _recover(self) -> None:
        document = self._window.tabs.current
        assert document.recovery.flush()
        if document.unsaved:
            lines = Journal(document.recovery.path).read()[1]
            assert "\n".join(getattr(line, "text", line) for line in lines) == self._draft.text
        elif document.path and document.path.exists():
            assert _text_of(document.path) == self._draft.text

    def _change_tab(self) -> None:
        window, roll = self._window, self._chance.random()
        if roll < 0.5:
            window.tabs.step(1)
        elif window.tabs.count() >= _MOST_TABS:
            self._close(window.tabs.current)
        elif roll < 0.7:
            window.tabs.new()
        else:
            path = self._folder / f"{self._chance.randrange(4)}{self._chance.choice(('.txt', '.docx'))}"
            window.files.open(path, create=True)
            text = _text_of(path) if path.exists() else ""
            self._drafts.setdefault(window.tabs.current, Draft(text, history={0: text}))
        self._drafts = {key: draft for key, draft in self._drafts.items() if key in window.tabs.documents}
        window.focus_page()

    def _close(self, document: Document) -> None:
        self._window.files.saver.finish()
        self._window.tabs.remove(document)
        self._drafts.pop(document, None)

    def _change_model(self) -> None:
        self._window.models.choose(self._chance.choice(_MODELS))

    def _change_look(self) -> None:
        self._window.settings[ZOOM] = self._chance.choice((70, 100, 200))
        self._window.settings[THEME] = self._chance.choice(list(THEME_NAMES))

    def _pause(self, seconds: float = 0.3) -> None:
        """Lets the timers run, and the chips settle."""
        wait(seconds)
        wait_until(lambda: not self._window.loader.loading)
        self._window.suggestions.refresh()
        wait_until(lambda: not self._window.suggestions.waiting)
