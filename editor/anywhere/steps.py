"""Breaks an edit into bursts of keys, each with the text that must be read back after it."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import regex
from PySide6.QtCore import Qt
from rapidfuzz.distance import Postfix, Prefix

from editor.anywhere.adapter import Key
from editor.anywhere.snapshot import Snapshot
from predictor.editing.edits import Edit

NEW_LINE = Key(Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
"""Enter alone would send a half-written message in a chat."""
_BACKSPACE, _DELETE = Key(Qt.Key.Key_Backspace), Key(Qt.Key.Key_Delete)
_LEFT, _RIGHT = Key(Qt.Key.Key_Left), Key(Qt.Key.Key_Right)
_BURSTS = regex.compile(r"\n|(?:(?!\n)\X){1,16}")
_COMPARED_BEFORE, _COMPARED_AFTER = 400, 40


class Step(NamedTuple):
    keys: str | Key
    times: int
    result: Snapshot


def same_text(one: Snapshot, other: Snapshot) -> bool:
    """Whether both show one writable field, with the same text near the caret."""
    return not (one.obstacle or one.has_selection) and _essence(one) == _essence(other)


def typeable(text: str, *, multiline: bool) -> str:
    """A tab would move the focus, and a line end in a one-line field would submit its form."""
    lines = (regex.sub(r"\p{Cc}", " ", line) for line in regex.split(r"\r\n|[\n\r\u2028\u2029]", text))
    return ("\n" if multiline else " ").join(lines)


def bursts(text: str) -> Iterator[str]:
    """Short pieces, with each line end alone. Some programs drop keys from a long burst."""
    return (match[0] for match in _BURSTS.finditer(text))


def edited(field: Snapshot, edit: Edit) -> Snapshot:
    before = field.before[: len(field.before) - edit.remove_before] + edit.insert
    return replace(field, before=before, after=edit.trail + field.after[edit.remove_after :])


def difference(field: Snapshot, goal: Snapshot) -> Edit:
    """The least edit that turns one into the other. Both texts start and end at the same places."""
    head = Prefix.similarity(field.before, goal.before)
    tail = Postfix.similarity(field.after, goal.after)
    trail = goal.after[: len(goal.after) - tail]
    return Edit(goal.before[head:], len(field.before) - head, len(field.after) - tail, trail)


def editing(field: Snapshot, goal: Snapshot) -> Iterator[Step]:
    """Only what differs is deleted and typed, so finishing a word deletes nothing."""
    edit = difference(field, goal)
    if edit.remove_after:
        removed, field = field.after[: edit.remove_after], edited(field, Edit(remove_after=edit.remove_after))
        yield Step(_DELETE, _presses(removed), field)
    removed = field.before[len(field.before) - edit.remove_before :]
    # Programs differ on how much of an emoji or a combined letter one Backspace takes, so those go alone.
    for piece in reversed(regex.findall(r"\X", removed) if not _is_simple(removed) else [removed]):
        if piece:
            field = edited(field, Edit(remove_before=len(piece)))
            yield Step(_BACKSPACE, _presses(piece), field)
    for burst in bursts(edit.insert + edit.trail):
        field = edited(field, Edit(burst))
        yield Step(NEW_LINE if burst == "\n" else burst, 1, field)
    yield from moving(field, len(goal.before))


def moving(field: Snapshot, caret: int) -> Iterator[Step]:
    """`caret` counts characters from the start of `field.before`."""
    text, start = field.before + field.after, len(field.before)
    if passed := text[min(start, caret) : max(start, caret)]:
        yield Step(_LEFT if caret < start else _RIGHT, _presses(passed), moved(field, caret))


def moved(field: Snapshot, caret: int) -> Snapshot:
    text = field.before + field.after
    return replace(field, before=text[:caret], after=text[caret:])


def _presses(text: str) -> int:
    return len(regex.findall(r"\X", text))


def _is_simple(text: str) -> bool:
    return all(character <= "\uffff" and unicodedata.category(character)[0] != "M" for character in text)


def _essence(field: Snapshot) -> tuple[object, ...]:
    # A browser adds a line end to an empty paragraph, and turns a last space into a no-break one.
    near = field.before[-_COMPARED_BEFORE:], field.after[:_COMPARED_AFTER].rstrip("\n")
    return (
        field.obstacle,
        field.has_selection,
        field.window,
        field.field_id,
        *(side.replace("\xa0", " ") for side in near),
    )
