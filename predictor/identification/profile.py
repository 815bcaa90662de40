"""What a language's words look like: the commonest ones, and their runs of three letters."""

from collections import Counter
from functools import cache
from math import log

from predictor.paths import RESOURCES
from predictor.text.language import listed
from predictor.text.words import WORD, fold

COMMON_WORDS = RESOURCES / "common-words"
# A word that the language's own file lists counts as at least this common, and an unlisted one as this rare.
_LISTED_RANK, _UNLISTED_RANK = 150, 60_000
_UNSEEN_SHARE = 1e-5


class Profile:
    """Scores are logarithms, and mean something only beside those of another profile."""

    def __init__(self, code: str) -> None:
        common = (COMMON_WORDS / f"{code}.txt").read_text(encoding="utf-8").split()
        own = WORD.findall(
            " ".join(word for key in ("stop_words", "greetings", "sign_offs") for word in listed(code, key))
        )
        self._ranks: dict[str, int] = {}
        for rank, word in enumerate([*common[:_LISTED_RANK], *own, *common[_LISTED_RANK:]], start=1):
            self._ranks.setdefault(fold(word), rank)
        self._letters = frozenset("".join([*common, *own, *listed(code, "alphabet"), "'"]))
        counts = Counter(_trigrams(" ".join([*common, *own])))
        total = counts.total()
        self._trigrams = {each: log(1 + count / total / _UNSEEN_SHARE) for each, count in counts.items()}

    def has(self, word: str) -> bool:
        """Accents are ignored, since many writers leave them out."""
        return fold(word) in self._ranks

    def has_letters_of(self, word: str) -> bool:
        return self._letters.issuperset(word)

    def word_score(self, word: str) -> float:
        """By Zipf's law, a word's frequency is inverse to its rank."""
        return -log(self._ranks.get(fold(word), _UNLISTED_RANK))

    def letter_score(self, word: str) -> float:
        return sum(self._trigrams.get(each, 0) for each in _trigrams(word))


profile_of = cache(Profile)


def profiled_languages() -> list[str]:
    return sorted(path.stem for path in COMMON_WORDS.glob("*.txt"))


def _trigrams(text: str) -> list[str]:
    padded = f" {text} "
    return [padded[start : start + 3] for start in range(len(text))]
