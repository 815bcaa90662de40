"""Cuts a block of raw text into tokenised sentences. This is the part that runs on every core."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from itertools import chain, count, pairwise

import numpy as np

from lmbuild.arrays import Integers
from lmbuild.cleaning.boundaries import LINE_END, Boundaries
from lmbuild.cleaning.letters import MARK_CHUNKS, REMOVED, marked_lines, without_titled_names
from predictor.secrets.blotting import without_labelled_secrets
from predictor.text.language import Language
from predictor.text.tokens import GAP, Tokeniser

_OWN_CHUNKS = {LINE_END: (), **{chunk: (mark,) for chunk, mark in MARK_CHUNKS.items()}}
# Browsers also take `&not` and `x<y or z>0` for markup, but in a corpus those are prose.
_ENTITY = re.compile(r"&#?\w{1,32};")
_TAG_END = r"(?:\s[^<>\n=]{0,500}+=[^<>\n]{0,500}+| ?/)?>"
# Markup that can span white space, which the tokeniser therefore cannot see whole.
_MARKUP = [
    (re.compile(r"\x1b\[[\d;]{0,30}m"), ""),  # A terminal's colours.
    (re.compile("</?(?i:a|b|i|u|em|strong|span|small|font|mark)" + _TAG_END), ""),
    (re.compile("</?(?i:p|br|hr|div|li|ul|ol|h[1-6]|t[dhr]|blockquote)" + _TAG_END), "\n"),
    (re.compile(r"<![a-zA-Z-][^<>\n]{0,500}>|<(?!/?s>|unk>)/?[a-zA-Z][^\s<>]{0,500}+" + _TAG_END), REMOVED),
    (re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)"), r"\1"),
    (re.compile(r"\[[^\[\]\n]{1,60}\]|\{\{[^{}\n]{0,500}\}\}|`[^`\n]{1,200}`"), REMOVED),
    (re.compile(r"\n[ \t]*+(?:[#>*•-]++[ \t]+)+"), "\n"),
]


@dataclass(frozen=True)
class SplitJob:
    """One block of text, with all that a worker needs to split it."""

    source: int
    text: str
    language: Language
    mask: frozenset[str] = frozenset()
    sample: float = 100
    seed: int = 0
    keep_text: bool = False
    before: str = ""
    """The end of the block before, which may hold the label of a secret in this one."""
    mask_names: bool = False


@dataclass
class Sentences:
    """Sentences as numbers, which cross between processes far faster than strings do."""

    source: int
    tokens: list[str]
    numbers: Integers
    """Every sentence's tokens in one run, as places in `tokens`."""
    lengths: Integers
    texts: list[str]
    """Each sentence as it was written, if the job asked for that."""

    @property
    def starts(self) -> Integers:
        starts: Integers = np.cumsum(self.lengths) - self.lengths
        return starts


def split_block(job: SplitJob) -> Sentences:
    """A text has far fewer different chunks than chunks, so each is looked at once."""
    boundaries, tokeniser = _tools(job.language)
    text = _sampled(without_labelled_secrets(job.text, job.before), job)
    text = "\n" + _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    for quote in "“”„":
        text = text.replace(quote, '"')
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    if job.mask_names:
        text = without_titled_names(text, job.language.code)
    lines = marked_lines(text.splitlines(), job.language.code, mask_names=job.mask_names)
    chunks = f" {LINE_END} ".join(["", *lines, ""]).split()
    kinds, places = _numbered(chunks)
    kind_tokens = [
        _OWN_CHUNKS[kind] if kind in _OWN_CHUNKS else tokeniser.chunk_tokens(kind) for kind in kinds
    ]
    tokens, kind_numbers = _numbered(list(chain.from_iterable(kind_tokens)))
    kind_sizes = np.fromiter(map(len, kind_tokens), dtype=np.int32)
    sizes = kind_sizes[places]
    ends = np.cumsum(sizes)
    numbers = kind_numbers[np.repeat(np.cumsum(kind_sizes)[places] - ends, sizes) + np.arange(ends[-1])]
    last_chunks = boundaries.last_chunks(kinds, places)
    lengths = np.diff(ends[last_chunks], prepend=0).astype(np.int32)
    spans = zip(pairwise([-1, *last_chunks.tolist()]), lengths, strict=True) if job.keep_text else ()
    texts = [
        " ".join(c for c in chunks[a + 1 : b + 1] if c not in _OWN_CHUNKS) for (a, b), size in spans if size
    ]
    tokens = [GAP if token in job.mask else token for token in tokens]
    return Sentences(job.source, tokens, numbers, lengths[lengths > 0], texts)


def _numbered(items: list[str]) -> tuple[list[str], Integers]:
    numbering: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(numbering.__getitem__, items), dtype=np.int32, count=len(items))
    return list(numbering), numbers


def _sampled(text: str, job: SplitJob) -> str:
    """Goes by a line's hash, so a larger sample holds a smaller one, however the file was saved."""
    if job.sample == 100:
        return text
    salt, limit = job.seed.to_bytes(8, "big"), int(job.sample / 100 * 2**64).to_bytes(8, "big")
    lines = text.split("\n")
    return "\n".join(line for line in lines if blake2b(line.strip().encode(), salt=salt).digest() < limit)


@cache
def _tools(language: Language) -> tuple[Boundaries, Tokeniser]:
    return Boundaries(language), Tokeniser(language, remembered=1 << 17)
