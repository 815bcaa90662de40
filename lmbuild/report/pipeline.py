"""Reads a corpus, profiles each source and writes the page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lmbuild.cleaning.collecting import SplitCorpus
from lmbuild.errors import BuildError
from lmbuild.evaluation.results import Result
from lmbuild.inputs.sources import find_sources, paths_of
from lmbuild.output import check_writable, write_whole
from lmbuild.progress import Progress
from lmbuild.recipe import Recipe
from lmbuild.report.page import render
from lmbuild.report.profile import Profiler
from lmbuild.storage.workspace import Workspace


def report(
    recipe: Recipe,
    title: str,
    results: Sequence[Result],
    out: Path,
    progress: Progress,
    memory: int,
    also_read: Sequence[Path] = (),
) -> None:
    check_writable(out, ".html")
    sources = find_sources(recipe, progress.note, without=out)
    if any(source.path.resolve() == out.resolve() for source in recipe.sources):
        raise BuildError(f"Writing to {out} would overwrite the corpus. Give --out another file.")
    progress.stages = SplitCorpus.STAGES + 1
    with Workspace(out.parent, memory) as space:
        collection = SplitCorpus(space, sources, replace(recipe.settings, split=""), progress, corrections={})
        profiler = Profiler(space, collection, recipe.settings.blocked)
        with progress.stage("Counting", len(sources) + 1) as advance:
            each = (profiler.profile(found.name, [number], advance) for number, found in enumerate(sources))
            profiles = list(filter(None, each))
            if len(profiles) > 1 and (whole := profiler.profile("All sources", range(len(sources)), advance)):
                profiles.insert(0, whole)
    if not profiles:
        raise BuildError("Every word of the corpus is on the block list.")
    write_whole(
        out, render(title, profiles, results, recipe.settings.sample), [*paths_of(sources), *also_read]
    )
