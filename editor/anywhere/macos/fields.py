"""Decides whether a focused element may be read, and reads it."""

from dataclasses import replace

from PySide6.QtCore import QRect

from editor.anywhere.field_text import around, with_text
from editor.anywhere.macos.element import Element
from editor.anywhere.snapshot import AFTER, BEFORE, Obstacle, Snapshot

_TEXT_ROLES = {"AXComboBox", "AXTextArea", "AXTextField"}
_OPAQUE_ROLES = {None, "AXUnknown", "AXWindow"}
_WEB_TERMINAL = "xterm-helper-textarea"


def read_field(field: Snapshot, element: Element, *, is_input_secure: bool) -> Snapshot:
    """Raises `NoAnswerError`, also if the program will not say whether it is a password field."""
    role = element.get("AXRole")
    field = replace(field, field_id=element, multiline=role == "AXTextArea")
    if obstacle := _obstacle(element, role, is_input_secure):
        return replace(field, obstacle=obstacle)
    selection, size = element.selection(), element.get("AXNumberOfCharacters")
    if selection is None or size is None or not 0 <= selection[0] <= selection[1] <= size:
        return replace(field, obstacle=Obstacle.UNREADABLE)
    start, end = selection
    before = element.text_between(max(start - BEFORE, 0), start)
    after = element.text_between(end, min(end + AFTER, size))
    if before is None or after is None:
        if not isinstance(whole := element.get("AXValue"), str):
            return replace(field, obstacle=Obstacle.UNREADABLE)
        before, after = around(whole, start, end)
    field = with_text(field, before, after, has_selection=start < end)
    return replace(field, caret=_caret(element, start, field.before))


def _obstacle(element: Element, role: str | None, is_input_secure: bool) -> Obstacle | None:
    if "AXSecureTextField" in (role, element.get("AXSubrole")):
        return Obstacle.PASSWORD
    if role in _OPAQUE_ROLES:
        return Obstacle.UNREADABLE
    is_editable = element.can_set("AXValue") or element.can_set("AXSelectedText")
    if role not in _TEXT_ROLES:
        # A web area that can be edited, as in Mail, gives its caret only through undocumented calls.
        return Obstacle.UNREADABLE if role == "AXWebArea" and is_editable else Obstacle.NO_FIELD
    if is_input_secure:  # A password may be asked for in a field that does not say so.
        return Obstacle.SECURE_INPUT
    if _WEB_TERMINAL in (element.get("AXDOMClassList") or ()):
        return Obstacle.TERMINAL
    return None if is_editable else Obstacle.NO_FIELD


def _caret(element: Element, position: int, before: str) -> QRect | None:
    """The character before the caret is surer than the empty range, which some programs put a line off."""
    if before and not before.endswith("\n") and (box := element.bounds(position - 1, position)):
        return QRect(box.x() + box.width(), box.y(), 1, box.height())
    box = element.bounds(position, position)
    return QRect(box.x(), box.y(), 1, box.height()) if box else None
