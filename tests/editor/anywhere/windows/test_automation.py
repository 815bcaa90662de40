"""Reading through UI Automation, against a fake that does what Microsoft documents. It runs on any system."""

from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QRect

from editor.anywhere.snapshot import AFTER, BEFORE, Obstacle, Snapshot
from editor.anywhere.windows.automation import Element

NOT_SUPPORTED = object()
RUNTIME_ID, CONTROL_TYPE, CLASS_NAME, IS_PASSWORD, HAS_TEXT, READ_ONLY = (
    30000,
    30003,
    30012,
    30019,
    30040,
    30046,
)
BUTTON, EDIT, GROUP, DOCUMENT, PANE = 50000, 50004, 50026, 50030, 50033


@dataclass
class Range:
    field: Field
    ends: list

    def Clone(self):
        return replace(self, ends=list(self.ends))

    def CompareEndpoints(self, end, other, other_end):
        return self.ends[end] - other.ends[other_end]

    def MoveEndpointByRange(self, end, other, other_end):
        self._move(end, other.ends[other_end])

    def MoveEndpointByUnit(self, end, unit, count):
        assert unit == 0
        self._move(end, max(0, min(self.ends[end] + count, len(self.field.page))))

    def GetText(self, limit):
        self.field.was_read = True
        return self.field.page[slice(*self.ends)] or None

    def GetAttributeValue(self, attribute):
        assert attribute == 40015
        return self.field.is_read_only

    def GetBoundingRectangles(self):
        start, end = self.ends
        return (10.0 * start, 30.0, 10.0 * (end - start), 20.0) if start < end else ()

    def _move(self, end, position):
        """An end that crosses the other takes it along."""
        self.ends[end] = position
        if self.ends[0] > self.ends[1]:
            self.ends = [position, position]


class Field:
    """An element and its text pattern, in a page with other text. `|` marks the caret or the selection."""

    def __init__(self, text="one t|wo", stated=(), is_read_only=False):
        before, *selected, _ = text.split("|")
        self.page = "Heading" + text.replace("|", "") + "Footer"
        self.whole = [7, len(self.page) - 6]
        self.selection = [7 + len(before), 7 + len(before) + len("".join(selected))]
        self.stated = {RUNTIME_ID: (42, 7), CONTROL_TYPE: EDIT, IS_PASSWORD: False, HAS_TEXT: True} | dict(
            stated
        )
        self.is_read_only, self.was_read = is_read_only, False

    def GetCurrentPropertyValueEx(self, number, ignore_default):
        value = self.stated.get(number, NOT_SUPPORTED)
        if value is NOT_SUPPORTED and not ignore_default:
            return {IS_PASSWORD: False, READ_ONLY: True}.get(number, "")
        return value

    def GetCurrentPattern(self, number):
        assert number == 10014
        return SimpleNamespace(QueryInterface=lambda interface: self)

    def GetSelection(self):
        return SimpleNamespace(
            get_Length=lambda: 1, GetElement=lambda index: Range(self, list(self.selection))
        )

    def get_DocumentRange(self):
        return Range(self, list(self.whole))


def read(field):
    return Element(field, None).read(Snapshot())


@pytest.mark.parametrize(
    ("text", "before", "after", "has_selection"),
    [
        ("one t|wo", "one t", "wo", False),
        ("|", "", "", False),
        ("one |two| three", "one ", " three", True),
        ("😀 ö\r\n😀\vt|wo\r", "😀 ö\n😀\nt", "wo\n", False),
        pytest.param("a" * 5000 + "|" + "b" * 5000, "a" * BEFORE, "b" * AFTER, False, id="long"),
    ],
)
def test_it_reads_around_the_caret_and_no_further_than_the_field(qapp, text, before, after, has_selection):
    snapshot = read(Field(text))
    assert (snapshot.obstacle, snapshot.field_id) == (None, (42, 7))
    assert (snapshot.before, snapshot.after, snapshot.has_selection) == (before, after, has_selection)


@pytest.mark.parametrize(
    ("text", "caret"), [("one|", QRect(100, 30, 1, 20)), ("|one", QRect(70, 30, 1, 20)), ("|", None)]
)
def test_the_caret_is_found_from_the_character_beside_it(qapp, text, caret):
    assert read(Field(text)).caret == caret


@pytest.mark.parametrize(
    ("stated", "is_read_only", "obstacle"),
    [
        ({IS_PASSWORD: True}, False, Obstacle.PASSWORD),
        ({IS_PASSWORD: NOT_SUPPORTED}, False, Obstacle.UNREADABLE),
        ({CLASS_NAME: "TermControl"}, False, Obstacle.TERMINAL),
        ({CLASS_NAME: "focused xterm-helper-textarea"}, False, Obstacle.TERMINAL),
        ({CONTROL_TYPE: BUTTON}, False, Obstacle.NO_FIELD),
        ({CONTROL_TYPE: PANE, HAS_TEXT: False}, False, Obstacle.UNREADABLE),
        ({HAS_TEXT: False}, False, Obstacle.UNREADABLE),
        ({RUNTIME_ID: None}, False, Obstacle.UNREADABLE),
        ({READ_ONLY: True}, False, Obstacle.NO_FIELD),
        ({CONTROL_TYPE: DOCUMENT}, True, Obstacle.NO_FIELD),
        ({CONTROL_TYPE: DOCUMENT}, NOT_SUPPORTED, Obstacle.NO_FIELD),
    ],
)
def test_what_is_secret_unknown_or_not_for_writing_is_never_read(stated, is_read_only, obstacle):
    field = Field(stated=stated, is_read_only=is_read_only)
    assert read(field).obstacle == obstacle
    assert not field.was_read


@pytest.mark.parametrize(
    "stated", [{CONTROL_TYPE: DOCUMENT, IS_PASSWORD: NOT_SUPPORTED}, {CONTROL_TYPE: GROUP}]
)
def test_a_document_and_an_editable_part_of_a_page_are_read(qapp, stated):
    assert read(Field(stated=stated)).before == "one t"
