"""Chips taken at speed in real programs under X11: wrong texts, delay, idle load and a planted password.

`python -m benchmarks.anywhere.chips COUNT NAME...` runs fewer chips, or only some of the programs.
"""

import os
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from ctypes import c_ulong
from statistics import median, quantiles
from unittest.mock import patch

import psutil

from benchmarks.anywhere.desktop import Desktop
from benchmarks.anywhere.programs import PROGRAMS, Program
from benchmarks.anywhere.watched import Watched
from benchmarks.harness import Inputs, Missing, Result, Row, Target, table
from editor.anywhere.linux.xlib import Display
from predictor.text.words import straighten

ONLY_WHEN_NAMED = True
_CHIPS = 1000
_F1, _F8, _SHIFT, _CAPS_LOCK = 0xFFBE, 0xFFC5, 0xFFE1, 0xFFE5
_CORE_KEYBOARD = 0x100
_TROUBLES = ("none", "correction", "accent", "emoji", "layout", "caps lock", "held key", "focus")
_MISSPELT = ("recieve", "becuase", "freind", "wierd")
_STARTS = {"correction": _MISSPELT, "focus": _MISSPELT, "accent": ("caf", "fianc", "clich")}
_PLAIN_STARTS = ("th", "wh", "pe", "tom", "be", "ho", "mor", "st")
_CHIPS_IN_A_TEXT = 16
_IDLE_SECONDS = 10
_PASSWORD = "zorblattquim"
_OTHER = """
from PySide6.QtWidgets import *
app = QApplication(["other"]); field = QLineEdit(windowTitle="Other"); field.show(); app.exec()
"""


