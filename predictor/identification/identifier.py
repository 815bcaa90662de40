"""Naive Bayes over a paragraph's words, with hysteresis: a language holds until another is far ahead."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from operator import add

import regex

from predictor.identification.profile import profile_of
from predictor.text.words import LONGEST_WORD, WORD, as_modelled

OPENING = 400
"""So many characters at the start of a paragraph decide its language."""
# Two words may be a borrowed phrase, such as `bon voyage`.
_FEWEST_WORDS, _MOST_WORDS = 3, 40
# No word counts for as much as the lead that a change takes, so one loan word changes nothing.
_LEAD, _MOST_A_WORD = 10.0, 7.0
# A word that no language lists may be a misspelling, and one with a capital may be a name.
_MOST_UNLISTED, _NAME_WEIGHT = 3.5, 0.25
_LETTER_WEIGHT = 0.25
_LEANING = 3.0
# Addresses, file names, code and numbers are in no language.
_NOT_PROSE = regex.compile(r"`[^`]*`|(?<!\S)\S*?(?:[\d@/\\_=]|\w\.\w)\S*")
# The small word in an opening name, as in `Rio de Janeiro`. Later on, the next word would undo a change.
_PARTICLE = regex.compile(r"(?<=^\W*\p{Lu}\p{Ll}+ )\p{Ll}{2,3}(?= \p{Lu})")

_Scores = tuple[float, ...]


class Identifier:
    """Chooses among some languages, by their codes. It remembers its latest answers."""

    def __init__(self, codes: Sequence[str]) -> None:
        self._codes = tuple(codes)
        self._profiles = [profile_of(code) for code in codes]
        self._evidence = lru_cache(1 << 12)(self._evidence_of)
        self._totals = lru_cache(8)(self._running_totals)
        self._outcomes = lru_cache(1 << 9)(self._outcomes_of)

    def language(self, earlier: Sequence[str], paragraph: str, later: Sequence[str], default: str) -> str:
        """That of a paragraph between others. One that says too little keeps the language of the one before.

        >>> Identifier(["de", "en"]).language(["Das ist nicht gut."], "OK", [], "en")
        'de'
        """
        code = self._at_end([*earlier, paragraph], default)
        following = next(filter(str.strip, later), "")
        if not following or self._is_decisive(paragraph):
            return code
        # A greeting or a heading goes with what follows, if its few words lean that way.
        other = self._outcomes(following[:OPENING])[code]
        if other == code:
            return code
        totals = dict(zip(self._codes, self._totals(paragraph[:OPENING])[-1], strict=True))
        return other if totals[other] - totals[code] > _LEANING else code

    def _at_end(self, paragraphs: Sequence[str], code: str) -> str:
        places = reversed(range(len(paragraphs)))
        first = next((place for place in places if self._is_decisive(paragraphs[place])), 0)
        for paragraph in paragraphs[first:]:
            code = self._outcomes(paragraph[:OPENING])[code]
        return code

    def _is_decisive(self, paragraph: str) -> bool:
        return len(set(self._outcomes(paragraph[:OPENING]).values())) == 1

    def _outcomes_of(self, opening: str) -> dict[str, str]:
        """For each language that a paragraph may start in, the one that it ends in."""
        held = list(range(len(self._codes)))
        for totals in self._totals(opening)[_words_needed(opening) :]:
            best = max(totals)
            held = [totals.index(best) if best - totals[each] > _LEAD else each for each in held]
        return {code: self._codes[each] for code, each in zip(self._codes, held, strict=True)}

    def _running_totals(self, opening: str) -> list[_Scores]:
        evidence = (self._evidence(*each) for each in islice(_weighted_words(opening), _MOST_WORDS))
        nothing: _Scores = (0.0,) * len(self._codes)
        return list(
            accumulate(
                evidence, lambda total, more: tuple(map(add, total, more, strict=True)), initial=nothing
            )
        )

    def _evidence_of(self, word: str, weight: float) -> _Scores:
        """How far each language falls behind the one that suits the word best."""
        profiles = self._profiles
        scores = [each.word_score(word) + _LETTER_WEIGHT * each.letter_score(word) for each in profiles]
        best = max(scores)
        most = _MOST_A_WORD if any(each.has(word) for each in profiles) else _MOST_UNLISTED
        return tuple(
            -weight * (min(best - score, most) if each.has_letters_of(word) else _MOST_A_WORD)
            for each, score in zip(profiles, scores, strict=True)
        )


def _words_needed(text: str) -> int:
    """For a change of language. Two of them must not be names."""
    plain = (count for count, (_, weight) in enumerate(_weighted_words(text), start=1) if weight == 1)
    return max(_FEWEST_WORDS, next(islice(plain, 1, None), _MOST_WORDS + 1))


def _weighted_words(text: str) -> Iterator[tuple[str, float]]:
    """Each word once, in small letters: a word that is said again is no more evidence."""
    text = _NOT_PROSE.sub(" ", text)
    # A word in capitals may be a name, unless they all are.
    text = text.lower() if text.isupper() else text
    seen = set[str]()
    for place, found in enumerate(WORD.finditer(text)):
        word = as_modelled(found[0]).lower()
        is_name = (place > 0 and found[0][0].isupper() and len(word) > 1) or _PARTICLE.match(
            text, found.start()
        )
        if word not in seen and len(word) <= LONGEST_WORD:
            seen.add(word)
            yield word, _NAME_WEIGHT if is_name else 1
