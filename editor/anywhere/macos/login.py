"""Starting at log-in, as a launch agent. A login item from `SMAppService` could not be given arguments."""

import plistlib
from pathlib import Path

_BUNDLE = "org.foreword.editor"
_LABEL = f"{_BUNDLE}.anywhere"


def starts_at_login() -> bool:
    return _file().is_file()


def set_start_at_login(command: list[str] | None) -> None:
    if not command:
        _file().unlink(missing_ok=True)
        return
    agent = {
        "AssociatedBundleIdentifiers": [_BUNDLE],  # System Settings then lists it by name and icon.
        "Label": _LABEL,
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # Or else launchd throttles it.
        "ProgramArguments": command,
        "RunAtLoad": True,
    }
    _file().parent.mkdir(parents=True, exist_ok=True)
    _file().write_bytes(plistlib.dumps(agent))
    _file().chmod(0o644)  # launchd refuses one that others can change.


def _file() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
