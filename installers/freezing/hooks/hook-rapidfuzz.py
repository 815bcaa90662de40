"""It picks a compiled module for the processor by name, and falls back silently to slow Python."""

from PyInstaller.utils.hooks import collect_delvewheel_libs_directory, collect_submodules

hiddenimports = collect_submodules("rapidfuzz")
datas, binaries = collect_delvewheel_libs_directory("rapidfuzz")  # On Windows, its C++ library.
