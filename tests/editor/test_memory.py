import platform
import subprocess
import sys

import pytest

# Freed blocks below one that is still in use are what glibc keeps.
CLOSING = """
import psutil
from PySide6.QtTest import QTest
from editor.app import launch
app, window = launch([])
while window.loader.loading:
    QTest.qWait(20)
size = lambda: psutil.Process().memory_info().rss / 1e6
blocks = [b"x" * 50_000 for _ in range(2000)]
blocks = blocks[::100] + blocks[-1:]
before = size()
window.files.close(window.tabs.current)
for _ in range(300):
    QTest.qWait(20)
    if before - size() > 50:
        break
print(before - size())
window.workers.close()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has to be asked")
def test_closing_a_tab_asks_glibc_for_freed_memory():
    """That the document itself is freed is in test_endurance.py."""
    assert float(subprocess.check_output([sys.executable, "-c", CLOSING], text=True, timeout=120)) > 50
