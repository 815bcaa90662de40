"""The process behind Learn from Files, which a `Job` starts as `foreword --learn`."""

from contextlib import suppress
from pathlib import Path
from threading import Timer

from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.reading import Extent, paragraphs
from lmbuild.progress import Advance, Progress
from predictor import ForewordError, Predictor
from predictor.personal.store import StoreError
from predictor.secrets.blotting import CONTEXT, without_labelled_secrets
from predictor.translation import tr, tr_plural

_SECONDS_FOR_MEMORY = 60
"""Filling the neural model's memory is far slower than learning words, so it is left out after this."""


def learn_files(progress: Progress, files: list[str], model: str, topic: str | None, neural: str = "") -> str:
    """`neural` names a neural model whose memory is to be filled too."""
    progress.stages = len(files)
    predictor = Predictor(model)
    if neural and topic is None:
        with suppress(ForewordError):  # The words can be learnt without it.
            predictor = predictor.with_neural(neural)
        timer = Timer(_SECONDS_FOR_MEMORY, predictor.learner.hurry.set)
        timer.daemon = True
        timer.start()
    words = read = 0
    for name in files:
        with progress.stage(tr("Learning"), 1) as advance:
            try:
                words += _learn_file(predictor, Path(name), topic, advance)
                read += 1
            except StoreError:
                raise
            except ForewordError as error:
                progress.note(str(error))
        if predictor.my_words.paused:
            raise ForewordError(tr("Learning was paused."))
    if read and not words:
        return tr("There was nothing new to learn.")
    return tr_plural(
        "Learnt {words:,} words from {count:,} file.",
        "Learnt {words:,} words from {count:,} files.",
        read,
        words=words,
    )


def _learn_file(predictor: Predictor, path: Path, topic: str | None, advance: Advance) -> int:
    file, extent = CorpusFile.at(path), Extent()
    words, reported = 0, 0.0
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
