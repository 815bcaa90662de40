"""The Windows adapter, with real controls and keys. It takes the keyboard while it runs."""

import ctypes
import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from PySide6.QtCore import Qt

from editor.anywhere.adapter import Key
from editor.anywhere.snapshot import Obstacle
from tests.editor.anywhere.contract import F1, Contract

if sys.platform != "win32":
    pytest.skip("it is for Windows", allow_module_level=True)

import winreg

from editor.anywhere.windows import fields, keyboard, login
from editor.anywhere.windows.adapter import WindowsAdapter
from editor.anywhere.windows.focus import current_focus, process_of
from editor.anywhere.windows.keys import virtual_key

user32 = ctypes.WinDLL("user32")
WM_SETTEXT, WM_GETTEXT, EM_SETSEL, EM_SCROLLCARET, WM_APP = 0xC, 0xD, 0xB1, 0xB7, 0x8000
CONTROL, ALT, CAPS_LOCK, UP = 0xA2, 0xA4, 0x14, 2
BACKSPACE = Key(Qt.Key.Key_Backspace)


def tap(code):
    with holding(code):
        pass


@contextmanager
def holding(code):
    user32.keybd_event(code, 0, 0, 0)
    try:
        yield
    finally:
        user32.keybd_event(code, 0, UP, 0)


class Form:
    def __init__(self, process, qtbot):
        self.qtbot, self.keys = qtbot, []
        self.handles = json.loads(process.stdout.readline())
        self.process = psutil.Process(process_of(self.handles["window"]))  # Not a venv's launcher.
        self.name = Path(self.process.exe()).stem
        self.reader = threading.Thread(target=lambda: self.keys.extend(map(int, process.stdout)))
        self.reader.start()

    def focus(self, kind, text, caret):
        self.control = self.handles[kind]
        position = len(text[:caret].replace("\n", "\r\n").encode("utf-16-le")) // 2
        user32.SendMessageW(self.control, WM_SETTEXT, 0, text.replace("\n", "\r\n"))
        tap(0xE8)  # Only the program that sent the last key may give the foreground away.
        user32.AllowSetForegroundWindow(self.process.pid)
        user32.PostMessageW(self.control, WM_APP, 0, 0)
        self.qtbot.waitUntil(lambda: current_focus().control == self.control, timeout=20_000)
        user32.SendMessageW(self.control, EM_SETSEL, position, position)
        user32.SendMessageW(self.control, EM_SCROLLCARET, 0, 0)

    def text(self):
        text = ctypes.create_unicode_buffer(20_000)
        user32.SendMessageW(self.control, WM_GETTEXT, len(text), text)
        return text.value

    def select_all(self):
        user32.SendMessageW(self.control, EM_SETSEL, 0, -1)

    def press(self, key):
        tap(virtual_key(key))

    def received(self, key):
        return virtual_key(key) in self.keys


@pytest.fixture
def program(qtbot):
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("form.py")], stdout=subprocess.PIPE
    ) as process:
        form = Form(process, qtbot)
        yield form
        form.process.kill()
        form.reader.join()


@pytest.fixture
def adapter(qapp, monkeypatch):
    monkeypatch.setattr(login, "_WINDOWS", top := f"Software\\Foreword test {os.getpid()}")
    adapter = WindowsAdapter()
    adapter.start()
    yield adapter
    adapter.stop()
    subprocess.run(["reg", "delete", f"HKCU\\{top}", "/f"], capture_output=True)


