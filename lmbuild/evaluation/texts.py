"""The documents that a model is scored on."""

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import Note
from lmbuild.inputs.reading import Extent, paragraphs
from lmbuild.inputs.sources import FoundSource, readable
from lmbuild.output import HELD_OUT
from predictor.text.words import WORD

Texts = dict[str, list[str]]
"""Each source's documents."""

_LONGEST_DOCUMENT = 100_000


def given_texts(sources: Sequence[FoundSource], words: int, note: Note) -> Texts:
    """From the start of each source. Empty lines part its documents."""
    texts = {found.name: _enough(_documents(found, note), words) for found in readable(sources, note)}
    for name in (name for name, documents in texts.items() if not documents):
        raise BuildError(f"There are no words in {name}.")
    return texts


def held_out_texts(folder: Path, part: str, words: int) -> Texts:
    """Sentences from all over each source, every one a document of its own."""
    path = folder / HELD_OUT
    if not path.is_file():
        raise BuildError(f"{folder} has no held-out text. Give --text, or build the model with --split.")
    sentences: Texts = defaultdict(list)
    try:
        with path.open("rb") as file:
            for record in map(json.loads, file):
                if record["part"] == part:
                    sentences[str(record["source"])].append(str(record["text"]))
    except (ValueError, LookupError, TypeError) as error:
        raise BuildError(f"{path} is damaged. Build the model again.") from error
    if not sentences:
        raise BuildError(f"The split left no sentence in the {part} part. Give more text, or a larger share.")
    for source in sentences.values():
        random.Random(0).shuffle(source)
    return {name: _enough(source, words) for name, source in sentences.items()}


def _documents(found: FoundSource, note: Note) -> Iterator[str]:
    for file in found.files:
        for block in paragraphs(file, Extent(), lambda _: None, note):
            for document in block.strip().split("\n\n"):
                # That long without an empty line, it is a corpus with a document on each line.
                yield from document.split("\n") if len(document) > _LONGEST_DOCUMENT else [document]


def _enough(documents: Iterable[str], words: int) -> list[str]:
    taken = []
    for document in documents:
        if count := len(WORD.findall(document)):
            taken.append(document[:_LONGEST_DOCUMENT])
            if (words := words - count) <= 0:
                break
    return taken
