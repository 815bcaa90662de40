"""Starting the editor, until it shows chips, beside a bare PySide6 text window."""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Inputs, Missing, Row, Target, in_turns, time_command
from benchmarks.window.stage import BARE, LARGE, prose, source

_BARE = """
import sys
from PySide6.QtWidgets import QApplication, QPlainTextEdit
app = QApplication([]); page = QPlainTextEdit(); page.resize(980, 720); page.show()
for name in sys.argv[1:]:
    page.setPlainText(open(name, encoding="utf-8").read())
app.processEvents(); page.repaint(); print(flush=True); app.exec()
"""
_EDITOR = """
import sys
from editor.start import import_app
app, window = import_app().launch(sys.argv[1:])
def report():
    if window.suggestions.best:
        window.repaint(); print(flush=True)
window.suggestions.offered.connect(report); window.suggestions.refresh_soon(); app.exec()
"""


def rows(inputs: Inputs) -> Iterator[Row]:
    start = partial(time_command, sys.executable, "-c", until_line=True)
    theirs, ours = in_turns(partial(start, _BARE), partial(start, _EDITOR), rounds=11)
    yield Row("Start-up", "window", "empty", ours, BARE, theirs, Target(ratio=4, megabytes=200))
    path = source(inputs)
    if not isinstance(path, Missing):
        text, path = prose(path, LARGE), inputs.scratch / "window-start.txt"
        path.write_text(text, encoding="utf-8")
    theirs, ours = in_turns(partial(start, _BARE, path), partial(start, _EDITOR, path), rounds=3)
    yield Row("Start-up", "window", "10 MB", ours, BARE, theirs)
