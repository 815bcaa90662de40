"""Writes every file of a model folder."""

from collections.abc import Mapping
from pathlib import Path

from lmbuild.estimation.tables import BackoffModel
from lmbuild.output import ARPA
from lmbuild.packing.arpa import write_arpa
from lmbuild.packing.binary import write_binary
from lmbuild.packing.index import write_index
from lmbuild.progress import Progress
from lmbuild.recipe import BuildSettings
from lmbuild.storage.columns import Rows
from lmbuild.storage.workspace import Workspace
from predictor.model.manifest import BINARY, INDEX, MANIFEST, Manifest, checksum
from predictor.text.language import Language

# The block list has a key of its own, and paths mean nothing on another computer.
_UNRECORDED = ("blocked", "word_lists")


class Packer:
    """Writes a model as ARPA, binary, index and manifest."""

    STAGES = 3

    def __init__(
        self,
        space: Workspace,
        settings: BuildSettings,
        language: Language,
        origin: Mapping[str, object],
        sections: Mapping[str, Rows] | None = None,
    ) -> None:
        """Writes into the workspace's folder. `origin` goes into the manifest, `sections` into the index."""
        self._space, self._settings, self._language, self._origin = space, settings, language, origin
        self._sections = sections or {}

    def pack(self, model: BackoffModel, progress: Progress) -> Manifest:
        with progress.stage("Writing ARPA", sum(map(len, model.tables))) as advance:
            write_arpa(self._space, model, self._space.folder / ARPA, advance)
        return self.pack_for_prediction(model, progress)

    def pack_for_prediction(self, model: BackoffModel, progress: Progress) -> Manifest:
        space, settings, folder = self._space, self._settings, self._space.folder
        ngrams = [len(table) for table in model.tables]
        with progress.stage("Writing the binary", sum(ngrams[1:])) as advance:
            error = write_binary(space, model, folder / BINARY, settings.quantise, advance)
        with progress.stage("Writing the index", sum(ngrams[1:])) as advance:
            write_index(space, model, self._sections, folder / INDEX, advance)
        recorded = {name: value for name, value in vars(settings).items() if name not in _UNRECORDED}
        manifest = Manifest(
            name=settings.name,
            language=self._language,
            ngrams=ngrams,
            quantisation_error=round(error, 6),
            checksums=dict(space.map(lambda name: (name, checksum(folder / name)), (BINARY, INDEX))),
            made_from={"settings": recorded, **self._origin},
            blocked=list(settings.blocked),
        )
        manifest.write(folder)
        return manifest

    def size_of(self, model: BackoffModel) -> int:
        self.pack_for_prediction(model, Progress())
        return model_bytes(self._space.folder)


def model_bytes(folder: Path) -> int:
    """The size of the files that prediction needs."""
    return sum((folder / name).stat().st_size for name in (BINARY, INDEX, MANIFEST))
