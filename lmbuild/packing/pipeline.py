"""Writes every file of a model folder."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from lmbuild.estimation.tables import Model
from lmbuild.output import ARPA
from lmbuild.packing.arpa import write_arpa
from lmbuild.packing.binary import write_binary
from lmbuild.packing.index import write_index
from lmbuild.progress import Progress
from lmbuild.recipe import Settings
from predictor.model.manifest import BINARY, INDEX, Manifest, checksum
from predictor.text.language import Language

STAGES = 3


def pack(
    model: Model,
    folder: Path,
    settings: Settings,
    language: Language,
    progress: Progress,
    sources: Sequence[dict[str, object]] = (),
) -> Manifest:
    ngrams = [len(table) for table in model.tables]
    with progress.stage("Writing ARPA", sum(ngrams)) as advance:
        write_arpa(model, folder / ARPA, advance)
    with progress.stage("Writing the binary", sum(ngrams[1:])) as advance:
        error = write_binary(model, folder / BINARY, settings.quantise, advance)
    with progress.stage("Writing the index", sum(ngrams[1:])) as advance:
        write_index(model, language, folder / INDEX, advance)
    manifest = Manifest(
        name=settings.name,
        language=language,
        ngrams=ngrams,
        quantisation_error=round(error, 6),
        checksums={name: checksum(folder / name) for name in (BINARY, INDEX)},
        made_from={"settings": asdict(settings), "sources": list(sources)},
    )
    manifest.write(folder)
    return manifest