class _Trial:
    """Plays the writer. What a field holds is read back from its program after every chip."""

    def __init__(self, desktop: Desktop, program: Program) -> None:
        self.desktop, self.chance = desktop, random.Random(1)
        self.delays: list[float] = []
        self.counts: Counter[str] = Counter()
        (home := desktop.folder / "foreword").mkdir()
        (home / "settings.ini").write_text("[anywhere]\nlearn=true\n")
        desktop.run("setxkbmap", "us,ru")
        desktop.start("openbox")
        self.foreword = Watched(desktop)
        desktop.start(sys.executable, "-c", _OTHER)
        self.other = int(desktop.focus("Other"))
        desktop.start(program.executable, *program.arguments(desktop))
        self.window = int(desktop.focus("Sample"))
        with patch.dict(os.environ, DISPLAY=desktop.environment["DISPLAY"]):
            self.display = Display()
        self.foreword.settled(60, obstacle=None, shown=True)

    def key(self, keysym: int, *states: bool) -> None:
        code = self.display.call("XKeysymToKeycode", c_ulong(keysym)) & 0xFF
        for is_down in states or (True, False):
            self.display.call("XTestFakeKeyEvent", code, is_down, c_ulong())
        self.display.call("XSync", False)

    def type(self, text: str) -> None:
        for character in text:
            self.key(ord(character))

    def clear(self) -> str:
        self.desktop.xdotool("key", "ctrl+a", "BackSpace")
        self.foreword.settled(before="")
        self.desktop.xdotool("type", "So ")
        return str(self.foreword.settled(before="So ")["before"])

    def take_chip(self, text: str, trouble: str) -> str | None:
        """Returns the text that follows, or None if the field must be cleared."""
        if trouble == "emoji":
            self.desktop.xdotool("type", "--delay", 150, "😀 ")
            text = self.foreword.settled(1, before=text + "😀 ")["before"]
            self.counts["after an emoji"] += text.endswith("😀 ")
        start = self.chance.choice(_STARTS.get(trouble, _PLAIN_STARTS))
        self.type(start[:-1])
        self.foreword.settled(before=text + start[:-1])
        pressed = time.monotonic()
        self.type(start[-1])
        state = self.foreword.settled(before=text + start)
        if state["before"] != text + start or not state["shown"]:
            self.counts["with no chips"] += 1
            return None
        self.delays.append(state["painted"] - pressed)
        chips = [chip for chip in state["chips"] if chip]
        chip = self.chance.choice([chip for chip in chips if not chip.isascii()] or chips)
        self.counts["with accents"] += not chip.isascii()
        self.press_chip_key(_F1 + state["chips"].index(chip), trouble)
        goal = f"{text}{chip} "
        now = self.foreword.settled(0.3 if trouble == "focus" or "'" in chip else 5, before=goal)["before"]
        if trouble == "focus" and straighten(now) not in map(straighten, (goal, text + start)):
            self.counts["stopped and taken back"] += 1
            self.key(_F8)
            now = self.foreword.settled(5, before=text + start)["before"]
        if straighten(now) == straighten(goal):  # A word processor curls apostrophes.
            return str(now)
        self.counts["refused" if now == text + start else "wrong"] += 1
        if now != text + start:
            print(f"With {trouble}: {now[-40:]!r}, and not {goal[-40:]!r}", file=sys.stderr)
        return None

    def press_chip_key(self, key: int, trouble: str) -> None:
        if trouble == "layout":
            self.display.call("XkbLockGroup", _CORE_KEYBOARD, 1)
        if trouble == "caps lock":
            self.key(_CAPS_LOCK)
        self.key(key, True)
        if trouble == "held key":
            self.key(_SHIFT, True)
            time.sleep(0.15)
        self.key(key, False)
        if trouble == "focus":
            time.sleep(self.chance.uniform(0.04, 0.25))
            self.display.activate(self.other)
            other = self.foreword.settled(program="other", obstacle=None)
            if other["program"] != "other" or other["obstacle"]:
                raise RuntimeError(f"The other window was not read: {other}")
            if other["before"]:
                self.counts["wrong"] += 1
                print(f"In the other window: {other['before']!r}", file=sys.stderr)
                self.desktop.xdotool("key", "ctrl+a", "BackSpace")
            self.display.activate(self.window)
            while self.foreword.settled(obstacle=None)["program"] == "other":
                time.sleep(0.01)
        elif trouble in ("layout", "caps lock", "held key"):
            time.sleep(0.05)
            self.foreword.settled()
            self.display.call("XkbLockGroup", _CORE_KEYBOARD, 0)
            self.key(*((_CAPS_LOCK,) if trouble == "caps lock" else (_SHIFT, False)))

    def idle_load(self) -> float:
        process = psutil.Process(self.foreword.process.pid)
        process.cpu_percent()
        time.sleep(_IDLE_SECONDS)
        return process.cpu_percent()

    def password_finds(self) -> int:
        """In how many chips, files and logs a password turns up after it was typed in its field."""
        self.desktop.xdotool("key", "Tab", "type", f"{_PASSWORD} {_PASSWORD} ")
        seen = [self.foreword.settled(obstacle="PASSWORD")]
        self.desktop.xdotool("key", "shift+Tab")
        self.foreword.settled(obstacle=None)
        text = self.clear()
        self.type(_PASSWORD[:3])
        seen.append(self.foreword.settled(before=text + _PASSWORD[:3]))
        self.desktop.stop(self.foreword.process)
        files = [self.foreword.log, *(self.desktop.folder / "foreword").rglob("*")]
        contents = [path.read_bytes() for path in files if path.is_file()] + [
            str(state).encode() for state in seen
        ]
        return sum(_PASSWORD[:8].encode() in content for content in contents)


def rows(inputs: Inputs | None, count: int = _CHIPS, names: Sequence[str] = ("",)) -> Iterator[Row]:
    for name, program in PROGRAMS.items():
        if not any(part in name for part in names):
            continue
        if not program.is_installed:
            yield Row("Wrong texts", name, "", Missing(f"{program.executable} is not installed"))
            continue
        with Desktop() as desktop:
            trial, text, size = _Trial(desktop, program), None, f"{count:,} chips"
            for number in range(count):
                text = text if text and number % _CHIPS_IN_A_TEXT else trial.clear()
                text = trial.take_chip(text, _TROUBLES[number % len(_TROUBLES)])
            wrong = trial.counts.pop("wrong", 0)
            note = ", ".join(f"{times} {what}" for what, times in trial.counts.items())
            yield Row("Wrong texts", name, size, Result(wrong, "", note=note), target=Target(0))
            slow = quantiles(trial.delays, n=100, method="inclusive")[-1]
            note = f"median {1000 * median(trial.delays):.0f} ms"
            yield Row("Key to chips, p99", name, size, Result(slow, note=note), target=Target(0.05))
            yield Row("Idle load", name, "in a field", Result(trial.idle_load(), "%"), target=Target(1))
            if program.has_password:
                yield Row(
                    "Password found",
                    name,
                    "learning on",
                    Result(trial.password_finds(), ""),
                    target=Target(0),
                )
            trial.display.call("XCloseDisplay")


if __name__ == "__main__":
    for row in rows(None, int(sys.argv[1]), sys.argv[2:] or ("",)):
        print(table.line(row), flush=True)
