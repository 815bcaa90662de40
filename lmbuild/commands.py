"""Turns each command's options into a job, and its result into a summary.

A command imports what only it needs when it runs, since nltk and KenLM are slow to load.
"""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path

from lmbuild import build
from lmbuild.errors import BuildError
from lmbuild.inputs.block_list import read_block_list
from lmbuild.inputs.files import paths_in
from lmbuild.output import SENTENCES, check_writable, write_whole
from lmbuild.progress import Progress
from lmbuild.recipe import BUILD_DEFAULTS, BuildSettings, Recipe, Source, read_recipe
from predictor.model.catalog import find_model, installed_models
from predictor.model.manifest import MANIFEST, Manifest

_STUDY_OPTIONS = ("recipe", "sample", "seed", "split", "mix", "language")


def _build(options: Namespace, progress: Progress) -> str:
    recipe = _recipe(options.corpus, options, progress)
    return _describe(
        build.build(
            recipe,
            options.out,
            progress,
            options.memory,
            per_source=options.per_source,
            also_read=_also_read(options),
        )
    )


def _clean(options: Namespace, progress: Progress) -> str:
    recipe = _recipe(options.corpus, options, progress)
    sentences = build.clean(recipe, options.out, progress, options.memory, also_read=_also_read(options))
    return f"Wrote {sentences:,} sentences to {options.out / SENTENCES}."


def _estimate(options: Namespace, progress: Progress) -> str:
    settings = _overridden(BuildSettings(), options, progress)
    manifest = build.estimate(
        options.sentences, settings, options.out, progress, options.memory, also_read=_also_read(options)
    )
    return _describe({options.out: manifest})


def _import(options: Namespace, progress: Progress) -> str:
    settings = _overridden(BuildSettings(), options, progress)
    manifest = build.adopt(
        options.arpa, settings, options.out, progress, options.memory, also_read=_also_read(options)
    )
    return _describe({options.out: manifest})


def _evaluate(options: Namespace, progress: Progress) -> str:
    from lmbuild.evaluation.results import as_json, as_table

    if bool(options.models) == bool(options.study) or (options.study and options.text):
        raise BuildError("Name the models to score, before any --text; or give --study a corpus.")
    if options.words < 1:
        raise BuildError("--words must be at least 1.")
    if options.out:
        check_writable(options.out, ".json")
    if options.study:
        from lmbuild.evaluation.study import study

        recipe = _recipe(options.study, options, progress)
        part = options.part or ("test" if recipe.settings.split_shares()[1:2] == (0,) else "dev")
        results = study(recipe, part, options.words, progress, options.memory)
        inputs = [source.path for source in recipe.sources]
    else:
        from lmbuild.evaluation.comparison import compare

        for name in (name for name in _STUDY_OPTIONS if getattr(options, name) is not None):
            raise BuildError(f"--{name} goes only with --study. A finished model has its own settings.")
        results = compare(options.models, options.text or (), options.part or "test", options.words, progress)
        inputs = [*(options.text or ()), *(find_model(model) / MANIFEST for model in options.models)]
    if options.out:
        files = [file for path in inputs for file in paths_in(path)]
        write_whole(options.out, as_json(results) + "\n", [*files, *_also_read(options)])
    return as_json(results) if options.json else as_table(results)


def _report(options: Namespace, progress: Progress) -> str:
    from lmbuild.evaluation.results import read_results
    from lmbuild.report.pipeline import report

    results = read_results(options.evaluation) if options.evaluation else []
    recipe = _recipe(options.corpus, options, progress)
    title = options.title or "Corpus report"
    report(recipe, title, results, options.out, progress, options.memory, _also_read(options))
    return f"Wrote {options.out}."


def _also_read(options: Namespace) -> list[Path]:
    """The files beside the text whose contents reach the output."""
    return [path for name in ("block_list", "evaluation") if (path := getattr(options, name, None))]


def _recipe(corpus: Sequence[Path], options: Namespace, progress: Progress) -> Recipe:
    if options.recipe is None:
        recipe = Recipe(tuple(map(Source, corpus)), BUILD_DEFAULTS, divisible=True)
    elif len(corpus) == 1:
        recipe = read_recipe(options.recipe, corpus[0])
    else:
        raise BuildError("With --recipe, give only the folder that holds its sources.")
    return replace(recipe, settings=_overridden(recipe.settings, options, progress))


def _overridden(settings: BuildSettings, options: Namespace, progress: Progress) -> BuildSettings:
    given = {field.name: getattr(options, field.name, None) for field in fields(BuildSettings)}
    if given["prune"]:
        given["prune"] = tuple(given["prune"])
    if path := getattr(options, "block_list", None):
        given["blocked"] = settings.blocked + read_block_list(path, progress.note)
    return replace(settings, **{name: value for name, value in given.items() if value is not None})


def _describe(models: dict[Path, Manifest]) -> str:
    lines = []
    for folder, manifest in models.items():
        sizes = ", ".join(f"{count:,} {order}-grams" for order, count in enumerate(manifest.ngrams, start=1))
        lines.append(f"Built {folder}: {sizes}.")
    # A folder named `de` must not be taken for the shipped model.
    shown = f"./{folder}" if str(folder) in installed_models() else folder
    lines.append(f'Try it: foreword-predict --model "{shown}" "some text "')
    return "\n".join([*lines, "To write with it, choose its folder from the editor's Language menu."])


COMMANDS: dict[str, Callable[[Namespace, Progress], str]] = {
    "build": _build,
    "clean": _clean,
    "estimate": _estimate,
    "import": _import,
    "evaluate": _evaluate,
    "report": _report,
}
