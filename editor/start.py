"""Where the `foreword` command starts."""

import gc
import linecache
from collections.abc import Sequence
from types import ModuleType

from predictor.collector import collector_paused


def main(arguments: Sequence[str] | None = None) -> int:
    return int(import_app().main(arguments))


def import_app() -> ModuleType:
    with collector_paused():
        # PySide reads the source of each module that is imported after it, so the engine's come first.
        import predictor.engine  # noqa: F401
        from editor.settings.language import choose_language

        choose_language()  # The editor's modules translate their labels as they are imported.
        from editor import app

        linecache.clearcache()  # Where PySide left those sources.
        gc.freeze()  # Modules last for good, so no collection need ever walk them.
    return app
