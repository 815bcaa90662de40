"""Hears when the focus or the caret moves in one program. The notifications carry no text."""

from collections.abc import Callable

import CoreFoundation
import HIServices
import objc

from editor.anywhere.macos.element import Element

_NOTIFICATIONS = ("AXFocusedUIElementChanged", "AXFocusedWindowChanged", "AXSelectedTextChanged")


class Observer:
    def __init__(self, changed: Callable[[], None]) -> None:
        def callback(_observer: object, _element: object, _notification: object, _data: object) -> None:
            changed()

        self._callback = objc.callbackFor(HIServices.AXObserverCreate)(callback)
        self._observer: object = None
        self._pid: int | None = None

    def follow(self, pid: int) -> None:
        """It waits for the program, so it is for the worker. `changed` is called on the UI thread."""
        if pid == self._pid:
            return
        self.close()
        self._pid = pid
        error, observer = HIServices.AXObserverCreate(pid, self._callback, None)
        if error:
            return
        for name in _NOTIFICATIONS:  # Polling makes up for any that the program refuses.
            HIServices.AXObserverAddNotification(observer, Element.application(pid).reference, name, None)
        source, loop = HIServices.AXObserverGetRunLoopSource(observer), CoreFoundation.CFRunLoopGetMain()
        CoreFoundation.CFRunLoopAddSource(loop, source, CoreFoundation.kCFRunLoopCommonModes)
        self._observer = observer

    def close(self) -> None:
        """Releasing an observer takes it off the run loop."""
        self._observer = self._pid = None
