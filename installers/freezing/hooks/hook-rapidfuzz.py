"""It picks a compiled module for the processor by name, and falls back silently to slow Python."""

from PyInstaller.utils.hooks import collect_submodules

hiddenimports = collect_submodules("rapidfuzz")
