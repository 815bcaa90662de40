"""Makes sure that a model's file is whole before it is used. KenLM would crash on a damaged one."""

from pathlib import Path

from predictor.errors import ModelError
from predictor.malformed import MALFORMED
from predictor.model.catalog import is_shipped
from predictor.model.index_check import check_index
from predictor.model.manifest import BINARY, Manifest, checksum, current_path
from predictor.model.sections import map_sections
from predictor.model.trie import check_trie


def verified_path(manifest: Manifest, folder: Path, name: str) -> Path:
    path, fault = current_path(folder, name), "is cut short or damaged"
    try:
        if checksum(path) == manifest.checksums[name]:
            # A checksum vouches only for the copying: the file may have been damaged before it was taken.
            if not is_shipped(path):
                check_trie(path) if name == BINARY else check_index(map_sections(path))
            return path
    except MALFORMED:
        fault = "is damaged, or is not as lmbuild writes it"
    except OSError as error:
        fault = f"cannot be read ({error.strerror})"
    raise ModelError(f"In the model {folder}, {name} {fault}. Build or install the model again.")
