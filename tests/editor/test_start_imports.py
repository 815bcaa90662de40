"""What the first window does not need is not loaded for it."""

import subprocess
import sys

LATER = {
    "editor.anywhere.controller",
    "editor.assist.access.pointing.scanner",
    "editor.documents.printing",
    "editor.find.bar",
    "filelock",
    "lxml",
    "markdown_it",
}


def test_a_plain_start_leaves_the_larger_parts_for_later():
    program = "import sys, editor.app as app; _, it = app.launch([]); print(*sys.modules); it.workers.close()"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not LATER & set(done.stdout.split())
