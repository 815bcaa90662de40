"""The language of menus and messages, which need not be the one that is written in."""

import os

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from editor.settings.store import Setting, Settings
from predictor.translation import ENGLISH, LANGUAGE_VARIABLE, current_language, language_names, use_language

LANGUAGE_NAMES = language_names()
INTERFACE_LANGUAGE = Setting("appearance/language", "", ("", *LANGUAGE_NAMES))
"""Empty to follow the system."""


def choose_language() -> None:
    """A job inherits the editor's language, even if the setting has changed since the editor started."""
    if LANGUAGE_VARIABLE not in os.environ:
        os.environ[LANGUAGE_VARIABLE] = Settings()[INTERFACE_LANGUAGE] or _system_language()
    use_language(os.environ[LANGUAGE_VARIABLE])


def translate_qt(app: QCoreApplication) -> None:
    """Qt's own buttons, dialogs and names of keys."""
    translator, folder = QTranslator(app), QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if current_language() != ENGLISH and translator.load(f"qtbase_{current_language()}", folder):
        app.installTranslator(translator)


def _system_language() -> str:
    codes = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in codes if code in LANGUAGE_NAMES), ENGLISH)
