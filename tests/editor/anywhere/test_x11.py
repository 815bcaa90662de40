"""The X11 adapter, and then the whole program, with real keys in a GTK and a Qt program."""

import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, TimeoutExpired

import pytest
from PySide6.QtGui import QKeySequence

if sys.platform != "linux":
    pytest.skip("X11 is for Linux", allow_module_level=True)

from benchmarks.anywhere.desktop import Desktop, until
from benchmarks.anywhere.watched import Watched
from editor.anywhere.linux.bus import Bus, Remote
from editor.anywhere.linux.x11 import X11Adapter
from editor.anywhere.linux.xtest import XTest
from tests.editor.anywhere.contract import Contract


class Sample:
    name = "sample"

    def __init__(self, desktop, toolkit):
        self.desktop = desktop
        script = Path(__file__).with_name("sample_program.py")
        self.process = desktop.start(sys.executable, script, toolkit, stdin=PIPE, stdout=PIPE)
        self.window = desktop.focus(f"Sample {toolkit}")

    def ask(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def focus(self, kind, text="", caret=None):
        self.desktop.xdotool("windowraise", self.window, "windowfocus", self.window)
        self.ask("focus", kind, text, len(text) if caret is None else caret)

    def text(self):
        return self.ask("text")

    def select_all(self):
        self.ask("select_all")

    def press(self, key):
        self.desktop.xdotool("key", QKeySequence(key.code).toString())

    def received(self, key):
        return QKeySequence(key.code).toString() in self.ask("keys")

    def comes_to_hold(self, text):
        until(lambda: self.text() == text, 20)
        assert self.text() == text


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as desktop:
        desktop.environment["QT_LINUX_ACCESSIBILITY_ALWAYS_ON"] = "1"  # They start before Foreword does.
        bus = Bus(desktop.environment["DBUS_SESSION_BUS_ADDRESS"], patience=60)
        bus.call(Remote("org.a11y.Bus", "/org/a11y/bus"), "org.a11y.Bus.GetAddress")
        bus.close()
        yield desktop


@pytest.fixture(scope="module")
def samples(desktop):
    return {toolkit: Sample(desktop, toolkit) for toolkit in ("gtk", "qt")}


@pytest.fixture(params=["gtk", "qt"])
def program(request, samples):
    return samples[request.param]


class TestAdapter(Contract):
    @pytest.fixture
    def adapter(self, qapp, desktop, monkeypatch, tmp_path):
        for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
            monkeypatch.setenv(name, desktop.environment[name])
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
        adapter = X11Adapter()
        adapter.start()
        yield adapter
        adapter.stop()

    def test_no_window_takes_the_focus_between_the_last_check_and_the_keys(
        self, adapter, desktop, samples, monkeypatch
    ):
        meant, other = samples["gtk"], samples["qt"]
        other.focus("text")
        meant.focus("text")
        assert until(lambda: adapter.snapshot(lambda _: None).window == int(meant.window))
        send = XTest._send_batch

        def send_late(*arguments):
            with suppress(TimeoutExpired):
                desktop.start("xdotool", "windowfocus", other.window).wait(2)
            send(*arguments)

        monkeypatch.setattr(XTest, "_send_batch", send_late)
        adapter.type_text("private")
        meant.comes_to_hold("private")
        assert until(lambda: desktop.xdotool("getwindowfocus") == other.window)
        assert other.text() == ""


@pytest.fixture(scope="class")
def foreword(desktop):
    watched = Watched(desktop)
    yield watched
    desktop.stop(watched.process)


class TestWholeProgram:
    @pytest.fixture(autouse=True)
    def _set_up(self, desktop, foreword):
        self.xdotool, self.foreword = desktop.xdotool, foreword

    def slot(self, program, text, word):
        program.focus("button")
        self.foreword.settled(obstacle="NO_FIELD")
        program.focus("text", text)
        return self.foreword.settled(before=text, shown=True)["chips"].index(word)

    def test_a_key_corrects_a_word_and_another_takes_it_back(self, program):
        self.xdotool("key", f"F{1 + self.slot(program, '😀 I did not recieve', 'receive')}")
        program.comes_to_hold("😀 I did not receive ")
        self.foreword.settled()
        self.xdotool("key", "F8")
        program.comes_to_hold("😀 I did not recieve")

    def test_a_click_takes_a_chip_and_leaves_the_focus_and_the_line_alone(self, program):
        slot = self.slot(program, "See you tom", "tomorrow")
        state = self.foreword.state()
        assert state["bar"][1] >= state["caret"][1] + state["caret"][3]
        self.xdotool("mousemove", *state["centres"][slot], "click", 1, "mousemove", 1200, 10)
        program.comes_to_hold("See you tomorrow ")
        assert self.xdotool("getwindowfocus") == program.window

    @pytest.mark.parametrize("trouble", ["caps lock", "layout", "second layout", "held"])
    def test_the_state_of_the_keyboard_changes_nothing(self, desktop, program, trouble):
        key = f"F{1 + self.slot(program, 'See you tom', 'tomorrow')}"
        begin, end = {
            "caps lock": (["xdotool", "key", "Caps_Lock", key], ["xdotool", "key", "Caps_Lock"]),
            "layout": (["sh", "-c", f"setxkbmap ru && xdotool key {key}"], ["setxkbmap", "us"]),
            "second layout": (["sh", "-c", f"setxkbmap ru,us && xdotool key {key}"], ["setxkbmap", "us"]),
            "held": (["xdotool", "keydown", key, "sleep", "0.9"], ["xdotool", "keyup", key]),
        }[trouble]
        desktop.run(*begin)
        until(lambda: program.text().endswith(" "), 20)
        desktop.run(*end)
        self.foreword.settled()
        self.xdotool("type", "x")
        program.comes_to_hold("See you tomorrow x")

    def test_a_password_reaches_no_chip_or_file(self, desktop, program):
        program.focus("password")
        self.xdotool("type", "zorblatt")
        state = self.foreword.settled(obstacle="PASSWORD")
        assert (state["obstacle"], state["before"], state["shown"]) == ("PASSWORD", "", False)
        self.xdotool("key", "F1")
        assert until(lambda: "F1" in program.ask("keys"))
        assert not [
            path for path in desktop.folder.rglob("*") if path.is_file() and b"zorbl" in path.read_bytes()
        ]

    def test_typing_goes_on_while_foreword_hangs(self, program):
        self.slot(program, "See you tom", "tomorrow")
        os.kill(self.foreword.process.pid, signal.SIGSTOP)
        try:
            self.xdotool("key", "F1", "a", "t", "o")
            program.comes_to_hold("See you tomato")
        finally:
            os.kill(self.foreword.process.pid, signal.SIGCONT)
        assert self.foreword.settled(before="See you tomato")["before"] == program.text() == "See you tomato"
