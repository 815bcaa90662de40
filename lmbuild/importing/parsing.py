"""Reads an ARPA file as lmplz, SRILM, IRSTLM and others write it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from lmbuild.arrays import Floats, Integers
from lmbuild.errors import BuildError
from lmbuild.estimation.corpus import MOST_TOKENS
from lmbuild.estimation.numbering import Numbering
from lmbuild.importing.fields import split_fields
from lmbuild.inputs.decoding import BLOCK, Note, NotTextError
from lmbuild.inputs.files import CorpusFile
from lmbuild.inputs.reading import file_lines
from lmbuild.progress import Advance
from lmbuild.storage.columns import Column
from lmbuild.storage.workspace import Workspace
from predictor.model.limits import LONGEST_TOKEN, ORDERS

_LONGEST_BLOCK, _MOST_HEADINGS = 8 * BLOCK, 100
_HEADING = re.compile(rb"\n[ \t]*\\(data\\|\d{1,2}-grams:|end\\)[ \t]*(?=\n)", re.IGNORECASE)
# IRSTLM's own forms look like ARPA, but hold interpolated or quantised values.
_IRSTLM = re.compile(rb"^[ \t]*([iq]ARPA)\b", re.MULTILINE)
_DECLARED = re.compile(rb"ngram\s+(\d{1,2})\s*=\s*(\d{1,18})", re.IGNORECASE)


class Entries:
    """The n-grams of one order, as the file lists them. They wait on disk."""

    def __init__(self, space: Workspace, order: int) -> None:
        self.words = Column((np.int32, (order,)), 0, space.file())
        self.log_probability = Column(np.float32, 0, space.file())
        self.log_backoff = Column(np.float32, 0, space.file())

    def __len__(self) -> int:
        return len(self.words)

    def append(self, words: Integers, log_probability: Floats | float, log_backoff: Floats | float) -> None:
        self.words.append(words)
        self.log_probability.append(np.broadcast_to(log_probability, len(words)))
        self.log_backoff.append(np.broadcast_to(log_backoff, len(words)))


@dataclass
class Arpa:
    """A parsed ARPA file."""

    name: str
    tokens: list[str]
    orders: list[Entries]

    def repeats(self, order: int) -> BuildError:
        return BuildError(f"{self.name} lists one of its {order}-grams twice.")


def parse_arpa(space: Workspace, file: CorpusFile, advance: Advance, note: Note) -> Arpa:
    name, numbering = str(file), Numbering([])
    outline, orders = _Outline(name), [Entries(space, order) for order in range(1, ORDERS[-1] + 1)]
    bodies = outline.bodies(file_lines(file, advance, note))
    try:
        for order, words, probability, backoff in space.map(lambda job: split_fields(name, *job), bodies):
            orders[order - 1].append(numbering.number(words).reshape(-1, order), probability, backoff)
            if len(orders[order - 1]) > outline.declared[order]:
                raise BuildError(f"{name} declares {outline.declared[order]:,} {order}-grams, but has more.")
            space.hold_vocabulary(len(numbering.numbers))
            if (words.ends - words.starts).max(initial=0) > LONGEST_TOKEN:
                raise BuildError(f"{name} has a token of over {LONGEST_TOKEN} bytes.")
    except NotTextError as error:
        raise BuildError(f"{name} is not an ARPA file. A binary model cannot be imported.") from error
    for order, entries in enumerate(orders, start=1):
        if len(entries) != (declared := outline.declared.get(order, 0)):
            raise BuildError(f"{name} declares {declared:,} {order}-grams, but has {len(entries):,}.")
    tokens = [token.decode() for token in numbering.numbers]
    return Arpa(name, tokens, orders[: max(*outline.declared, ORDERS[0])])


class _Outline:
    """Follows the headings."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.declared: dict[int, int] = {}

    def bodies(self, blocks: Iterable[str]) -> Iterator[tuple[int, bytes]]:
        """Lines of n-grams, with their order."""
        section, headings = b"", 0
        for block in blocks:
            data = b"\n" + block.encode()
            first, *rest = _HEADING.split(data) if b"\\" in data else [data]
            headings += len(rest) // 2
            if len(data) > _LONGEST_BLOCK or headings > _MOST_HEADINGS:
                raise BuildError(
                    f"{self._name} is not an ARPA file: it has a huge line, or repeats its headings."
                )
            for heading, body in zip([section, *rest[::2]], [first, *rest[1::2]], strict=True):
                if not section and heading.lower() != b"data\\":
                    self._check_preamble(body)  # It may describe the format, headings and all.
                    continue
                section = heading.lower()
                if section == b"data\\":
                    self._declare(body)
                elif section.endswith(b"-grams:") and body.strip():
                    yield self._order(section), body
        if not self.declared.get(1):
            raise BuildError(f"{self._name} is not an ARPA file: it has no \\data\\ section with 1-grams.")
        if section != b"end\\":
            raise BuildError(f"{self._name} is cut short: it has no \\end\\ line.")

    def _check_preamble(self, text: bytes) -> None:
        if found := _IRSTLM.search(text):
            raise BuildError(
                f"{self._name} is in IRSTLM's {found[1].decode()} format, whose values are not ARPA's. "
                "Convert it with `compile-lm --text yes`, and import the result."
            )

    def _declare(self, body: bytes) -> None:
        for order, size in ((int(order), int(size)) for order, size in _DECLARED.findall(body)):
            if not 1 <= order <= ORDERS[-1]:
                raise BuildError(f"{self._name} is of order {order}. It must be from 1 to {ORDERS[-1]}.")
            if size > MOST_TOKENS:
                raise BuildError(f"{self._name} has over {MOST_TOKENS:,} {order}-grams. Prune it first.")
            self.declared[order] = size

    def _order(self, heading: bytes) -> int:
        order = int(heading.partition(b"-")[0])
        if order not in self.declared:
            raise BuildError(f"{self._name} has {order}-grams, but no \\data\\ section declares them.")
        return order
