"""What Explorer and Task Manager show about an executable."""

from typing import Any

from installers.product import COPYRIGHT, NAME, PROGRAMS, VERSION

_ENGLISH, _UNICODE = 0x0409, 1200


def version_resource(program: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    strings = {
        "FileDescription": PROGRAMS[program],
        "FileVersion": VERSION,
        "InternalName": program,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    table = info.StringTable(
        f"{_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*pair) for pair in strings.items()]
    )
    languages = info.VarFileInfo([info.VarStruct("Translation", [_ENGLISH, _UNICODE])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), languages])
