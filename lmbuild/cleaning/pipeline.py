"""Runs the cleaning: split every source, drop duplicates, settle case and spelling, write."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from lmbuild.arrays import Floats, Integers, Mask, StringTable
from lmbuild.cleaning.casing import CaseClues, choose_cases
from lmbuild.cleaning.collecting import SplitCorpus
from lmbuild.cleaning.compounds import written_forms
from lmbuild.cleaning.dictionaries import Dictionaries
from lmbuild.cleaning.fingerprints import Fingerprints, assign_parts, draws, first_of_each
from lmbuild.cleaning.names import NameSpread
from lmbuild.cleaning.splitting import Sentences
from lmbuild.cleaning.thinning import shares_to_keep
from lmbuild.cleaning.typos import likely_typos
from lmbuild.cleaning.word_formation import Tables, formation_tables
from lmbuild.errors import BuildError
from lmbuild.estimation.corpus import LineWeights
from lmbuild.inputs.sources import FoundSource, mix_groups, source_weights
from lmbuild.output import HELD_OUT, PARTS
from lmbuild.progress import Advance, Progress
from lmbuild.recipe import BuildSettings
from lmbuild.storage.workspace import Workspace
from predictor.safety.block_list import BlockList
from predictor.text.language import Language
from predictor.text.letters import SIGNATURE
from predictor.translation import tr

STAGES = SplitCorpus.STAGES + 1
_PASSES = 3


@dataclass(frozen=True)
class Cleaned:
    """What the model needs to know of the cleaning, beside the sentences."""

    language: Language
    sources: Sequence[FoundSource]
    line_weights: LineWeights
    """For each source, how many lines it gave for training and what one counts for."""
    right_words: frozenset[str]
    """Those of the word lists, and those of the corpus that a dictionary accepts."""
    formation: Tables

    def origin(self) -> dict[str, object]:
        sources = [
            {"name": found.name, "sentences": lines, "weight": weight, "credit": found.source.credit}
            for found, (lines, weight) in zip(self.sources, self.line_weights, strict=True)
            if lines
        ]
        return {"sources": sources}


def clean(
    space: Workspace, sources: Sequence[FoundSource], settings: BuildSettings, progress: Progress
) -> Cleaned:
    """Writes one tokenised sentence a line into the workspace's folder, in a file for each part."""
    mix = settings.mix_shares()
    mix_groups(sources, mix)  # A mistyped name should not cost a long read.
    language = Language.named(settings.language)
    if not language.abbreviations:
        progress.note(
            tr(
                "Foreword has no list of offensive words for the language {code}. --block-list keeps "
                "words of your choice from being offered.",
                code=language.code,
            )
        )
    corrections = language.corrections()
    dictionaries = Dictionaries(settings, set(corrections.values()), progress.note)
    corpus = SplitCorpus(space, sources, settings, progress, corrections)
    with progress.stage("Writing sentences", _PASSES * corpus.block_count) as advance:
        distinct = _Distinct(space, corpus, advance)
        forms = _final_forms(corpus, distinct, dictionaries, settings)
        lines, sizes = _write(space, corpus, distinct, forms, settings)
    if not any(lines):
        raise BuildError("The split leaves no sentence to train on. Give more text, or a larger first part.")
    weights = source_weights(sources, sizes, mix)
    used = (corpus.tokens[number] for number in np.unique(forms.when_free).tolist())
    right_words = dictionaries.right_words(used)
    formation = (
        formation_tables(right_words, dictionaries.accepts, language) if settings.word_formation else {}
    )
    return Cleaned(corpus.language, sources, list(zip(lines, weights, strict=True)), right_words, formation)


class _Distinct:
    """The corpus without the sentences that have no word, or that came before."""

    def __init__(self, space: Workspace, corpus: SplitCorpus, advance: Advance) -> None:
        self._space, self._corpus, self._advance = space, corpus, advance
        self.clues = CaseClues(corpus.tokens)
        # A signature is kept even if its name is not, to teach that no ordinary word stands there.
        self._is_content = self.clues.is_word | np.array([token == SIGNATURE for token in corpus.tokens])
        self.fingerprints = Fingerprints(corpus.tokens)
        found, has_word, may_repeat = zip(*self._each(self._marks, corpus.blocks()), strict=True)
        keep = (first_of_each(np.concatenate(found)) | np.concatenate(may_repeat)) & np.concatenate(has_word)
        self._keep = np.split(keep, np.cumsum(list(map(len, found)))[:-1])

    def map[T](self, function: Callable[[Sentences], T], *, with_text: bool = False) -> Iterator[T]:
        """Runs on every core."""
        blocks = self._corpus.blocks()
        if with_text:
            blocks = (replace(a, texts=texts) for a, texts in zip(blocks, self._corpus.texts(), strict=True))
        jobs = ((block, keep) for block, keep in zip(blocks, self._keep, strict=True) if keep.any())
        return self._each(lambda job: function(_only(*job)), jobs)

    def _each[Job, T](self, function: Callable[[Job], T], jobs: Iterator[Job]) -> Iterator[T]:
        for result in self._space.map(function, jobs):
            self._advance(1)
            yield result

    def _marks(self, block: Sentences) -> tuple[Integers, Mask, Mask]:
        has_word = np.logical_or.reduceat(self._is_content[block.numbers], block.starts)
        may_repeat = np.full(len(has_word), self._corpus.sources[block.source].source.repeats)
        return self.fingerprints.of(block), has_word, may_repeat


