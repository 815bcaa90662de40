"""Finds a model's folder from its name."""

import os
from pathlib import Path

from predictor.errors import ModelError
from predictor.paths import RESOURCES, expanded, home
from predictor.translation import tr

DEFAULT_MODEL = "en"


def installed_models() -> dict[str, Path]:
    """The shipped models, and those in the `models` folder of the user's home, by name."""
    return {
        folder.name: folder
        for parent in (home() / "models", RESOURCES / "models")
        for folder in sorted(parent.glob("[!.]*/"))
    }


def is_shipped(path: Path) -> bool:
    return path.is_relative_to(RESOURCES)


def find_model(model: str | os.PathLike[str] | None) -> Path:
    installed = installed_models()
    model = model or DEFAULT_MODEL
    if isinstance(model, str) and model in installed:
        return installed[model]
    folder = expanded(model)
    if folder.is_dir():
        return folder
    if folder.exists():
        raise ModelError(tr("{folder} is a file. A model is a folder that lmbuild has made.", folder=folder))
    raise ModelError(
        tr(
            "There is no model or folder named {folder}. Installed: {names}.",
            folder=folder,
            names=", ".join(installed) or tr("none"),
        )
    )
