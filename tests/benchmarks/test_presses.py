import subprocess
import sys
from pathlib import Path


def test_every_press_is_counted(tmp_path):
    """Only `?` and `!` need Shift, which is held for both. `Zq` is taken back for `zq`."""
    (path := tmp_path / "text.txt").write_text("Zq?!\n\nzq", encoding="utf-8")
    command = [sys.executable, "-m", "benchmarks.window.presses", str(path)]
    output = subprocess.run(
        command, capture_output=True, text=True, check=True, cwd=Path(__file__).parents[2]
    )
    assert output.stdout.splitlines()[-1].split() == ["All", "6", "8", "-33.3%", "12.5%"]
