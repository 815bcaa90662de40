"""Forgets the names of files, which are often the first words of their texts."""

from typing import Any

from editor.documents.own_files import SAVED_FILES
from editor.documents.session import OPEN_FILES, RECENT_FILES
from editor.models.choice import FILE_MODELS
from editor.settings.store import Setting, Settings

_BY_PATH: tuple[Setting[dict[str, Any]], ...] = (SAVED_FILES, FILE_MODELS)


def forget_closed_files(settings: Settings) -> None:
    settings[RECENT_FILES] = []
    for setting in _BY_PATH:
        entries = settings.latest(setting).items()
        settings[setting] = {path: entry for path, entry in entries if path in settings[OPEN_FILES]}
