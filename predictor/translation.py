"""Puts messages into the user's language, from the gettext catalogues in `resources/translations`."""

import errno
import gettext
import io
import os
import re
import string
from typing import Any

from predictor.paths import RESOURCES

CATALOGUES = RESOURCES / "translations"
ENGLISH = "en"
LANGUAGE_VARIABLE = "FOREWORD_INTERFACE_LANGUAGE"
"""The editor sets it, so that the programs it starts, and their workers, speak its language."""


class _Translator(string.Formatter):
    """One language's messages, and its way of writing numbers."""

    def __init__(self, code: str) -> None:
        self.code, self.catalogue = ENGLISH, gettext.NullTranslations()
        path = CATALOGUES / f"{code}.po"
        if code != ENGLISH and path.is_file():
            import polib  # English starts sooner without it.

            compiled = io.BytesIO(polib.pofile(str(path)).to_binary())
            self.code, self.catalogue = code, gettext.GNUTranslations(compiled)
        thousands, decimal = re.split(r"\d+", self.catalogue.info().get("x-number", "1,234.5"))[1:3]
        self._separators = str.maketrans({",": thousands, ".": decimal})

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(self._separators) if isinstance(value, int | float) else text


_translator = _Translator(os.environ.get(LANGUAGE_VARIABLE, ENGLISH))


def use_language(code: str) -> None:
    """Call it before any message is made. A language with no catalogue gets English."""
    global _translator
    if code != _translator.code:
        _translator = _Translator(code)


def current_language() -> str:
    return _translator.code


def language_names() -> dict[str, str]:
    """Each language's own name for itself, by its code."""
    names = {ENGLISH: "English"}
    for path in sorted(CATALOGUES.glob("*.po")):
        # Parsing every catalogue for one header would slow the start.
        found = re.search(r'"X-Language-Name: (.+)\\n"', path.read_text(encoding="utf-8"))
        names[path.stem] = found[1] if found else path.stem
    return names


def tr(message: str, /, **values: object) -> str:
    """`message` is a literal, whole sentence or label, with a `{name}` for each value."""
    return _translator.format(_translator.catalogue.gettext(message), **values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The same, in the form that `count` calls for. The messages may use `{count}`."""
    return _translator.format(_translator.catalogue.ngettext(one, many, count), count=count, **values)


def os_reason(error: OSError) -> str:
    """The system's reason for an error. It gives that in English, so the common ones are translated."""
    reasons: dict[int | None, str] = {
        errno.EACCES: tr("Permission denied"),
        errno.ENOENT: tr("No such file or directory"),
        errno.ENOSPC: tr("No space left on device"),
        errno.EROFS: tr("Read-only file system"),
    }
    return reasons.get(error.errno) or error.strerror or str(error)
