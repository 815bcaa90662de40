"""Where the `foreword` command starts."""

import gc
from collections.abc import Sequence
from types import ModuleType

from editor.settings.language import choose_language
from predictor.collector import collector_paused


def main(arguments: Sequence[str] | None = None) -> int:
    choose_language()
    return int(import_app().main(arguments))


def import_app() -> ModuleType:
    """Its modules translate their labels as they are imported, so the language must be chosen first."""
    with collector_paused():
        from editor import app

        gc.freeze()  # Modules last for good, so no collection need ever walk them.
    return app
