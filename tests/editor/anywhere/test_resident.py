"""One process holds the editor and the suggestions in other programs."""

import subprocess
import sys

PROGRAM = """
import sys
from PySide6.QtGui import QCloseEvent
from PySide6.QtTest import QTest
from editor.anywhere.options import ANYWHERE
from editor.app import make_application, parse, start
from editor.anywhere import adapter, systems
systems.make_adapter = adapter.Adapter  # No real desktop is touched.
options = parse(sys.argv[1:]); app = make_application(options); resident = start(app, options)
try:
{}
finally:
    resident.workers.close()
"""


def run(steps, *arguments):
    source = PROGRAM.format("\n".join(f"    {step}" for step in steps))
    done = subprocess.run(
        [sys.executable, "-c", source, *arguments], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_it_is_off_and_unloaded_until_turned_on():
    assert run(["print(resident.tray, 'editor.anywhere.controller' in sys.modules)"]) == ["None", "False"]


def test_the_editor_opens_later_and_is_only_put_away_when_closed():
    steps = [
        "print(resident.window)",
        "window = resident.show_editor(); print(window.loader is resident.tray.controller.host.loader)",
        "QTest.keyClicks(window.page, 'Kept'); app.sendEvent(window.windowHandle(), QCloseEvent())",
        "print(window.isVisible(), window.page.toPlainText())",
        "resident.settings[ANYWHERE] = False; print(window.isVisible())",
    ]
    assert run(steps, "--anywhere") == ["None", "True", "False", "Kept", "True"]
