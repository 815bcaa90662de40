"""Puts a poor speller's mistakes into clean text, and keeps a list of them."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from predictor.loaded_model import LoadedModel
from predictor.proofreading.confusions import confused_with
from predictor.text.words import capitalise, straighten

_PLAIN_CHUNK = re.compile(r"([A-Za-z][a-z']*[a-z]|[aI])([.,!?]?)")
_ENDING = re.compile(r"(?:s|es|d|ed|ing)$")
# Each kind's share of the writer's rate, for a word that is open to it.
_NON_WORD, _REAL_WORD, _CONFUSED, _NO_ENDING, _SPLIT, _JOINED = 0.8, 0.45, 0.35, 0.35, 4.0, 0.05
_NO_APOSTROPHE = 2.5
# Writers split a word into words that they know well. This is by the length of a part.
_RAREST_PART = {1: 1e-2, 2: 1e-3, 3: 2e-5, 4: 4e-6}


class Mistake(NamedTuple):
    start: int
    end: int
    meant: str
    kind: str


class MistakeMaker:
    def __init__(self, model: LoadedModel, lists: Iterable[Path]) -> None:
        """In the lists, a line `$word` is followed by its misspellings. `_` stands for a space."""
        self._model = model
        self._random = random.Random(1)
        self._listed: dict[str, list[str]] = defaultdict(list)
        self._ways = cache(self._ways_to_misspell)
        for path in lists:
            for line in path.read_text(encoding="utf-8").lower().split():
                if line.startswith("$"):
                    meant = line[1:]
                elif line != meant and re.fullmatch("[a-z][a-z'_]*[a-z]|a", line):
                    self._listed[meant].append(line.replace("_", " "))

    def spoil(self, text: str, rate: float) -> tuple[str, list[Mistake]]:
        """About `rate` of the words go wrong. Half of the worst writers also skip marks and capitals."""
        is_careless = rate > 0.1 and self._random.random() < 0.5
        chunks, written, mistakes = straighten(text).split()[::-1], "", []
        while chunks:
            chunk = chunks.pop()
            if found := _PLAIN_CHUNK.fullmatch(chunk):
                meant, mark = found.groups()
                typed, kind = self._typed(meant, rate)
                is_joinable = not (kind or mark) and chunks and chunks[-1].isalpha() and len(meant) < 5
                if is_joinable and self._random.random() < _JOINED * rate * (3 if meant == "a" else 1):
                    following = chunks.pop()
                    typed, kind = meant + self._typed(following, rate)[0], "spacing"
                    meant += " " + following
                if kind:
                    mistakes.append(Mistake(len(written), len(written) + len(typed), meant, kind))
                elif is_careless and self._random.random() < 0.3:
                    typed = typed.lower()
                chunk = typed + ("" if is_careless and self._random.random() < 0.7 else mark)
            written += chunk + " "
        return written.rstrip(), mistakes

    def _typed(self, meant: str, rate: float) -> tuple[str, str]:
        ways = self._ways(meant.lower())
        if self._random.random() >= rate * sum(ways.values()):
            return meant, ""
        (typed,) = self._random.choices(list(ways), list(ways.values()))
        kind = "spacing" if " " in typed else "real word" if self._model.is_known(typed) else "non-word"
        return capitalise(typed) if meant[0].isupper() else typed, kind

    def _ways_to_misspell(self, word: str) -> dict[str, float]:
        """The lists give each misspelling once, however rare. So near ones, and common words, weigh more."""
        model, frequency = self._model, self._model.vocabulary.frequency
        near = {
            typed: max(
                model.speller.likelihoods(typed.replace(" ", ""), [word], finished=True).get(word, 0), 1e-5
            )
            ** 0.3
            for typed in self._random.sample(self._listed[word], min(len(self._listed[word]), 25))
        }
        real = {
            typed: share**1.5 * (frequency(typed) * 1e3) ** 0.25
            for typed, share in near.items()
            if frequency(typed)
        }
        others = {typed: share for typed, share in near.items() if not model.is_known(typed)}
        confused = {typed.lower(): 1.0 for typed in confused_with(word, model.language.code)}
        stems = {
            stem: 1.0 for stem in (_ENDING.sub("", word), word[:-1]) if _ENDING.fullmatch(word[len(stem) :])
        }
        splits = {typed: others.pop(typed) for typed in list(others) if " " in typed}
        for cut in range(1, len(word) - 2):
            if (
                min(frequency(part) / _RAREST_PART[min(len(part), 4)] for part in (word[:cut], word[cut:]))
                > 1
            ):
                splits[f"{word[:cut]} {word[cut:]}"] = 1
        ways: dict[str, float] = defaultdict(float)
        for group, share in (
            (others, _NON_WORD * min(len(word) / 5, 1.6) ** 2),
            (real, _REAL_WORD * min(sum(real.values()), 1)),
            (confused, _CONFUSED * (0.3 if frequency(word) > 4e-3 else 1)),
            (
                {stem: 1.0 for stem in stems if len(stem) > 2 and frequency(stem) > frequency(word) / 3},
                _NO_ENDING,
            ),
            ({word.replace("'", ""): 1.0} if "'" in word else {}, _NO_APOSTROPHE),
            (splits, _SPLIT * min(sum(splits.values()), 1)),
        ):
            for typed, weight in group.items():
                ways[typed] += share * weight / sum(group.values())
        return ways
