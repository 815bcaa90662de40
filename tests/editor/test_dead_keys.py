"""Real dead keys under X11, pressed while the editor is too busy to read them."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("X11 is for Linux", allow_module_level=True)

from benchmarks.anywhere.desktop import Desktop

# Key 48 is the dead acute accent. Nothing is read from the X server until xdotool has ended.
TYPING = """
import subprocess
from benchmarks.window import stage
from benchmarks.window.clock import wait, wait_until
window = stage.editor()
subprocess.run(["xdotool", "windowfocus", str(window.winId()), "key", "Shift_L"], check=True)
subprocess.run(["setxkbmap", "us", "-variant", "intl"], check=True)
wait_until(window.page.hasFocus)
wait(0.5)
for keys, length in (("c a f 48 e s space 48 a b 48", 8), ("o x", 10)):
    subprocess.run(["xdotool", "key", *keys.split()], check=True)
    wait_until(lambda: window.page.lines.size >= length)
print(window.page.lines.text())
window.workers.close()
"""


def test_a_composed_letter_does_not_overtake_queued_keys():
    with Desktop() as desktop:
        assert desktop.run(sys.executable, "-c", TYPING) == "Cafés ábóx"
