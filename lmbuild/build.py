"""The jobs that write a model folder: clean, estimate, both in one, and import.

What they write is no more open than the text, or than the files in `also_read`, such as a block list.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from lmbuild.errors import BuildError
from lmbuild.estimation import pipeline as estimation
from lmbuild.estimation.corpus import Corpus
from lmbuild.estimation.sizing import model_within_limits, with_affordable_vocabulary
from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.sources import FoundSource, find_sources, paths_of, readable
from lmbuild.output import (
    ARPA,
    CLEANED,
    HELD_OUT,
    MODEL_FILES,
    PACKED_FILES,
    SENTENCES,
    TEXT_FILES,
    check_replaceable,
    staged,
)
from lmbuild.packing.pipeline import Packer
from lmbuild.packing.vocabulary import dictionary_section, table_sections
from lmbuild.progress import Progress
from lmbuild.recipe import DEFAULT_MEMORY, BuildSettings, Recipe
from lmbuild.recurrent.pipeline import recurrent_sections
from lmbuild.storage.workspace import Workspace
from predictor.model.manifest import Manifest, checksum
from predictor.text.language import Language

# In prose about a tenth of the words end in a comma or a full stop.
_RAW_SHARE = 0.03


def build(
    recipe: Recipe,
    out: Path,
    progress: Progress,
    memory: int = DEFAULT_MEMORY,
    *,
    per_source: bool = False,
    also_read: Sequence[Path] = (),
) -> dict[Path, Manifest]:
    """One model in `out`, or one for each source in a folder of its name there."""
    from lmbuild.cleaning import pipeline as cleaning  # It brings nltk, which `estimate` can do without.

    def build_one(sources: Sequence[FoundSource], folder: Path, name: str) -> Manifest:
        settings = with_affordable_vocabulary(replace(recipe.settings, name=name))
        _check_apart(sources, folder)
        with _workspace(folder, MODEL_FILES, memory, [*paths_of(sources), *also_read]) as space:
            cleaned = cleaning.clean(space, sources, settings, progress)
            sentences = CorpusFile.at(space.folder / SENTENCES)
            corpus = estimation.read_sentences(space, sentences, settings, progress, cleaned.line_weights)
            origin = cleaned.origin() | _held_out_from(sentences.path)
            sections = dictionary_section(cleaned.right_words, corpus.tokens, cleaned.language)
            sections |= table_sections(cleaned.formation)
            return _make_model(space, corpus, settings, cleaned.language, origin, progress, sections)

    sources = find_sources(recipe, progress.note)
    progress.stages = cleaning.STAGES + _model_stages(recipe.settings)
    if not per_source:
        return {out: build_one(sources, out, _named(recipe.settings, out).name)}
    if recipe.settings.mix:
        raise BuildError("A mix weighs the sources of one model, so it cannot go with --per-source.")
    sources = readable(sources, progress.note)
    progress.stages *= len(sources)
    return {
        out / found.name: build_one([found], out / found.name, f"{recipe.settings.name} {found.name}".strip())
        for found in sources
    }


def clean(
    recipe: Recipe,
    out: Path,
    progress: Progress,
    memory: int = DEFAULT_MEMORY,
    *,
    also_read: Sequence[Path] = (),
) -> int:
    """Returns the number of sentences written for training."""
    from lmbuild.cleaning import pipeline as cleaning

    sources = find_sources(recipe, progress.note)
    _check_apart(sources, out)
    progress.stages = cleaning.STAGES
    with _workspace(out, TEXT_FILES, memory, [*paths_of(sources), *also_read]) as space:
        (space.folder / CLEANED).touch()
        return sum(
            lines for lines, _ in cleaning.clean(space, sources, recipe.settings, progress).line_weights
        )


def estimate(
    sentences: Path,
    settings: BuildSettings,
    out: Path,
    progress: Progress,
    memory: int = DEFAULT_MEMORY,
    *,
    also_read: Sequence[Path] = (),
) -> Manifest:
    if sentences.is_dir():
        raise BuildError(f"{sentences} is a folder. Give the {SENTENCES} that `lmbuild clean` wrote.")
    file, settings = CorpusFile.at(sentences), with_affordable_vocabulary(_named(settings, out))
    progress.stages = _model_stages(settings)
    with _workspace(out, PACKED_FILES, memory, [sentences, *also_read]) as space:
        corpus = estimation.read_sentences(space, file, settings, progress)
        if _looks_raw(corpus):
            progress.note(
                f"{file} has punctuation joined to its words. For ordinary text, use `lmbuild build`."
            )
        origin = {"sources": [], **_held_out_from(sentences)}
        return _make_model(space, corpus, settings, Language.named(settings.language), origin, progress)


def adopt(
    arpa: Path,
    settings: BuildSettings,
    out: Path,
    progress: Progress,
    memory: int = DEFAULT_MEMORY,
    *,
    also_read: Sequence[Path] = (),
) -> Manifest:
    from lmbuild.importing.assembly import assemble
    from lmbuild.importing.parsing import parse_arpa

    file = CorpusFile.at(arpa)
    if arpa.resolve() == (out / ARPA).resolve():
        raise BuildError(f"Writing to {out} would overwrite {arpa}. Give --out another folder.")
    progress.stages = 2 + Packer.STAGES
    with _workspace(out, PACKED_FILES, memory, [arpa, *also_read]) as space:
        with progress.stage("Reading ARPA", file.size) as advance:
            parsed = parse_arpa(space, file, advance, progress.note)
        with progress.stage("Sorting", 1):
            model = assemble(space, parsed, progress.note)
        settings = replace(_named(settings, out), order=len(model.tables))
        origin = {"sources": [], "imported": arpa.name}
        return Packer(space, settings, Language.named(settings.language), origin).pack(model, progress)


def _model_stages(settings: BuildSettings) -> int:
    return estimation.STAGES + bool(settings.recurrent) + 1 + Packer.STAGES


def _make_model(
    space: Workspace,
    corpus: Corpus,
    settings: BuildSettings,
    language: Language,
    origin: Mapping[str, object],
    progress: Progress,
    word_sections: Mapping[str, np.ndarray] | None = None,
) -> Manifest:
    sections = recurrent_sections(corpus, settings, progress) | dict(word_sections or {})
    packer = Packer(space, settings, language, origin, sections)
    estimator = estimation.Estimator(space, corpus, settings, progress)
    with progress.stage("Smoothing", 1):
        model = model_within_limits(estimator, settings, packer.size_of)
    del estimator
    return packer.pack(model, progress)


def _held_out_from(sentences: Path) -> dict[str, object]:
    """Lets `evaluate` tell that the held-out text beside a model is what this one never saw."""
    held_out = sentences.parent / HELD_OUT
    return {"held_out": checksum(held_out)} if sentences.name == SENTENCES and held_out.exists() else {}


def _looks_raw(corpus: Corpus) -> bool:
    joined = [len(token) > 3 and token[-1] in ".," and token[:-1].isalpha() for token in corpus.tokens]
    return bool(corpus.frequency[joined].sum() > _RAW_SHARE)


@contextmanager
def _workspace(out: Path, written: Sequence[str], memory: int, inputs: Sequence[Path]) -> Iterator[Workspace]:
    check_replaceable(out, written)
    with staged(out, inputs) as folder, Workspace(folder, memory) as space:
        yield space


def _named(settings: BuildSettings, out: Path) -> BuildSettings:
    return replace(settings, name=settings.name or out.resolve().name)


def _check_apart(sources: Sequence[FoundSource], out: Path) -> None:
    written = {out.resolve(), *((out / name).resolve() for name in MODEL_FILES)}
    for found in sources:
        if any(
            path.resolve() in written for path in (found.source.path, *(file.path for file in found.files))
        ):
            raise BuildError(f"Writing to {out} could overwrite the corpus. Give --out another folder.")
