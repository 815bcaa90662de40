"""The process behind Learn from Files: `foreword --learn`, with its request as JSON on standard input."""

import json
import sys
from pathlib import Path

from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.reading import Extent, paragraphs
from lmbuild.progress import Advance, JsonLines
from predictor import ForewordError, Predictor
from predictor.command import run_command
from predictor.personal.store import StoreError
from predictor.secrets.blotting import CONTEXT, without_labelled_secrets


def main() -> int:
    return run_command("foreword", lambda: _learn(**json.loads(sys.stdin.buffer.read())))


def _learn(files: list[str], model: str, topic: str | None) -> None:
    progress = JsonLines()
    progress.stages = len(files)
    words = read = 0
    try:
        predictor = Predictor(model)
        for name in files:
            with progress.stage("Learning", 1) as advance:
                try:
                    words += _learn_file(predictor, Path(name), topic, advance)
                    read += 1
                except StoreError:
                    raise
                except ForewordError as error:
                    progress.note(str(error))
            if predictor.my_words.paused:
                raise ForewordError("Learning was paused.")
    except ForewordError as error:
        progress.failed(str(error))
        raise
    if read and not words:
        progress.done("There was nothing new to learn.")
    else:
        progress.done(f"Learnt {words:,} words from {read:,} file{'s' * (read != 1)}.")


def _learn_file(predictor: Predictor, path: Path, topic: str | None, advance: Advance) -> int:
    file, extent, words, reported = CorpusFile.at(path), Extent(), 0, 0.0
    before = ""
    for block in paragraphs(file, extent, lambda _: None, lambda _: None):
        # Reading runs ahead of learning, so progress is told from the words learnt.
        characters_a_word = len(block) / max(len(block.split()), 1)
        # The learner sees one block at a time, and a secret's label may end the one before.
        text, before = without_labelled_secrets(block, before), block[-CONTEXT:]
        for count in predictor.learner.learn_from([text], topic, str(path.absolute())):
            words += count
            share = min(words * characters_a_word / max(file.size, extent.characters, 1), 1)
            advance(max(share - reported, 0))
            reported = max(share, reported)
    return words
