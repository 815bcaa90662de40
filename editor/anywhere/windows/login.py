"""Starting at log-in, through the user's Run key. The uninstaller removes the same values."""
# mypy: disable-error-code="attr-defined,name-defined"

import subprocess
import winreg
from contextlib import suppress

_WINDOWS = r"Software\Microsoft\Windows\CurrentVersion"
_RUN, _APPROVED = "Run", r"Explorer\StartupApproved\Run"
_NAME = "Foreword"


def starts_at_login() -> bool:
    """Turning it off in Settings or Task Manager leaves the command, and sets a bit elsewhere."""
    approval = _read(_APPROVED)
    is_turned_off = isinstance(approval, bytes) and int.from_bytes(approval[:1]) & 1
    return bool(_read(_RUN)) and not is_turned_off


def set_start_at_login(command: list[str] | None) -> None:
    for key_name in (_RUN, _APPROVED):
        with suppress(FileNotFoundError), _open(key_name, winreg.KEY_SET_VALUE) as key:
            winreg.DeleteValue(key, _NAME)
    if command:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{_WINDOWS}\{_RUN}") as key:
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, subprocess.list2cmdline(command))


def _read(key_name: str) -> object:
    with suppress(OSError), _open(key_name, winreg.KEY_READ) as key:
        return winreg.QueryValueEx(key, _NAME)[0]
    return None


def _open(key_name: str, access: int) -> winreg.HKEYType:
    return winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"{_WINDOWS}\{key_name}", access=access)
