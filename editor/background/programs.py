"""How the editor starts Foreword's other programs."""

import sys
from pathlib import Path

_PACKAGES = {"foreword": "editor", "lmbuild": "lmbuild"}
_RUN = "import runpy, sys; sys.path.append({!r}); runpy.run_module({!r}, run_name='__main__', alter_sys=True)"


def command(program: str) -> list[str]:
    """A packaged Foreword has them beside its own executable. Otherwise this Python runs them."""
    if getattr(sys, "frozen", False):
        return [str(Path(sys.executable).with_name(program + ".exe" * (sys.platform == "win32")))]
    # The working folder is the writer's, so nothing is imported from it; a checkout is named instead.
    return [sys.executable, "-P", "-c", _RUN.format(str(Path(__file__).parents[2]), _PACKAGES[program])]
