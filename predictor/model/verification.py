"""Makes sure that a model's file is whole before it is used. KenLM would crash on a damaged one."""

from pathlib import Path

from predictor.errors import ModelError
from predictor.malformed import MALFORMED
from predictor.model.catalog import is_shipped
from predictor.model.index_check import check_index
from predictor.model.manifest import BINARY, Manifest, checksum, current_path
from predictor.model.sections import map_sections
from predictor.model.trie import check_trie
from predictor.translation import os_reason, tr


def verified_path(manifest: Manifest, folder: Path, name: str) -> Path:
    path = current_path(folder, name)
    fault = tr("In the model {folder}, {name} is cut short or damaged.", folder=folder, name=name)
    try:
        if checksum(path) == manifest.checksums[name]:
            # A checksum vouches only for the copying: the file may have been damaged before it was taken.
            if not is_shipped(path):
                check_trie(path) if name == BINARY else check_index(map_sections(path))
            return path
    except MALFORMED:
        fault = tr(
            "In the model {folder}, {name} is damaged, or is not as lmbuild writes it.",
            folder=folder,
            name=name,
        )
    except OSError as error:
        fault = tr(
            "In the model {folder}, {name} cannot be read ({reason}).",
            folder=folder,
            name=name,
            reason=os_reason(error),
        )
    raise ModelError(tr("{fault} Build or install the model again.", fault=fault))
