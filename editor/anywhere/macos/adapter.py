"""The adapter for macOS."""

import os
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

import AppKit
import HIServices
import objc
from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QWidget

from editor.anywhere.adapter import Adapter, Gate, Key
from editor.anywhere.macos import keyboard, login, panel
from editor.anywhere.macos.carbon import carbon
from editor.anywhere.macos.element import Element, NoAnswerError
from editor.anywhere.macos.fields import read_field
from editor.anywhere.macos.hot_keys import HotKeys
from editor.anywhere.macos.keys import key_code, quartz_flags
from editor.anywhere.macos.observer import Observer
from editor.anywhere.snapshot import Obstacle, Snapshot

_SETTINGS = "x-apple.systempreferences:com.apple.preference.security?Privacy_Accessibility"
_CHROMIUM = {"Arc", "Brave Browser", "Chromium", "Google Chrome", "Microsoft Edge", "Opera", "Vivaldi"}
_PATIENCE_SECONDS = 0.5


class MacAdapter(Adapter):
    """The worker has no autorelease pool but those that its calls open here."""

    poll_ms = 150  # Programs leave out notifications, and Secure Input has none.
    _asked = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._observer = Observer(self.changed.emit)
        self._hot_keys: HotKeys | None = None
        self._subscription: object = None
        self._seen = 0
        """The process that had the focus at the last snapshot. Keys go there or nowhere."""
        self._woken: set[int] = set()
        self._asked.connect(self._answer)

    def obstacle(self) -> Obstacle | None:
        return None if HIServices.AXIsProcessTrusted() else Obstacle.NO_PERMISSION

    def request_permission(self) -> None:
        """The prompt puts Foreword in the list, but may show only once. So the list is opened too."""
        if not HIServices.AXIsProcessTrustedWithOptions({HIServices.kAXTrustedCheckOptionPrompt: True}):
            _workspace().openURL_(AppKit.NSURL.URLWithString_(_SETTINGS))

    def start(self) -> None:
        self._hot_keys = HotKeys(self.hot_key.emit)
        subscribe = _workspace().notificationCenter().addObserverForName_object_queue_usingBlock_
        name = AppKit.NSWorkspaceDidActivateApplicationNotification
        self._subscription = subscribe(name, None, None, lambda _: self.changed.emit())

    def stop(self) -> None:
        if self._hot_keys:
            self._hot_keys.close()
            self._hot_keys = None
            _workspace().notificationCenter().removeObserver_(self._subscription)
        self._observer.close()

    def claim_keys(self, keys: frozenset[Key]) -> None:
        if self._hot_keys:
            self._hot_keys.claim(keys)

    def keep_from_focus(self, window: QWidget) -> None:
        panel.keep_from_focus(window)

    def starts_at_login(self) -> bool:
        return login.starts_at_login()

    def set_start_at_login(self, command: list[str] | None) -> None:
        login.set_start_at_login(command)

    def snapshot(self, gate: Gate) -> Snapshot:
        with objc.autorelease_pool():
            pid = self._seen = _focused_process()
            if not pid:
                return Snapshot(Obstacle.NO_FIELD)
            field = Snapshot(program=_program_name(pid), window=pid)
            obstacle = Obstacle.OWN_WINDOW if pid == os.getpid() else self.obstacle() or gate(field.program)
            if obstacle:
                self._observer.close()
                return replace(field, obstacle=obstacle)
            with suppress(NoAnswerError, TimeoutError):
                if field.program and (element := self._focused_element(pid, field.program)):
                    self._observer.follow(pid)
                    is_input_secure = self._on_ui_thread(carbon.IsSecureEventInputEnabled)
                    return read_field(field, element, is_input_secure=is_input_secure)
            return replace(field, obstacle=Obstacle.UNREADABLE)

    def type_text(self, text: str) -> None:
        with objc.autorelease_pool():
            if self._seen == _focused_process() != 0:
                keyboard.type_text(self._seen, text)

    def press(self, key: Key, times: int = 1) -> None:
        with objc.autorelease_pool(), suppress(TimeoutError):
            code = self._on_ui_thread(lambda: key_code(key))
            if code is not None and self._seen == _focused_process() != 0:
                keyboard.press(self._seen, code, quartz_flags(key), times)

    def activate(self, window: Hashable) -> None:
        if isinstance(window, int):
            with objc.autorelease_pool():
                Element.application(window).turn_on("AXFrontmost")

    def _focused_element(self, pid: int, program: str) -> Element | None:
        application = Element.application(pid)
        if pid not in self._woken:  # Browsers and Electron describe their pages only once they are asked.
            application.get("AXRole")
            application.turn_on("AXManualAccessibility")
            if program in _CHROMIUM:  # Only there, since it also slows programs that arrange windows.
                application.turn_on("AXEnhancedUserInterface")
            self._woken.add(pid)
        return application.element("AXFocusedUIElement")

    def _on_ui_thread[T](self, function: Callable[[], T]) -> T:
        answer: Future[T] = Future()
        self._asked.emit(function, answer)
        return answer.result(_PATIENCE_SECONDS)

    @Slot(object, object)
    def _answer[T](self, function: Callable[[], T], answer: Future[T]) -> None:
        answer.set_result(function())


def _workspace() -> Any:
    return AppKit.NSWorkspace.sharedWorkspace()


def _focused_process() -> int:
    """A panel, such as a password manager's, can have the keyboard while another program is in front."""
    front = _workspace().frontmostApplication()
    pid = int(front.processIdentifier()) if front else 0
    if pid != os.getpid():
        with suppress(NoAnswerError):
            if focused := Element.system().element("AXFocusedApplication"):
                return focused.pid
    return pid


def _program_name(pid: int) -> str:
    """That of its bundle, which is the same in every language."""
    program = AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(pid)
    url = program and (program.bundleURL() or program.executableURL())
    return PurePosixPath(url.path()).name.removesuffix(".app") if url else ""
