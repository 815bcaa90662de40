"""A thin cover for an `AXUIElement`: one thing on the screen, in any program."""

from dataclasses import dataclass
from typing import Any, Self

import HIServices
from PySide6.QtCore import QRect, QRectF

_TIMEOUT_SECONDS = 0.4
_ABSENT = (
    HIServices.kAXErrorAttributeUnsupported,
    HIServices.kAXErrorNoValue,
    HIServices.kAXErrorParameterizedAttributeUnsupported,
)


class NoAnswerError(Exception):
    """The program hangs, has closed the element, or does not support accessibility."""


@dataclass(frozen=True)
class Element:
    """Two are equal if they stand for the same thing."""

    reference: Any

    @classmethod
    def system(cls) -> Self:
        reference = HIServices.AXUIElementCreateSystemWide()
        HIServices.AXUIElementSetMessagingTimeout(reference, _TIMEOUT_SECONDS)  # On this one, it is for all.
        return cls(reference)

    @classmethod
    def application(cls, pid: int) -> Self:
        return cls(HIServices.AXUIElementCreateApplication(pid))

    @property
    def pid(self) -> int:
        return int(_checked(*HIServices.AXUIElementGetPid(self.reference, None)))

    def get(self, name: str) -> Any:
        """None if it has no such attribute."""
        return _checked(*HIServices.AXUIElementCopyAttributeValue(self.reference, name, None))

    def element(self, name: str) -> Element | None:
        reference = self.get(name)
        return None if reference is None else Element(reference)

    def can_set(self, name: str) -> bool:
        return bool(_checked(*HIServices.AXUIElementIsAttributeSettable(self.reference, name, None)))

    def turn_on(self, name: str) -> None:
        HIServices.AXUIElementSetAttributeValue(self.reference, name, True)

    def selection(self) -> tuple[int, int] | None:
        """Its start and end. All positions count UTF-16 units."""
        span = _unwrapped(self.get("AXSelectedTextRange"), HIServices.kAXValueTypeCFRange)
        return None if span is None else (span[0], span[0] + span[1])

    def text_between(self, start: int, end: int) -> str | None:
        text = self._for_range("AXStringForRange", start, end) if start < end else ""
        return None if text is None else str(text)

    def bounds(self, start: int, end: int) -> QRect | None:
        """In points from the top left of the main screen, as Qt's coordinates are."""
        try:
            rect = _unwrapped(self._for_range("AXBoundsForRange", start, end), HIServices.kAXValueTypeCGRect)
        except NoAnswerError:  # Many programs fail for an empty range.
            return None
        if rect is None or rect.size.height <= 0:
            return None
        return QRectF(rect.origin.x, rect.origin.y, rect.size.width, rect.size.height).toRect()

    def _for_range(self, name: str, start: int, end: int) -> Any:
        span = HIServices.AXValueCreate(HIServices.kAXValueTypeCFRange, (start, end - start))
        return _checked(
            *HIServices.AXUIElementCopyParameterizedAttributeValue(self.reference, name, span, None)
        )


def _checked(error: int, value: Any) -> Any:
    if error and error not in _ABSENT:
        raise NoAnswerError
    return None if error else value


def _unwrapped(value: Any, kind: int) -> Any:
    is_of_kind, inner = (False, None) if value is None else HIServices.AXValueGetValue(value, kind, None)
    return inner if is_of_kind else None
