import subprocess
import sys

import pytest

# What Qt does on macOS, for a logout and for Quit in the Dock alike: it asks to commit data, then closes.
QUIT = """
import sys
from types import SimpleNamespace
from editor.app import launch
from editor.documents import commands
from editor.window import lifecycle
app, window = launch([])
lifecycle.sys = SimpleNamespace(platform="darwin", stderr=sys.stderr)
lifecycle.is_macos_logging_out = lambda: sys.argv[1] != "dock"
commands.ask = lambda *_, **__: print("asked")
window.page.insertPlainText("unsaved words")
app.findChild(lifecycle.Lifecycle)._before_logout(None)  # Only Qt can emit the signal.
if sys.argv[1] == "called off":
    app.processEvents()
print("closed" if window.close() else "open")
window.workers.close()
"""


@pytest.mark.parametrize(
    ("reason", "outcome"), [("logout", "closed"), ("dock", "asked open"), ("called off", "asked open")]
)
def test_only_a_logout_closes_without_a_question(home, reason, outcome):
    printed = subprocess.check_output([sys.executable, "-c", QUIT, reason], text=True, timeout=120)
    assert printed.split() == outcome.split()
    assert "unsaved words" in next(home.glob("recovery/*.jsonl")).read_text()
