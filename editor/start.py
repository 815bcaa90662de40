"""Where the `foreword` command starts."""

from collections.abc import Sequence

from editor.settings.language import choose_language


def main(arguments: Sequence[str] | None = None) -> int:
    choose_language()
    from editor import app  # Its modules translate their labels as they are imported.

    return app.main(arguments)
