"""Times what the access modes add to the start and to a keystroke, beside the plain editor in one run."""

import os
import tempfile
import time
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.window_typing import settle, timed
from editor.access.modes import Access
from editor.access.presets import PLAIN, PRESETS, apply_preset
from editor.app import launch

TEXT = "We walked along the river after lunch, and talked about what we would do in the summer. " * 2


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOREWORD_HOME"] = folder
        _, window = launch([])
        while not window.suggestions.best:
            settle(0.05)
        print("Milliseconds from a key to the painted window: median, p99")
        for name in (PLAIN, *PRESETS):
            apply_preset(window.settings, PLAIN)
            apply_preset(window.settings, name)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # The modes that stopped.
            window.page.clear()
            settle(4 if name == "Hear it" else 0.3)
            times = []
            for key in TEXT:
                times.append(timed(time.perf_counter, partial(QTest.keyClicks, window.page, key)))
                settle(0.01)
            median, p99 = np.percentile(times, [50, 99])
            print(f"{name:14} {median:5.2f} {p99:5.2f}", *window.notices.texts()[1:])
        print(f"Starting with every mode off: {timed(time.perf_counter, partial(Access, window)):.2f} ms")
        window.stopping = True
        window.close()
        window.engine.close()


if __name__ == "__main__":
    main()
