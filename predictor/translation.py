"""Puts messages into the user's language, from the gettext catalogues in `resources/translations`."""

import gettext
import io

import polib

from predictor.paths import RESOURCES

CATALOGUES = RESOURCES / "translations"
_catalogue = gettext.NullTranslations()


def use_language(code: str) -> None:
    """Call it before any message is made. A language with no catalogue gets English."""
    global _catalogue
    path = CATALOGUES / f"{code}.po"
    if path.is_file():
        _catalogue = gettext.GNUTranslations(io.BytesIO(polib.pofile(str(path)).to_binary()))
    else:
        _catalogue = gettext.NullTranslations()


def tr(message: str, /, **values: object) -> str:
    """`message` is a literal, whole sentence or label, with a `{name}` for each value."""
    return _catalogue.gettext(message).format(**values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The same, in the form that `count` calls for. The messages may use `{count}`."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)