class TestWindows(Contract):
    def test_a_field_that_cannot_be_changed_is_no_field(self, program):
        program.focus("read-only", "one", 3)
        self.seen(obstacle=Obstacle.NO_FIELD, before="")

    def test_an_unknown_control_goes_to_ui_automation_and_is_not_read(self, program):
        program.focus("unknown", "hunter2", 0)
        asked = []
        snapshot = self.seen(asked.append, before="", after="")
        assert snapshot.obstacle in (Obstacle.NO_FIELD, Obstacle.UNREADABLE)
        assert len(asked) >= 2  # About the window's process, and then about the element's.

    def test_a_caret_past_65535_is_found(self, program):
        program.focus("text", "word\n" * 14_000 + "the end", 70_005)
        assert self.seen(after="nd").before.endswith("word\nthe e")

    def test_a_program_that_hangs_is_unreadable(self, program):
        program.focus("text", "one", 3)
        program.process.suspend()
        self.seen(obstacle=Obstacle.UNREADABLE, program=program.name)

    def test_an_administrators_window_is_named_as_such(self, program, monkeypatch):
        monkeypatch.setattr(fields, "is_elevated", lambda pid: pid != os.getpid())
        program.focus("text", "one", 3)
        self.seen(obstacle=Obstacle.ELEVATED, program=program.name, before="")

    def test_a_terminal_is_known_by_its_window(self, program, monkeypatch):
        monkeypatch.setattr(fields, "_TERMINALS", {"#32770"})
        program.focus("text", "one", 3)
        self.seen(obstacle=Obstacle.TERMINAL, before="")

    @pytest.mark.parametrize("modifier", [CONTROL, ALT])
    def test_a_held_modifier_changes_nothing_and_stays_held(self, program, modifier):
        program.focus("text", "one twx", 7)
        self.seen(obstacle=None, before="one twx")
        with holding(modifier):
            self.call(self.adapter.press, BACKSPACE)
            self.call(self.adapter.type_text, "o")
            self.seen(before="one two")
            assert keyboard.is_down(modifier)
        assert not keyboard.is_down(modifier)

    def test_caps_lock_changes_nothing(self, program):
        program.focus("text", "", 0)
        self.seen(obstacle=None, before="")
        tap(CAPS_LOCK)
        try:
            self.call(self.adapter.type_text, "One")
            self.seen(before="One")
        finally:
            tap(CAPS_LOCK)

    def test_the_new_notepad_gets_the_same_text_slowly(self, program, monkeypatch):
        monkeypatch.setattr(keyboard, "_NEW_NOTEPAD", "Edit")
        program.focus("text", "", 0)
        self.seen(obstacle=None, before="")
        self.call(self.adapter.type_text, "ö 😀 ")
        self.seen(before="ö 😀 ")

    def test_a_held_key_acts_once_and_never_reaches_the_program(self, program):
        program.focus("text", "one", 3)
        self.seen(obstacle=None, before="one")
        heard = []
        self.adapter.hot_key.connect(lambda key, down: heard.append(down))
        self.adapter.claim_keys(frozenset({F1}))
        with holding(virtual_key(F1)):
            self.until(lambda: heard == [True])
            self.adapter.claim_keys(frozenset())
            user32.keybd_event(virtual_key(F1), 0, 0, 0)
        self.until(lambda: heard == [True, False])
        self.call(self.adapter.type_text, "s")
        self.seen(before="ones")
        assert not program.received(F1)

    def test_a_claimed_key_can_be_pressed_for_the_writer(self, program):
        program.focus("text", "one", 3)
        self.seen(obstacle=None, before="one")
        heard, enter = [], Key(Qt.Key.Key_Return)
        self.adapter.hot_key.connect(lambda key, down: heard.append(down))
        self.adapter.claim_keys(frozenset({enter}))
        self.call(self.adapter.press, enter)
        self.seen(before="one\n")
        assert not heard
        program.press(enter)
        self.until(lambda: heard == [True, False])

    def test_shift_and_an_arrow_select(self, program):
        program.focus("text", "one", 3)
        self.seen(obstacle=None, before="one")
        self.call(self.adapter.press, Key(Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier), 2)
        self.seen(before="o", has_selection=True)

    def test_nothing_is_typed_once_the_focus_has_moved(self, program):
        program.focus("text", "one", 3)
        self.seen(before="one")
        program.focus("other", "two", 3)
        self.call(self.adapter.press, BACKSPACE)
        self.call(self.adapter.type_text, "x")
        self.seen(before="two")
        self.call(self.adapter.type_text, "s")
        self.seen(before="twos")

    def test_a_change_of_focus_is_announced(self, program):
        program.focus("text", "one", 3)
        with self.qtbot.waitSignal(self.adapter.changed, timeout=20_000):
            program.focus("other", "two", 3)

    def test_start_at_login_follows_the_switch_in_settings(self):
        command = [r"C:\Zoë Ж\foreword.exe", "--anywhere"]
        self.adapter.set_start_at_login(command)
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"{login._WINDOWS}\Run") as key:
            assert winreg.QueryValueEx(key, "Foreword")[0] == r'"C:\Zoë Ж\foreword.exe" --anywhere'
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{login._WINDOWS}\{login._APPROVED}") as key:
            winreg.SetValueEx(key, "Foreword", 0, winreg.REG_BINARY, b"\3" + bytes(11))
        assert not self.adapter.starts_at_login()
        self.adapter.set_start_at_login(command)
        assert self.adapter.starts_at_login()
