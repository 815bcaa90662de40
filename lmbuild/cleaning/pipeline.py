"""Runs the cleaning: split every source, drop duplicates, settle case and spelling, write."""

import multiprocessing
import os
import signal
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

import numpy as np

from lmbuild.arrays import Mask, Pieces
from lmbuild.cleaning.casing import CaseClues, choose_cases
from lmbuild.cleaning.reading import Extent, paragraphs
from lmbuild.cleaning.splitting import Sentences, split_block, with_learnt_abbreviations
from lmbuild.cleaning.typos import likely_typos
from lmbuild.errors import BuildError
from lmbuild.inputs.decoding import NotTextError
from lmbuild.inputs.files import CorpusFile, corpus_files
from lmbuild.progress import Advance, Progress
from lmbuild.recipe import Source
from predictor.text.language import Language
from predictor.text.tokens import GAP

STAGES = 2
# Starting workers costs more than they save on less than this many bytes.
_WORTH_WORKERS = 2 << 20

_Block = tuple[int, Sentences]
"""Sentences, with the number of their source."""


@dataclass(frozen=True)
class Cleaned:
    language: Language
    sentence_counts: list[int]
    """How many lines each source gave, in the order in which they were written."""


def clean(sources: Sequence[Source], language: Language, target: Path, progress: Progress) -> Cleaned:
    """Writes one tokenised sentence a line to `target`."""
    files = [
        (number, file)
        for number, source in enumerate(sources)
        for file in corpus_files(source.path, language.code, progress.note)
    ]
    size = sum(file.size for _, file in files)
    with progress.stage("Reading", size) as advance:
        texts = _read(sources, files, advance, progress)
        first = next(texts, (0, ""))
        language = with_learnt_abbreviations(language, first[1])
        split = _split(chain([first], texts), sources, language, parallel=size > _WORTH_WORKERS)
        corrections = language.corrections()
        tokens, blocks = _with_shared_tokens(split, corrections)
    clues = CaseClues(tokens)
    blocks = _worth_keeping(blocks, clues)
    if not blocks:
        raise BuildError(f"There are no words in {', '.join(str(source.path) for source in sources)}.")
    sentence_counts = [0] * len(sources)
    with progress.stage("Writing sentences", len(blocks)) as advance, target.open("wb") as output:
        lines = _lines(tokens, blocks, sources, clues, set(corrections.values()))
        for (source, sentences), block_lines in zip(blocks, lines, strict=True):
            output.write(block_lines)
            sentence_counts[source] += len(sentences.lengths)
            advance(1)
    return Cleaned(language, sentence_counts)


def _read(
    sources: Sequence[Source], files: list[tuple[int, CorpusFile]], advance: Advance, progress: Progress
) -> Iterator[tuple[int, str]]:
    for number, file in files:
        try:
            yield from ((number, text) for text in paragraphs(file, Extent(), advance, progress.note))
        except NotTextError as error:
            if not file.member and file.path == sources[number].path:
                raise
            progress.note(f"{error} It was left out.")


def _split(
    texts: Iterator[tuple[int, str]], sources: Sequence[Source], language: Language, *, parallel: bool
) -> Iterator[_Block]:
    jobs = ((number, (text, language, frozenset(sources[number].mask))) for number, text in texts)
    if not parallel:
        yield from ((number, split_block(*job)) for number, job in jobs)
        return
    workers = os.cpu_count() or 1
    # Only the parent answers Ctrl+C, so that there is one message and no traceback.
    with ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        waiting: deque[tuple[int, Future[Sentences]]] = deque()
        for number, job in jobs:
            waiting.append((number, pool.submit(split_block, *job)))
            if len(waiting) > 2 * workers:
                done, future = waiting.popleft()
                yield done, future.result()
        yield from ((done, future.result()) for done, future in waiting)


def _with_shared_tokens(
    split: Iterator[_Block], corrections: dict[str, str]
) -> tuple[list[str], list[_Block]]:
    """Renumbers the blocks by one list of tokens, in which the gap is number 0."""
    numbering: dict[str, int] = defaultdict(count(1).__next__, {GAP: 0})
    blocks = []
    for source, sentences in split:
        spelt = (corrections.get(token.lower(), token) for token in sentences.tokens)
        shared = np.fromiter(map(numbering.__getitem__, spelt), dtype=np.int32)
        if len(shared):
            blocks.append((source, replace(sentences, tokens=[], numbers=shared[sentences.numbers])))
    return list(numbering), blocks


def _worth_keeping(blocks: list[_Block], clues: CaseClues) -> list[_Block]:
    """Drops sentences that have no word, or that came before."""
    if not blocks:
        return []
    fingerprints = np.concatenate([sentences.fingerprints for _, sentences in blocks])
    is_first = np.zeros(len(fingerprints), dtype=np.bool_)
    is_first[np.unique(fingerprints, return_index=True)[1]] = True
    kept = []
    for source, sentences in blocks:
        lengths = sentences.lengths
        keep = np.logical_or.reduceat(clues.is_word[sentences.numbers], np.cumsum(lengths) - lengths)
        keep &= is_first[: len(lengths)]
        is_first = is_first[len(lengths) :]
        if keep.any():
            sentences.numbers, sentences.lengths = sentences.numbers[np.repeat(keep, lengths)], lengths[keep]
            kept.append((source, sentences))
    return kept


def _lines(
    tokens: list[str], blocks: list[_Block], sources: Sequence[Source], clues: CaseClues, right: set[str]
) -> Iterator[bytearray]:
    counts, edited_counts, evidence = np.zeros((3, len(tokens)), dtype=np.int64)
    for source, sentences in blocks:
        np.add.at(counts, sentences.numbers, 1)
        if not sources[source].casual:
            np.add.at(edited_counts, sentences.numbers, 1)
            np.add.at(evidence, sentences.numbers[~clues.forced(sentences)], 1)
    when_forced, when_free = choose_cases(tokens, evidence, counts)
    typos = [typo for typo in likely_typos(tokens, edited_counts, counts) if tokens[typo] not in right]
    when_forced[typos] = when_free[typos] = 0
    pieces = Pieces([f"{token}{ending}".encode() for ending in " \n" for token in tokens])
    for _, sentences in blocks:
        numbers = sentences.numbers
        numbers = np.where(clues.forced(sentences), when_forced[numbers], when_free[numbers])
        numbers[np.cumsum(sentences.lengths) - 1] += len(tokens)
        yield pieces.join(numbers[~_repeated_gaps(numbers, len(tokens))])


def _repeated_gaps(numbers: np.ndarray, last_gap: int) -> Mask:
    repeated = np.zeros(len(numbers), dtype=np.bool_)
    repeated[:-1] = (numbers[:-1] == 0) & ((numbers[1:] == 0) | (numbers[1:] == last_gap))
    return repeated
