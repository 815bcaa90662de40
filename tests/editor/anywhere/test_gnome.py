"""The whole program under GNOME on Wayland, where that is installed. It is too large for CI."""

import shutil
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

if not (shutil.which("gnome-shell") and shutil.which("ibus") and shutil.which("Xwayland")):
    pytest.skip("GNOME is not installed", allow_module_level=True)

from benchmarks.anywhere.desktop import until
from benchmarks.anywhere.gnome import Gnome
from benchmarks.anywhere.watched import Watched

F1, F8 = 0xFFBE, 0xFFC5


def test_a_chip_corrects_a_word_and_a_password_bypasses_the_input_method():
    with Gnome() as gnome:
        foreword = Watched(gnome)
        script = Path(__file__).with_name("sample_program.py")
        program = gnome.start(sys.executable, script, "gtk", stdin=PIPE)
        foreword.settled(60, obstacle=None, shown=True)
        assert until(lambda: gnome.run("ibus", "engine") == "foreword")
        gnome.type("we recieve")
        state = foreword.settled(before="we recieve")
        gnome.press(F1 + state["chips"].index("receive"))
        assert foreword.settled(before="we receive ")["before"] == "we receive "
        gnome.press(F8)
        assert foreword.settled(before="we recieve")["before"] == "we recieve"
        print('["focus", "password", "", 0]', file=program.stdin, flush=True)
        assert foreword.settled(obstacle="PASSWORD")["obstacle"] == "PASSWORD"
        assert until(lambda: gnome.run("ibus", "engine") != "foreword")
