"""Reads a user's block list, saved as lines or as CSV."""

from pathlib import Path

from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import Note
from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.reading import file_lines
from predictor.text.tokens import is_word
from predictor.text.word_lists import listed_entries
from predictor.text.words import straighten


def read_block_list(path: Path, note: Note) -> tuple[str, ...]:
    text = "".join(file_lines(CorpusFile.at(path), lambda _: None, note))
    entries = {straighten(entry).lower() for entry in listed_entries(text, str(path))}
    words = {entry for entry in entries if is_word(entry.replace("*", ""))}
    if others := entries - words:
        note(f"{path} has {len(others):,} entries that are not single words, like {min(others)!r}: unused.")
    if not words:
        raise BuildError(f"There are no words in the block list {path}.")
    return tuple(sorted(words))