def _only(block: Sentences, keep: Mask) -> Sentences:
    numbers, texts = block.numbers[np.repeat(keep, block.lengths)], list(compress(block.texts, keep))
    return replace(block, numbers=numbers, lengths=block.lengths[keep], texts=texts)


class _Forms(NamedTuple):
    """What each token becomes where its case was forced, and where it was free."""

    when_forced: Integers
    when_free: Integers
    kept_shares: Floats | None
    """The share of each final token's uses that stay, if any are thinned."""
    written: list[str]


def _final_forms(
    corpus: SplitCorpus, distinct: _Distinct, dictionaries: Dictionaries, settings: BuildSettings
) -> _Forms:
    tokens = corpus.tokens
    counts, edited_counts, evidence = np.zeros((3, len(tokens)), dtype=np.int64)
    spread = NameSpread([found.source for found in corpus.sources], len(tokens))
    for block, forced in distinct.map(lambda block: (block, distinct.clues.forced(block))):
        np.add.at(counts, block.numbers, 1)
        spread.add(block)
        if not corpus.sources[block.source].source.casual:
            np.add.at(edited_counts, block.numbers, 1)
            np.add.at(evidence, block.numbers[~forced], 1)
    when_forced, when_free = choose_cases(tokens, evidence, counts)
    final_counts = np.bincount(when_free, counts, len(tokens)).astype(np.int64)
    respelt = np.arange(len(tokens), dtype=np.int32)
    for wrong, right in dictionaries.respellings(tokens, final_counts).items():
        respelt[wrong] = right
    when_forced, when_free = respelt[when_forced], respelt[when_free]
    typos = likely_typos(tokens, edited_counts, counts)
    gaps = [typo for typo in typos if not dictionaries.accepts(tokens[when_free[typo]])]
    gaps += spread.lone_names(tokens, when_free, dictionaries.accepts)
    if settings.blocked:
        blocks = BlockList(settings.blocked, corpus.language.code).blocks
        gaps += [word for word in np.flatnonzero(distinct.clues.is_word).tolist() if blocks(tokens[word])]
    when_forced[gaps] = when_free[gaps] = 0
    shares = shares_to_keep(tokens, final_counts, settings) if settings.sensitive < 100 else None
    return _Forms(
        when_forced, when_free, shares, written_forms(tokens, final_counts, when_free, dictionaries.accepts)
    )


def _write(
    space: Workspace,
    corpus: SplitCorpus,
    distinct: _Distinct,
    forms: _Forms,
    settings: BuildSettings,
) -> tuple[list[int], list[int]]:
    """Returns the lines and the tokens that each source gave for training."""
    pieces = StringTable([(forms.written, " "), (forms.written, "\n")])
    lines, sizes = [0] * len(corpus.sources), [0] * len(corpus.sources)
    shares = settings.split_shares()

    def finish(block: Sentences) -> tuple[list[Sentences], list[np.ndarray]]:
        when_forced, when_free = forms.when_forced[block.numbers], forms.when_free[block.numbers]
        block.numbers = np.where(distinct.clues.forced(block), when_forced, when_free)
        if forms.kept_shares is not None:
            by_token = np.repeat(draws(distinct.fingerprints.of(block), settings.seed + 1), block.lengths)
            block.numbers[by_token > forms.kept_shares[block.numbers]] = 0
        _merge_gaps(block)
        parts = [block]
        if shares:
            # By the final words, since cleaning can make two different sentences the same.
            drawn = assign_parts(distinct.fingerprints.of(block), shares, settings.seed)
            parts = [_only(block, drawn == number) for number in range(len(PARTS))]
        for part in parts:
            part.numbers[np.cumsum(part.lengths) - 1] += len(corpus.tokens)
        return parts, [pieces.join(part.numbers) for part in parts]

    with ExitStack() as stack:
        names = [*PARTS.values(), HELD_OUT] if shares else [PARTS["train"]]
        files = [stack.enter_context((space.folder / name).open("wb")) for name in names]
        for parts, joined in distinct.map(finish, with_text=bool(shares)):
            source = parts[0].source
            for name, part, data, file in zip(PARTS, parts, joined, files, strict=False):
                file.write(data.data)
                for text in part.texts if name != "train" else ():
                    record = {"part": name, "source": corpus.sources[source].name, "text": text}
                    files[-1].write(json.dumps(record, ensure_ascii=False).encode(errors="replace") + b"\n")
            lines[source] += len(parts[0].lengths)
            sizes[source] += len(parts[0].numbers)
    return lines, sizes


def _merge_gaps(block: Sentences) -> None:
    starts = block.starts
    keep = np.ones(len(block.numbers), dtype=np.bool_)
    keep[1:] = (block.numbers[1:] != 0) | (block.numbers[:-1] != 0)
    keep[starts] = True
    block.numbers, block.lengths = block.numbers[keep], np.add.reduceat(keep, starts, dtype=np.int32)
