"""Starting at log-in, by the desktop entry that every Linux desktop reads."""

import re
from pathlib import Path

from platformdirs import user_config_path


def entry() -> Path:
    return user_config_path() / "autostart" / "foreword.desktop"


def write_entry(command: list[str] | None) -> None:
    if command is None:
        entry().unlink(missing_ok=True)
        return
    entry().parent.mkdir(parents=True, exist_ok=True)
    lines = ["[Desktop Entry]", "Type=Application", "Name=Foreword", "Icon=foreword"]
    entry().write_text("\n".join([*lines, f"Exec={' '.join(map(_quoted, command))}\n"]), encoding="utf-8")


def _quoted(argument: str) -> str:
    """The format escapes twice: once for the argument, and once for the line."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'
