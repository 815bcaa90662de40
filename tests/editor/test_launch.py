import subprocess
import sys

FINDER = """
import sys
from PySide6.QtGui import QFileOpenEvent
from editor.app import launch
app, window = launch([])
app.sendEvent(app, QFileOpenEvent(sys.argv[1]))
while window.tabs.current.blank:
    app.processEvents()
print(window.page.lines.text())
window.workers.close()
"""


def test_a_file_from_finder_is_opened(tmp_path):
    (tmp_path / "note.txt").write_text("From Finder", encoding="utf-8")
    shown = subprocess.check_output([sys.executable, "-c", FINDER, tmp_path / "note.txt"], text=True)
    assert shown == "From Finder\n"
