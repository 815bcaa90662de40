"""The text and the peers that the command was given."""

import shlex
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.harness.results import Missing

_KEPT_WORDS = 100
# One line in so many is kept for typing, so that nothing typed has been learnt or trained on.
_TYPED_EVERY = 50


@dataclass
class Inputs:
    corpus: list[Path]
    peers: dict[str, str]
    kenlm: Path | None
    scratch: Path
    """Holds what benchmarks make for each other. It may be left from an earlier run."""
    llama: Path | None = None
    other_languages: dict[str, str] = field(default_factory=dict)
    """A UTF-8 file for each language's code."""

    def text(self, words: int) -> Path | Missing:
        """A UTF-8 file of about this many words, a paragraph a line. A word takes about 5.6 bytes."""
        return self._written(f"text-{words}.txt", words, typed=False)

    def typed(self, words: int) -> Path | Missing:
        """The same, from lines of the corpus that `text` never gives."""
        return self._written(f"typed-{words}.txt", words, typed=True)

    def text_in(self, code: str, words: int) -> Path | Missing:
        """At most about this many words, from the start of another language's file."""
        if code not in self.other_languages:
            return Missing(f"give --text {code}=FILE")
        lines = Path(self.other_languages[code]).read_text(encoding="utf-8", errors="replace").splitlines()
        path = self.scratch / f"text-{code}-{words}.txt"
        path.write_text("".join(_first_words(filter(str.strip, lines), words)), encoding="utf-8")
        return path

    def peer(self, name: str) -> list[str] | Missing:
        """The command of a predictor that speaks the protocol of `--serve`."""
        return shlex.split(self.peers[name]) if name in self.peers else Missing(f"give --peer {name}=COMMAND")

    def kenlm_program(self, name: str) -> str | Missing:
        return shutil.which(name, path=self.kenlm) or Missing(f"give --kenlm, the folder of {name}")

    def _written(self, name: str, words: int, *, typed: bool) -> Path | Missing:
        path = self.scratch / name
        if not self.corpus:
            return Missing("give --corpus")
        if not path.exists():
            lines = [line for place, line in enumerate(self._lines) if typed == (place % _TYPED_EVERY == 0)]
            with path.with_suffix(".part").open("w", encoding="utf-8", newline="") as file:
                file.writelines(_first_words(_endless(lines, self._lines), words))
            path.with_suffix(".part").rename(path)
        return path

    @cached_property
    def _lines(self) -> list[str]:
        from lmbuild.inputs.reading import document_text

        files = [
            file
            for path in self.corpus
            for file in (sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path])
        ]
        blocks = (block for file in files for block in document_text(file))
        lines = list(dict.fromkeys(line for block in blocks for line in block.splitlines() if line.strip()))
        Random(0).shuffle(lines)
        return lines


def _endless(lines: list[str], corpus: list[str]) -> Iterator[str]:
    """A corpus that is too small is copied, but never exactly.

    Each copy swaps all but the commonest words for others about as common, and coins new rare ones, so
    the n-grams and the vocabulary keep growing as they do in real text.
    """
    yield from lines
    counts = Counter(word for line in lines for word in line.split() if word.isalpha())
    ranked = [word for word, _ in counts.most_common()][_KEPT_WORDS:]
    seen = set(map(hash, corpus))
    for copy in count(1):
        swaps = dict(zip(ranked, ranked[copy:], strict=False))
        swaps |= {word: word + "qz"[copy % 2] * copy for word in ranked if counts[word] == 1}
        before = len(seen)
        for line in lines:
            changed = " ".join([swaps.get(word, word) for word in line.split()])
            if hash(changed) not in seen:
                seen.add(hash(changed))
                yield changed
        if len(seen) == before:
            raise SystemExit("The corpus is too small to make the benchmarks' texts from.")


def _first_words(lines: Iterable[str], words: int) -> Iterator[str]:
    for line in lines:
        yield line + "\n"
        if (words := words - len(line.split())) <= 0:
            return
