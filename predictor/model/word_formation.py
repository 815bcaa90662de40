"""Words that no list has, but that are formed from listed ones: by another ending, or by compounding.

`lmbuild.cleaning.word_formation` learns the tables. Each has a section of entries, a line each, and a
section of their shares.

- `endings`: `a>b` says that a word that ends in `a` is nearly always right with `b` in its place too. Its
  share is how often the corpus has both. They are written as `Harmony.marked` gives them.
- `heads` and `tails`: the first and last parts of the corpus's compounds. A head has its linking letters.
- `head_ends` and `tail_ends`, in some languages: the last letters of the words that can be such parts. In
  Finnish a head is in one of two cases, and a tail is no finite verb.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from heapq import nlargest

import numpy as np

from predictor.model.dictionary import Dictionary
from predictor.model.sections import words_in
from predictor.model.vocabulary import Vocabulary, largest, prefix_range
from predictor.text.harmony import Harmony
from predictor.text.language import Language, language_table, listed, without_optional_letter
from predictor.text.words import capitalise, fold

TABLES = ("endings", "heads", "tails", "head_ends", "tail_ends")
SHORTEST_PART, LONGEST_ENDING, PART_END = 3, 8, 4

# A part that no compound of the corpus has must be this long, or it would be found by chance.
_SHORTEST_NEW_PART = 4
# Probabilities with no context: of a word that is only in the dictionary, of a form whose relatives' shares
# add up to 1, and of all the compounds that the vocabulary lacks.
_LISTED, _INFLECTED, _COMPOUNDS = 3e-7, 6e-7, 0.04
_NEW_HEAD, _NEW_TAIL, _COMMONEST_TAIL = 1e-5, 1.0, 1e-4
_FEWEST_LETTERS, _MOST_BASES = 4, 8
_CACHED = 1 << 12


class WordFormation:
    """Holds nothing that changes, so any thread may use it."""

    def __init__(
        self,
        sections: dict[str, np.ndarray],
        vocabulary: Vocabulary,
        dictionary: Dictionary,
        language: Language,
    ) -> None:
        self._vocabulary, self._dictionary, self._code = vocabulary, dictionary, language.code
        tables = (_table(sections, name) for name in TABLES)
        endings, self._heads, self._tails, self._head_ends, self._tail_ends = tables
        self._harmony = Harmony(language.code)
        self._to: dict[str, dict[str, float]] = {}
        self._from: dict[str, dict[str, float]] = {}
        for rule, share in endings.items():
            old, _, new = rule.partition(">")
            self._to.setdefault(old, {})[self._harmony.unmarked(new)] = share
            self._from.setdefault(new, {})[self._harmony.unmarked(old)] = share
        self._heads_by_key = {fold(head): head for head in sorted(self._heads, key=self._heads.__getitem__)}
        self._tail_words = sorted(self._tails, key=fold)
        self._tail_keys = list(map(fold, self._tail_words))
        self._tail_shares = np.array([self._tails[tail] for tail in self._tail_words])
        self._links = ["", *listed(language.code, "compound_links")]
        self._has_capital_nouns = bool(language_table(language.code).get("capital_nouns"))
        self._clitics = listed(language.code, "clitics")
        self._stop_words = language.stop_words()
        self.probability = lru_cache(_CACHED)(self._probability)
        self.other_forms = lru_cache(_CACHED // 4)(self._other_forms)

    def is_inflected(self, word: str) -> bool:
        """Whether it is a listed word, or one with another ending."""
        return any(form in self._listed or self._relatives_share(form) for form in self._cases(word))

    def without_clitic(self, word: str) -> str | None:
        """Finnish `talossakin` is `talossa` and a particle that any word may take, if their vowels agree."""
        for clitic in self._clitics:
            host = word.removesuffix(clitic)
            if SHORTEST_PART <= len(host) < len(word) and self._harmony.agrees(host, clitic):
                return host
        return None

    def is_compound(self, word: str) -> bool:
        return any(map(self._compound_share, self._cases(word)))

    def completions(self, key: str, count: int) -> list[str]:
        """The likeliest formed words whose folded spelling starts with `key`."""
        if len(key) < _FEWEST_LETTERS:
            return []
        shares: dict[str, float] = {}
        for base in self._bases(key):
            for form, share in self.other_forms(base).items():
                if fold(form).startswith(key):
                    shares[form] = shares.get(form, 0) + share
        new = (form for form in shares if not self._vocabulary.frequency(form))
        return nlargest(count, new, key=shares.__getitem__) + list(self._compounds(key, count))

    @cached_property
    def _listed(self) -> dict[str, None]:
        """The garbage collector would visit every word of a set, but skips a dictionary's keys."""
        words = (*self._vocabulary.words, *self._dictionary.words)
        return dict.fromkeys(without_optional_letter(word, self._code) for word in words)

    def _endings_of(self, word: str) -> Iterator[tuple[str, str]]:
        marked = self._harmony.marked(word)
        for cut in range(max(len(word) - LONGEST_ENDING, SHORTEST_PART - 1), len(word)):
            yield word[:cut], marked[cut:]

    def _cases(self, word: str) -> set[str]:
        word = without_optional_letter(word, self._code)
        return {word, word.lower()} if word.istitle() else {word}

    def _probability(self, word: str) -> float:
        """For a word that the vocabulary lacks. 0 if it is not formed from any that the model has."""
        word = without_optional_letter(word, self._code)
        return (
            _LISTED * (word in self._listed)
            + _INFLECTED * self._relatives_share(word)
            + _COMPOUNDS * self._compound_share(word)
        )

    def _other_forms(self, word: str) -> dict[str, float]:
        return {
            stem + new: share
            for stem, old in self._endings_of(word)
            for new, share in self._to.get(old, {}).items()
        }

    def _relatives_share(self, word: str) -> float:
        words = self._listed
        return sum(
            share
            for stem, new in self._endings_of(word)
            for old, share in self._from.get(new, {}).items()
            if stem + old in words
        )

    def _bases(self, key: str) -> list[str]:
        """The listed words that start with the most of `key`. Its last letters may start a new ending."""
        vocabulary, bases = self._vocabulary, list[str]()
        for length in range(len(key), max(len(key) - LONGEST_ENDING, _FEWEST_LETTERS - 1), -1):
            ids = vocabulary.likeliest(*prefix_range(vocabulary.keys, key[:length]), _MOST_BASES)
            bases += [vocabulary.words[id_] for id_ in ids] + self._dictionary.completions(key[:length])
            bases = list(dict.fromkeys(bases))
            if len(bases) >= _MOST_BASES // 2:
                break
        return bases[:_MOST_BASES]

    def _compound_share(self, word: str) -> float:
        """Of all compounds. Without a test of its parts, any missing space would pass."""
        if not self._heads or not word[1:].islower():
            return 0
        total = 0.0
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            head, tail = word[:cut].lower(), word[cut:]
            if self._has_capital_nouns and word[0].isupper():
                tail = capitalise(tail)
            head_share = self._head_share(head)
            is_noun = tail[0].isupper() and capitalise(head) in self._listed
            if head_share and (head in self._heads or tail in self._tails or is_noun or self._head_ends):
                total += head_share * self._tail_share(tail)
        return total

    def _head_share(self, head: str) -> float:
        if head in self._heads:
            return self._heads[head]
        if not _ends_as_listed(head, self._head_ends):
            return 0
        stems = (head.removesuffix(link) for link in self._links)
        case = capitalise if self._has_capital_nouns else str
        return _NEW_HEAD * any(self._is_new_part(case(stem)) for stem in stems)

    def _tail_share(self, tail: str) -> float:
        share = self._tails.get(tail, 0)
        if not _ends_as_listed(tail, self._tail_ends):
            return share
        if self._is_new_part(tail):
            return share + _NEW_TAIL * min(self._vocabulary.frequency(tail) or _LISTED, _COMMONEST_TAIL)
        is_long = len(tail) > 2 * SHORTEST_PART and tail not in self._listed
        return share or (_NEW_TAIL * self.probability(tail) if is_long else 0)

    def _is_new_part(self, word: str) -> bool:
        return (
            len(word) >= _SHORTEST_NEW_PART and word in self._listed and word.lower() not in self._stop_words
        )

    def _compounds(self, key: str, count: int) -> Iterator[str]:
        """From the two longest heads that `key` starts with."""
        if not self._heads:
            return
        vocabulary = self._vocabulary
        heads = ((cut, self._head_spelt(key[:cut])) for cut in range(len(key) - 1, SHORTEST_PART - 1, -1))
        for cut, head in [(cut, head) for cut, head in heads if head][:2]:
            start, stop = prefix_range(self._tail_keys, key[cut:])
            tails = [
                self._tail_words[start + at] for at in largest(self._tail_shares[start:stop], count).tolist()
            ]
            ids = vocabulary.likeliest(*prefix_range(vocabulary.keys, key[cut:]), count)
            for tail in dict.fromkeys(tails + [vocabulary.words[id_] for id_ in ids]):
                word = (capitalise(head) if tail[0].isupper() else head) + tail.lower()
                if self.probability(word):
                    yield word

    def _head_spelt(self, key: str) -> str | None:
        if key in self._heads_by_key:
            return self._heads_by_key[key]
        spelt = (
            word.lower() + link
            for link in self._links
            if key.endswith(link)
            for word in self._vocabulary.spelt(key.removesuffix(link))
        )
        return next(filter(self._head_share, spelt), None)


def _ends_as_listed(part: str, ends: dict[str, float]) -> bool:
    return not ends or part[-PART_END:] in ends


def _table(sections: dict[str, np.ndarray], name: str) -> dict[str, float]:
    if name not in sections:
        return {}
    return dict(zip(words_in(sections[name]), sections[f"{name}_shares"].tolist(), strict=True))
