"""Reads an ARPA file as lmplz, SRILM, IRSTLM and others write it."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.cleaning.reading import file_lines
from lmbuild.errors import BuildError
from lmbuild.estimation.corpus import LONGEST_TOKEN
from lmbuild.estimation.numbering import Block, Numbering, find_tokens
from lmbuild.inputs.decoding import Note, NotTextError
from lmbuild.inputs.files import CorpusFile
from lmbuild.progress import Advance
from lmbuild.recipe import ORDERS

IMPOSSIBLE = -99
"""What ARPA files write for the logarithm of zero."""
_BYTES_AN_NGRAM = 100
_HEADING = re.compile(rb"\n[ \t]*\\(data\\|\d{1,2}-grams:|end\\)[ \t]*(?=\n)", re.IGNORECASE)
_DECLARED = re.compile(rb"ngram\s+(\d{1,2})\s*=\s*(\d{1,18})", re.IGNORECASE)


@dataclass
class Entries:
    words: Integers
    """A row for each n-gram."""
    log_probability: Floats
    log_backoff: Floats


@dataclass
class Arpa:
    name: str
    tokens: list[str]
    orders: list[Entries]


def parse_arpa(file: CorpusFile, memory: int, advance: Advance, note: Note) -> Arpa:
    reader = _Reader(str(file), memory)
    try:
        for block in file_lines(file, advance, note):
            reader.read(b"\n" + block.encode())
    except NotTextError as error:
        raise BuildError(f"{file} is not an ARPA file. A binary model cannot be imported.") from error
    return reader.result()


class _Reader:
    def __init__(self, name: str, memory: int) -> None:
        self._name, self._memory = name, memory
        self._section = b""
        self._declared: dict[int, int] = {}
        self._parts: dict[int, list[Entries]] = defaultdict(list)
        self._numbering = Numbering([])

    def read(self, data: bytes) -> None:
        first, *rest = _HEADING.split(data)
        self._read_body(first)
        for heading, body in zip(rest[::2], rest[1::2], strict=True):
            self._section = heading.lower()
            self._read_body(body)

    def _read_body(self, body: bytes) -> None:
        if self._section == b"data\\":
            self._declared |= {int(order): int(size) for order, size in _DECLARED.findall(body)}
            if max(self._declared, default=0) > ORDERS[-1]:
                raise BuildError(f"{self._name} is of order {max(self._declared)}. The most is {ORDERS[-1]}.")
            # Unlike a build, an import does not spill.
            if (needed := sum(self._declared.values()) * _BYTES_AN_NGRAM) > self._memory:
                raise BuildError(f"{self._name} needs more memory. Give --memory {needed // 10**9 + 1}G.")
        elif self._section.endswith(b"-grams:"):
            order = int(self._section.partition(b"-")[0])
            if order not in self._declared:
                raise BuildError(f"{self._name} has {order}-grams, but no \\data\\ section declares them.")
            self._parts[order].append(self._entries(body, order))

    def _entries(self, body: bytes, order: int) -> Entries:
        fields = find_tokens(body + b"\n")
        line_ends = np.flatnonzero(np.frombuffer(fields.text, dtype=np.uint8) == ord("\n"))
        widths = np.diff(np.searchsorted(fields.starts, line_ends), prepend=0)
        for wrong in np.flatnonzero((widths > 0) & (widths != order + 1) & (widths != order + 2))[:1]:
            shown = body.split(b"\n")[wrong].decode()[:80]
            raise BuildError(f"In {self._name}, this line is not a {order}-gram: {shown!r}.")
        widths = widths[widths > 0]
        starts, has_backoff = np.cumsum(widths) - widths, widths == order + 2
        words = self._numbering.number(fields.only((starts[:, None] + np.arange(1, order + 1)).ravel()))
        backoff = np.zeros(len(starts), dtype=np.float32)
        backoff[has_backoff] = self._numbers(fields.only(starts[has_backoff] + order + 1), order)
        # Some toolkits round a probability to just over 1, which KenLM refuses.
        probability = np.minimum(self._numbers(fields.only(starts), order), 0)
        return Entries(words.reshape(-1, order), probability, backoff)

    def _numbers(self, fields: Block, order: int) -> Floats:
        try:
            values = np.fromiter(map(float, fields.tokens()), dtype=np.float64, count=len(fields.starts))
        except ValueError as error:
            shown = str(error).partition(": b")[2][:80]
            raise BuildError(f"Among the {order}-grams of {self._name}, {shown} is not a number.") from error
        if np.isnan(values).any():
            raise BuildError(f"Among the {order}-grams of {self._name}, 'nan' is not a number.")
        return values.clip(IMPOSSIBLE, -IMPOSSIBLE).astype(np.float32)

    def result(self) -> Arpa:
        if not self._declared.get(1):
            raise BuildError(f"{self._name} is not an ARPA file: it has no \\data\\ section with 1-grams.")
        if self._section != b"end\\":
            raise BuildError(f"{self._name} is cut short: it has no \\end\\ line.")
        if max(map(len, self._numbering.numbers), default=0) > LONGEST_TOKEN:
            raise BuildError(f"{self._name} has a token of over {LONGEST_TOKEN} bytes.")
        orders = []
        for order in range(1, max(*self._declared, ORDERS[0]) + 1):
            parts = [vars(part).values() for part in self._parts.pop(order, [self._entries(b"", order)])]
            orders.append(Entries(*map(np.concatenate, zip(*parts, strict=True))))
            found, declared = len(orders[-1].words), self._declared.get(order, 0)
            if found != declared:
                raise BuildError(f"{self._name} declares {declared:,} {order}-grams, but has {found:,}.")
        return Arpa(self._name, [token.decode() for token in self._numbering.numbers], orders)
