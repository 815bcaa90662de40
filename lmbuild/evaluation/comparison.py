"""Scores several models on the same text."""

from collections.abc import Sequence
from pathlib import Path

from lmbuild.errors import BuildError
from lmbuild.evaluation.results import Result
from lmbuild.evaluation.scoring import score_model
from lmbuild.evaluation.texts import given_texts, held_out_texts
from lmbuild.inputs.sources import find_sources
from lmbuild.output import HELD_OUT
from lmbuild.progress import Progress
from lmbuild.recipe import BuildSettings, Recipe, Source
from predictor.model.catalog import find_model
from predictor.model.manifest import Manifest, checksum


def compare(
    models: Sequence[str], text: Sequence[Path], part: str, words: int, progress: Progress
) -> list[Result]:
    """With no `text`, uses what the first model's split held out."""
    folders = [find_model(model) for model in models]
    manifests = [Manifest.read(folder) for folder in folders]
    if text:
        recipe = Recipe(
            tuple(map(Source, text)), BuildSettings(language=manifests[0].language.code), divisible=True
        )
        texts = given_texts(find_sources(recipe, progress.note), words, progress.note)
    else:
        texts = held_out_texts(folders[0], part, words)
        if manifests[0].made_from.get("held_out") != checksum(folders[0] / HELD_OUT):
            raise BuildError(
                f"The held-out text in {folders[0]} is from another build, so the model may have seen it. "
                "Build it again with --split, or give --text."
            )
        for model, manifest in zip(models, manifests, strict=True):
            if _split_of(manifest) != _split_of(manifests[0]):
                progress.note(f"{model} was not built with the same split, so it may have seen this text.")
    progress.stages = len(models)
    results = []
    for model, folder in zip(models, folders, strict=True):
        with progress.stage(f"Scoring {folder.name}", 1) as advance:
            results.append(score_model(folder, model, texts, advance))
    return results


def _split_of(manifest: Manifest) -> list[object]:
    return [manifest.made_from.get("settings", {}).get(key) for key in ("split", "seed")]
