"""Which of Foreword's modules can be imported only on another system."""

import sys

_ADAPTERS = {"darwin": "macos", "linux": "linux", "win32": "windows"}
_FOREIGN = tuple(f"editor.anywhere.{name}." for system, name in _ADAPTERS.items() if system != sys.platform)


def is_for_this_system(module: str) -> bool:
    return not f"{module}.".startswith(_FOREIGN)
