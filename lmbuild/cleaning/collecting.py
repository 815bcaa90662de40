"""Reads and splits a whole corpus, and keeps it on disk for the passes that follow."""

import pickle
import re
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import count

import numpy as np

from lmbuild.cleaning.boundaries import with_learnt_abbreviations
from lmbuild.cleaning.splitting import Sentences, SplitJob
from lmbuild.cleaning.workers import split_all
from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import BLOCK, NotTextError
from lmbuild.inputs.reading import Extent, paragraphs
from lmbuild.inputs.sources import FoundSource
from lmbuild.progress import Advance, Progress
from lmbuild.recipe import BuildSettings, Source
from lmbuild.storage.workspace import Workspace
from predictor.secrets.blotting import CONTEXT
from predictor.text.language import Language
from predictor.text.tokens import GAP, is_word
from predictor.translation import tr

_SENTENCE_END = re.compile(r"\w{6}[.!?] |\n")


class SplitCorpus:
    """Every block of sentences, numbered by one list of tokens in which the gap is number 0."""

    STAGES = 1

    def __init__(
        self,
        space: Workspace,
        sources: Sequence[FoundSource],
        settings: BuildSettings,
        progress: Progress,
        corrections: dict[str, str],
    ) -> None:
        self.sources = sources
        self.language = Language.named(settings.language)
        self.extents = [Extent() for _ in sources]
        self._blocks, self._texts = space.file(), space.file()
        for spool in (self._blocks, self._texts):
            weakref.finalize(self, spool.close)
        self.block_count = 0
        numbering: dict[str, int] = defaultdict(count(1).__next__, {GAP: 0})
        size = sum(file.size for source in sources for file in source.files)
        with (
            progress.stage("Reading", size) as advance,
            closing(split_all(self._jobs(settings, advance, progress), space.memory)) as split,
        ):
            for block in split:
                spelt = (corrections.get(token.lower(), token) for token in block.tokens)
                shared = np.fromiter(map(numbering.__getitem__, spelt), dtype=np.int32)
                if len(shared):
                    pickle.dump(
                        replace(block, tokens=[], numbers=shared[block.numbers], texts=[]), self._blocks
                    )
                    pickle.dump(block.texts, self._texts)
                    self.block_count += 1
                space.hold_vocabulary(len(numbering))
        self.tokens = list(numbering)
        if not any(map(is_word, self.tokens)):
            paths = ", ".join(dict.fromkeys(str(found.source.path) for found in sources))
            if settings.sample < 100:
                raise BuildError(f"There are no words in the sample of {paths}.")
            raise BuildError(tr("There are no words in {paths}.", paths=paths))

    def blocks(self) -> Iterator[Sentences]:
        self._blocks.seek(0)
        return (pickle.load(self._blocks) for _ in range(self.block_count))

    def texts(self) -> Iterator[list[str]]:
        """For each block, its sentences as they were written. Only a split keeps them."""
        self._texts.seek(0)
        return (pickle.load(self._texts) for _ in range(self.block_count))

    def _jobs(self, settings: BuildSettings, advance: Advance, progress: Progress) -> Iterator[SplitJob]:
        is_first, keep_text = True, bool(settings.split)
        for number, found in enumerate(self.sources):
            before, mask = "", frozenset(found.source.mask)
            texts = self._read(found, self.extents[number], advance, progress)
            for text in _in_even_blocks(_after_skipped_lines(found.source, texts)):
                if is_first:
                    self.language, is_first = with_learnt_abbreviations(self.language, text[:BLOCK]), False
                yield SplitJob(
                    number,
                    text,
                    self.language,
                    mask,
                    settings.sample,
                    settings.seed,
                    keep_text,
                    before,
                    settings.mask_names,
                )
                before = text[-CONTEXT:]

    @staticmethod
    def _read(found: FoundSource, extent: Extent, advance: Advance, progress: Progress) -> Iterator[str]:
        for file in found.files:
            try:
                yield from paragraphs(file, extent, advance, progress.note)
            except NotTextError as error:
                if not file.member and file.path == found.source.path:
                    raise
                progress.note(tr("{reason} It was left out.", reason=error))


def _after_skipped_lines(source: Source, texts: Iterator[str]) -> Iterator[str]:
    skipped = source.skip_lines
    for text in texts:
        *lines, rest = text.split("\n", skipped)
        skipped -= len(lines)
        if not skipped:
            yield rest
    if skipped:
        raise BuildError(
            f"skip_lines leaves nothing of {source.path}. A paragraph that is wrapped counts as one line."
        )


def _in_even_blocks(texts: Iterator[str]) -> Iterator[str]:
    """Many small files should not cost a job each, nor a whole book on one line a worker's memory."""
    block = ""
    for text in texts:
        block += text
        while len(block) > 4 * BLOCK and (end := _SENTENCE_END.search(block, BLOCK)):
            yield block[: end.end()]
            block = block[end.end() :]
        if len(block) >= BLOCK // 2:
            yield block
            block = ""
    if block:
        yield block
