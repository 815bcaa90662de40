"""Groups a corpus's files into named sources, and weighs them."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import Note, NotTextError
from lmbuild.inputs.files import CorpusFile, archive_opener, corpus_files
from lmbuild.inputs.reading import Extent, paragraphs
from lmbuild.recipe import Recipe, Source
from predictor.translation import tr

MOST_SOURCES = 24
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class FoundSource:
    """A source, with the files that its path stands for."""

    name: str
    """Unique, and usable as a file name."""
    source: Source
    files: list[CorpusFile]


def find_sources(recipe: Recipe, note: Note, without: Path | None = None) -> list[FoundSource]:
    """`without` is an output, which an earlier run may have left in a folder of the corpus."""
    found, open_archive = [], archive_opener()
    for source in recipe.sources:
        files = corpus_files(source.path, recipe.settings.language, note, open_archive)
        if without:
            files = [file for file in files if file.path.resolve() != without.resolve()]
        groups = _grouped(files) if recipe.divisible else []
        found += [(name, source, group) for name, group in groups or [(_name_of(source.path), files)]]
    repeats = Counter(name.lower() for name, *_ in found)
    return [
        FoundSource(f"{name}-{number}" if repeats[name.lower()] > 1 else name, source, files)
        for number, (name, source, files) in enumerate(found, start=1)
    ]


def paths_of(sources: Sequence[FoundSource]) -> list[Path]:
    return [file.path for found in sources for file in found.files]


def _grouped(files: list[CorpusFile]) -> list[tuple[str, list[CorpusFile]]]:
    """A source for each file or, if that is too many, each subfolder. Nothing if that is, too."""
    if len(files) <= MOST_SOURCES:
        return [(file.stem, [file]) for file in files]
    depth = len(Path(os.path.commonpath([Path(str(file)).absolute() for file in files])).parts)
    groups = defaultdict(list)
    for file in files:
        groups[Path(str(file)).absolute().parts[depth]].append(file)
    return [(_name_of(Path(name)), group) for name, group in groups.items() if len(groups) <= MOST_SOURCES]


def _name_of(path: Path) -> str:
    is_pattern = any(mark in path.name for mark in "*?[")
    return "files" if is_pattern else CorpusFile(path if path.name == "-" else path.resolve()).stem or "files"


def mix_groups(sources: Sequence[FoundSource], mix: dict[str, float]) -> list[tuple[list[int], float]]:
    """The sources that each share of the mix is for. Any that it does not name share what is left of 100."""
    names = [source.name.lower() for source in sources]
    known = f"The sources are {', '.join(source.name for source in sources)}."
    groups: list[tuple[list[int], float]] = []
    rest = set(range(len(names)))
    for key, share in mix.items():
        exact = [number for number, name in enumerate(names) if name == key.lower()]
        numbers = exact or [number for number, name in enumerate(names) if key.lower() in name]
        if not numbers or not rest.issuperset(numbers):
            raise BuildError(f"In the mix, {key!r} names no source, or one that has a share already. {known}")
        rest -= set(numbers)
        groups.append((numbers, share))
    if rest and sum(mix.values()) >= 100:
        raise BuildError(f"The mix leaves nothing for {sources[min(rest)].name}. {known}")
    return [*groups, (sorted(rest), 100 - sum(mix.values()))] if rest else groups


def source_weights(
    sources: Sequence[FoundSource], sizes: Sequence[int], mix: dict[str, float]
) -> list[float]:
    """What one sentence of each source counts for, given how many tokens each has."""
    weights = [found.source.weight for found in sources]
    groups = mix_groups(sources, mix) if mix else []
    for numbers, share in groups:
        size = sum(sizes[number] * weights[number] for number in numbers)
        if not size:
            raise BuildError(f"{sources[numbers[0]].name} has no sentences of its own to fill its share.")
        for number in numbers:
            weights[number] *= share / sum(share for _, share in groups) * sum(sizes) / size
    return weights


def readable(sources: Sequence[FoundSource], note: Note) -> list[FoundSource]:
    """Leaves out a picture or a file with no word that was found in a folder, and so became a source."""

    def has_text(file: CorpusFile) -> bool:
        with suppress(NotTextError):
            return any(map(_LETTER.search, paragraphs(file, Extent(), lambda _: None, lambda _: None)))
        return False

    kept = []
    for found in sources:
        if any(
            (file.path == found.source.path and not file.member) or has_text(file) for file in found.files
        ):
            kept.append(found)
        else:
            note(tr("{name} has no text. It was left out.", name=found.name))
    return kept or list(sources)
