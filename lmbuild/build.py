"""The three jobs: clean, estimate, and both in one."""

from dataclasses import replace
from pathlib import Path

from lmbuild.cleaning import pipeline as cleaning
from lmbuild.errors import BuildError
from lmbuild.estimation import pipeline as estimation
from lmbuild.output import SENTENCES, staged
from lmbuild.packing import pipeline as packing
from lmbuild.progress import Progress
from lmbuild.recipe import Recipe, Settings
from predictor.model.manifest import Manifest
from predictor.text.language import Language


def build(recipe: Recipe, out: Path, *, quiet: bool = False) -> Manifest:
    progress = Progress(cleaning.STAGES + estimation.STAGES + packing.STAGES, quiet=quiet)
    settings = _named(recipe.settings, out)
    _check_apart(recipe, out)
    with staged(out) as folder:
        language = Language.named(settings.language)
        cleaned = cleaning.clean(recipe.sources, language, folder / SENTENCES, progress)
        counted = list(zip(cleaned.sentence_counts, recipe.sources, strict=True))
        weights = [(lines, source.weight) for lines, source in counted]
        model = estimation.estimate(folder / SENTENCES, settings, progress, weights)
        sources: list[dict[str, object]] = [
            {"name": source.path.name, "sentences": lines, "weight": source.weight, "credit": source.credit}
            for lines, source in counted
        ]
        return packing.pack(model, folder, settings, cleaned.language, progress, sources)


def clean(recipe: Recipe, out: Path, *, quiet: bool = False) -> int:
    """Returns the number of sentences written."""
    _check_apart(recipe, out)
    with staged(out) as folder:
        language, progress = Language.named(recipe.settings.language), Progress(cleaning.STAGES, quiet=quiet)
        return sum(cleaning.clean(recipe.sources, language, folder / SENTENCES, progress).sentence_counts)


def estimate(sentences: Path, settings: Settings, out: Path, *, quiet: bool = False) -> Manifest:
    if not sentences.is_file():
        raise BuildError(f"{sentences} is not a file. Give the {SENTENCES} that `lmbuild clean` wrote.")
    progress = Progress(estimation.STAGES + packing.STAGES, quiet=quiet)
    settings = _named(settings, out)
    with staged(out) as folder:
        model = estimation.estimate(sentences, settings, progress)
        return packing.pack(model, folder, settings, Language.named(settings.language), progress)


def _named(settings: Settings, out: Path) -> Settings:
    return replace(settings, name=settings.name or out.resolve().name)


def _check_apart(recipe: Recipe, out: Path) -> None:
    for source in recipe.sources:
        if source.path.resolve() in (out.resolve(), (out / SENTENCES).resolve()):
            raise BuildError(f"Writing to {out} could overwrite the corpus. Give --out another folder.")
