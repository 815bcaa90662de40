"""The `lmbuild` command."""

import argparse
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

from lmbuild import build
from lmbuild.errors import BuildError
from lmbuild.output import SENTENCES
from lmbuild.recipe import Recipe, Settings, Source, read_recipe
from predictor.command import run_command
from predictor.model.manifest import Manifest

_BUILD_DEFAULTS = Settings(quantise=8)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    return run_command("lmbuild", lambda: print(options.run(options)))


def _parser() -> argparse.ArgumentParser:
    corpus = argparse.ArgumentParser(add_help=False)
    corpus.add_argument("corpus", nargs="+", type=Path, help="text files or folders; .gz, .bz2 and .xz too")
    corpus.add_argument("--recipe", type=Path, help="sources, weights and settings for one corpus folder")

    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write to")
    common.add_argument("--language", metavar="CODE", help="the language of the text (default: en)")
    common.add_argument("--quiet", action="store_true", help="show no progress bars")

    model = argparse.ArgumentParser(add_help=False)
    model.add_argument("--name", help="what the editor calls the model (default: the folder's name)")
    model.add_argument("--order", type=int, metavar="N", help="the longest n-gram, 2 to 6 (default: 4)")
    model.add_argument("--vocabulary", type=int, metavar="N", help="keep only the N commonest words")
    model.add_argument(
        "--prune", type=int, nargs="+", metavar="N", help="for each order, drop n-grams seen N times or less"
    )
    model.add_argument("--max-ngrams", type=int, metavar="N", help="keep only the N most useful n-grams")
    model.add_argument(
        "--quantise",
        type=int,
        metavar="BITS",
        help="bits for each value in the binary, or 0 for exact (default: 8 for build, 0 for estimate)",
    )

    parser = argparse.ArgumentParser(prog="lmbuild", description="Builds n-gram models for Foreword.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    command = commands.add_parser("build", parents=[corpus, common, model], help="clean, estimate and pack")
    command.set_defaults(run=_build)
    command = commands.add_parser("clean", parents=[corpus, common], help="only write cleaned sentences")
    command.set_defaults(run=_clean)
    command = commands.add_parser("estimate", parents=[common, model], help="only estimate and pack")
    command.add_argument("sentences", type=Path, help="one sentence a line, tokens parted by spaces")
    command.set_defaults(run=_estimate)
    return parser


def _build(options: argparse.Namespace) -> str:
    return _describe(build.build(_recipe(options), options.out, quiet=options.quiet), options.out)


def _clean(options: argparse.Namespace) -> str:
    sentences = build.clean(_recipe(options), options.out, quiet=options.quiet)
    return f"Wrote {sentences:,} sentences to {options.out / SENTENCES}."


def _estimate(options: argparse.Namespace) -> str:
    settings = _overridden(Settings(), options)
    return _describe(
        build.estimate(options.sentences, settings, options.out, quiet=options.quiet), options.out
    )


def _recipe(options: argparse.Namespace) -> Recipe:
    if options.recipe is None:
        recipe = Recipe(tuple(map(Source, options.corpus)), _BUILD_DEFAULTS)
    elif len(options.corpus) == 1:
        recipe = read_recipe(options.recipe, options.corpus[0])
    else:
        raise BuildError("With --recipe, give only the folder that holds its sources.")
    return replace(recipe, settings=_overridden(recipe.settings, options))


def _overridden(settings: Settings, options: argparse.Namespace) -> Settings:
    given = {field.name: getattr(options, field.name, None) for field in fields(Settings)}
    if given["prune"]:
        given["prune"] = tuple(given["prune"])
    return replace(settings, **{name: value for name, value in given.items() if value is not None})


def _describe(manifest: Manifest, out: Path) -> str:
    sizes = ", ".join(f"{count:,} {order}-grams" for order, count in enumerate(manifest.ngrams, start=1))
    return f'Built {out}: {sizes}.\nTry it: foreword-predict --model "{out}" "some text "'
