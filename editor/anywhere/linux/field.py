"""Reads the text around the caret of a focused control, once it is known to be no secret."""

from contextlib import suppress
from dataclasses import replace

from jeepney import DBusErrorResponse
from PySide6.QtCore import QRect

from editor.anywhere.linux.accessible import Accessible, Role, State
from editor.anywhere.programs import obstacle_in_label
from editor.anywhere.snapshot import AFTER, BEFORE, Obstacle, Snapshot

_SECRET = {Role.PASSWORD.value: Obstacle.PASSWORD, Role.TERMINAL.value: Obstacle.TERMINAL}
_WRITABLE = frozenset(Role) - {Role.PASSWORD, Role.TERMINAL, Role.APPLICATION}
_EMBEDDED = "\ufffc"
"""Stands in a text for a child, such as a paragraph or a picture."""
# Firefox pads each emoji with U+FEFF, and browsers keep a trailing space as U+00A0.
_PLAIN = str.maketrans({"\ufeff": "", "\xa0": " ", "\r": "", "\u2028": "\n", "\u2029": "\n"})
_BULLETS = "●•∙*"
_DEEPEST = 20
_ON_SCREEN, _IN_WINDOW = 0, 1


def read_field(control: Accessible, about: Snapshot) -> Snapshot:
    """Adds to what is known `about` its window. The caret is as the program reports it."""
    role, state = control.role(), control.state()
    about = replace(about, field_id=control.remote, multiline=State.MULTI_LINE in state)
    if role in _SECRET:
        return replace(about, obstacle=_SECRET[role])
    if State.EDITABLE not in state or State.READ_ONLY in state:
        return replace(about, obstacle=Obstacle.NO_FIELD)
    if role not in _WRITABLE:
        return replace(about, obstacle=Obstacle.UNREADABLE)
    if obstacle := obstacle_in_label(control.get("Accessible.Name")):
        return replace(about, obstacle=obstacle)
    # Typing may go on between the calls.
    return _read(control, about) or _read(control, about) or replace(about, obstacle=Obstacle.NO_FIELD)


def _read(control: Accessible, about: Snapshot) -> Snapshot | None:
    text, has_selection = control, False
    for _ in range(_DEEPEST):
        caret, size = text.get("Text.CaretOffset"), text.get("Text.CharacterCount")
        if not 0 <= caret <= size:
            return None
        before = text.call("Text.GetText", "ii", max(0, caret - BEFORE), caret) if caret else ""
        after = text.call("Text.GetText", "ii", caret, min(size, caret + AFTER)) if caret < size else ""
        has_selection |= _has_selection(text)
        is_at_child = (after or before[-1:]).startswith(_EMBEDDED)
        if not (child := is_at_child and _child_with_caret(text, min(caret, size - 1))):
            break
        text = child
    if (caret, size) != (text.get("Text.CaretOffset"), text.get("Text.CharacterCount")):
        return None
    if len(whole := before + after) > 3 and not whole.strip(_BULLETS):
        return replace(about, obstacle=Obstacle.PASSWORD)
    before, after = before.translate(_PLAIN), after.translate(_PLAIN)
    rect = _caret_rect(text, caret, before) or _area(text)
    return replace(about, before=before, after=after, has_selection=has_selection, caret=rect)


def _has_selection(text: Accessible) -> bool:
    if text.call("Text.GetNSelections") < 1:
        return False
    start, end = text.call("Text.GetSelection", "i", 0)
    return bool(start != end)


def _child_with_caret(text: Accessible, offset: int) -> Accessible | None:
    """In a browser's rich text, the caret is inside a paragraph, or in a span of one."""
    with suppress(DBusErrorResponse):  # A picture has no text.
        link = text.other(
            text.call("Hypertext.GetLink", "i", text.call("Hypertext.GetLinkIndex", "i", offset))
        )
        child = text.other(link.call("Hyperlink.GetObject", "i", 0))
        if child.role() not in _SECRET and child.get("Text.CaretOffset") >= 0:
            return child
    return None


def _caret_rect(text: Accessible, caret: int, before: str) -> QRect | None:
    follows_letter = before[-1:] not in ("", "\n")
    for origin in (_ON_SCREEN, _IN_WINDOW):  # GTK 4 knows only the second.
        with suppress(DBusErrorResponse):
            x, y, width, height = text.call("Text.GetCharacterExtents", "iu", caret - follows_letter, origin)
            # Qt's plain text editor puts every paragraph at the top.
            is_doubtful = "\n" in before and y == text.call("Text.GetCharacterExtents", "iu", 0, origin)[1]
            return QRect(x + width * follows_letter, y, 1, height) if height > 0 and not is_doubtful else None
    return None


def _area(text: Accessible) -> QRect | None:
    """The whole left edge stands in for a caret that cannot be found, so the bar keeps clear of the field."""
    with suppress(DBusErrorResponse):
        x, y, _, height = text.call("Component.GetExtents", "u", _ON_SCREEN)
        return QRect(x, y, 1, height) if height > 0 else None
    return None
