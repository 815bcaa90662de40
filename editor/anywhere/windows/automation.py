"""Reads a field through UI Automation's text pattern, as browsers, Word and newer programs offer it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QRect

from editor.anywhere.field_text import with_text
from editor.anywhere.screens import from_pixels
from editor.anywhere.snapshot import AFTER, BEFORE, Obstacle, Snapshot

# The numbers of UIAutomationClient.h.
_RUNTIME_ID, _PROCESS_ID, _CONTROL_TYPE, _CLASS_NAME = 30000, 30002, 30003, 30012
_IS_PASSWORD, _IS_TEXT_PATTERN_AVAILABLE, _VALUE_IS_READ_ONLY = 30019, 30040, 30046
_ARIA_PROPERTIES = 30102
_TEXT_PATTERN, _IS_READ_ONLY_ATTRIBUTE = 10014, 40015
_COMBO_BOX, _EDIT, _CUSTOM, _GROUP, _DOCUMENT, _WINDOW, _PANE = (
    50003,
    50004,
    50025,
    50026,
    50030,
    50032,
    50033,
)
_START, _END = 0, 1
_CHARACTER = 0

_MAY_BE_TEXT = {_COMBO_BOX, _CUSTOM, _DOCUMENT, _EDIT, _GROUP, _PANE, _WINDOW}
_TERMINAL_CLASSES = {"TermControl", "WPFTermControl", "xterm-helper-textarea"}
"""Terminals within other programs, such as code editors and web pages."""


class Element:
    """An `IUIAutomationElement`. Any call may raise `COMError`, since the element is another program's."""

    def __init__(self, element: Any, text_interface: object) -> None:
        self._element, self._text_interface = element, text_interface

    @property
    def pid(self) -> int:
        return int(self._value(_PROCESS_ID))

    def read(self, field: Snapshot, *, is_document: bool = False) -> Snapshot:
        """`is_document` says that the window is known to hold no password field."""
        field = replace(field, field_id=tuple(self._value(_RUNTIME_ID) or ()))
        kind, is_password = self._value(_CONTROL_TYPE), self._stated(_IS_PASSWORD)
        if is_password:
            return replace(field, obstacle=Obstacle.PASSWORD)
        if _TERMINAL_CLASSES.intersection((self._value(_CLASS_NAME) or "").split()):
            return replace(field, obstacle=Obstacle.TERMINAL)
        if kind not in _MAY_BE_TEXT or self._stated(_VALUE_IS_READ_ONLY):
            return replace(field, obstacle=Obstacle.NO_FIELD)
        if not self._value(_IS_TEXT_PATTERN_AVAILABLE):
            is_plain = kind in (_COMBO_BOX, _GROUP)
            return replace(field, obstacle=Obstacle.NO_FIELD if is_plain else Obstacle.UNREADABLE)
        if not field.field_id or (is_password is None and kind != _DOCUMENT and not is_document):
            return replace(field, obstacle=Obstacle.UNREADABLE)
        multiline = (
            kind == _DOCUMENT or is_document or "multiline=true" in (self._value(_ARIA_PROPERTIES) or "")
        )
        return self._read_text(replace(field, multiline=multiline), is_edit=kind == _EDIT)

    def _read_text(self, field: Snapshot, *, is_edit: bool) -> Snapshot:
        pattern = self._element.GetCurrentPattern(_TEXT_PATTERN).QueryInterface(self._text_interface)
        selections = pattern.GetSelection()
        if not selections or not selections.get_Length():
            return replace(field, obstacle=Obstacle.NO_FIELD)
        selection, whole = selections.GetElement(0), pattern.get_DocumentRange()
        # A web page that is only being read has a text pattern and a selection too.
        is_read_only = _boolean(selection.GetAttributeValue(_IS_READ_ONLY_ATTRIBUTE))
        if is_read_only is None:
            is_read_only = not is_edit and self._stated(_VALUE_IS_READ_ONLY) is None
        if is_read_only:
            return replace(field, obstacle=Obstacle.NO_FIELD)
        before, after = _beside(selection, _START, BEFORE, whole), _beside(selection, _END, AFTER, whole)
        has_selection = (
            selections.get_Length() > 1 or selection.CompareEndpoints(_START, selection, _END) != 0
        )
        field = with_text(
            field, before.GetText(-1) or "", after.GetText(-1) or "", has_selection=has_selection
        )
        return replace(field, caret=field.caret or _caret(selection, whole, field.before))

    def _value(self, property_id: int) -> Any:
        return self._element.GetCurrentPropertyValueEx(property_id, False)

    def _stated(self, property_id: int) -> bool | None:
        """None where the program does not say. `_value` would give a default in its place."""
        return _boolean(self._element.GetCurrentPropertyValueEx(property_id, True))


def _boolean(value: object) -> bool | None:
    """The values for "not supported" and "mixed" are COM objects."""
    return value if isinstance(value, bool) else None


def _beside(selection: Any, side: int, count: int, whole: Any) -> Any:
    """The range of `count` characters on one side of the selection."""
    near, outwards = selection.Clone(), -1 if side == _START else 1
    near.MoveEndpointByRange(_END if side == _START else _START, selection, side)
    near.MoveEndpointByUnit(side, _CHARACTER, outwards * count)
    if outwards * near.CompareEndpoints(side, whole, side) > 0:  # In a browser it can run on into the page.
        near.MoveEndpointByRange(side, whole, side)
    return near


def _caret(selection: Any, whole: Any, before: str) -> QRect | None:
    """An empty range may have no rectangle, so then the character beside it stands in."""
    follows_a_character = bool(before) and not before.endswith("\n")
    if boxes := selection.GetBoundingRectangles():
        left, top, _, height = boxes[:4]
    elif boxes := _beside(
        selection, _START if follows_a_character else _END, 1, whole
    ).GetBoundingRectangles():
        left, top, width, height = boxes[:4]
        left += width if follows_a_character else 0
    else:
        return None
    return from_pixels(QRect(round(left), round(top), 1, round(height))) if height > 0 else None
