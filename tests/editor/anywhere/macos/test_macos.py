"""The macOS adapter, against a fake Mac. The installer's smoke test runs it on a real one."""

import ctypes
import os
import plistlib
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest
from PySide6.QtCore import QRect, Qt

from editor.anywhere.adapter import Key
from editor.anywhere.snapshot import Obstacle
from tests.editor.anywhere.contract import F1, Contract
from tests.editor.anywhere.macos.fakes import CANNOT_COMPLETE, PID, Mac

PACKAGE = "editor.anywhere.macos"


@pytest.fixture
def program():
    return Mac()


@pytest.fixture
def adapter(qapp, program, monkeypatch, tmp_path):
    """The package is imported afresh over the fakes, and forgotten afterwards."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    with patch.dict(sys.modules, program.modules()):
        for name in [name for name in sys.modules if name.startswith(PACKAGE)]:
            del sys.modules[name]
        with patch.object(ctypes, "CDLL", return_value=program.carbon()):
            import_module(f"{PACKAGE}.carbon").constant = lambda name: ctypes.c_void_p(1)
        adapter = import_module(f"{PACKAGE}.adapter").MacAdapter()
        adapter.start()
        yield adapter
        adapter.stop()
    assert not program.hot_keys


class TestMac(Contract):
    def test_without_permission_it_says_so_and_opens_the_settings(self, program):
        program.is_trusted = False
        assert self.adapter.obstacle() == Obstacle.NO_PERMISSION
        self.seen(obstacle=Obstacle.NO_PERMISSION)
        self.adapter.request_permission()
        assert program.opened[0].endswith("Privacy_Accessibility")
        program.is_trusted = True
        assert self.adapter.obstacle() is None

    @pytest.mark.parametrize(
        ("change", "obstacle"),
        [
            (lambda mac: setattr(mac, "is_input_secure", True), Obstacle.SECURE_INPUT),
            (lambda mac: setattr(mac, "front", os.getpid()), Obstacle.OWN_WINDOW),
            (lambda mac: setattr(mac.control, "is_editable", False), Obstacle.NO_FIELD),
            (lambda mac: mac.control.errors.update(AXSubrole=CANNOT_COMPLETE), Obstacle.UNREADABLE),
            (lambda mac: mac.control.attributes.clear(), Obstacle.UNREADABLE),
            (lambda mac: mac.control.attributes.update(AXSubrole="AXSecureTextField"), Obstacle.PASSWORD),
            (
                lambda mac: mac.control.attributes.update(AXDOMClassList=["xterm-helper-textarea"]),
                Obstacle.TERMINAL,
            ),
        ],
    )
    def test_what_is_secret_or_unknown_is_never_read(self, program, change, obstacle):
        program.focus("text", "hunter2", 7)
        change(program)
        self.seen(obstacle=obstacle, program="TextEdit")
        assert not program.control.was_read

    def test_a_field_without_ranges_is_read_whole(self, program):
        program.focus("text", "😀 one two", 7)
        program.control.has_ranges = False
        self.seen(before="😀 one t", after="wo", caret=None)

    def test_an_emoji_that_the_range_cuts_is_left_out(self, program):
        program.focus("text", "😀" * 1000 + "a", 1001)
        self.seen(before="😀" * 999 + "a")

    def test_the_caret_is_at_the_end_of_the_last_character(self, program):
        program.focus("text", "one", 3)
        self.seen(caret=QRect(30, 30, 1, 20))

    def test_typing_is_announced(self, program):
        program.focus("text", "one", 3)
        self.seen(before="one")
        with self.qtbot.waitSignal(self.adapter.changed):
            self.call(self.adapter.type_text, "s")

    def test_a_shortcut_follows_the_layout(self, program):
        program.layout = {0: "q", 12: "a"}
        self.seen(program="TextEdit")
        self.call(self.adapter.press, Key(Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier))
        assert program.keys == [(12, 0x100000)]

    def test_nothing_is_typed_once_another_program_is_in_front(self, program):
        self.seen(program="TextEdit")
        program.front = os.getpid()
        self.call(self.adapter.type_text, "x")
        self.call(self.adapter.press, Key(Qt.Key.Key_Backspace))
        assert not program.keys

    def test_a_held_key_stays_ours_until_it_is_let_go(self, program):
        heard = []
        self.adapter.hot_key.connect(lambda key, down: heard.append(down))
        self.adapter.claim_keys(frozenset({F1}))
        program.move(F1, is_down=True)
        self.adapter.claim_keys(frozenset())
        program.move(F1, is_down=False)
        assert heard == [True, False]
        assert not program.hot_keys

    @pytest.mark.parametrize(("name", "is_woken"), [("Google Chrome", True), ("TextEdit", False)])
    def test_only_chromium_is_asked_for_its_enhanced_interface(self, program, name, is_woken):
        program.name = name
        self.seen(program=name)
        assert ((PID, "AXEnhancedUserInterface") in program.turned_on) == is_woken

    def test_the_bar_becomes_a_panel_that_does_not_activate(self, monkeypatch):
        module, panel = import_module(f"{PACKAGE}.panel"), Mock(styleMask=lambda: 0x10)
        monkeypatch.setattr(module, "QGuiApplication", SimpleNamespace(platformName=lambda: "cocoa"))
        module.objc.objc_object = lambda c_void_p: SimpleNamespace(window=lambda: panel)
        module.AppKit.NSWindowStyleMaskNonactivatingPanel = 0x80
        module.AppKit.NSWindowCollectionBehaviorCanJoinAllSpaces = 0x1
        module.AppKit.NSWindowCollectionBehaviorFullScreenAuxiliary = 0x100
        self.adapter.keep_from_focus(Mock(winId=lambda: 1))
        panel.setStyleMask_.assert_called_once_with(0x90)
        panel._setPreventsActivation_.assert_called_once_with(True)

    def test_the_launch_agent_runs_the_command(self, tmp_path):
        self.adapter.set_start_at_login(["/A & B/foreword", "--anywhere"])
        (file,) = (tmp_path / "Library" / "LaunchAgents").iterdir()
        agent = plistlib.loads(file.read_bytes())
        assert (agent["ProgramArguments"], agent["RunAtLoad"]) == (["/A & B/foreword", "--anywhere"], True)
        assert agent["Label"] == file.stem
