"""Dropping stop words and stemming, applied alike to the training text and to what is being typed."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from nltk.stem.snowball import SnowballStemmer

from lmbuild.evaluation.typist import Suggest
from predictor.text.language import Language
from predictor.text.tokens import is_word
from predictor.text.words import WORD, split_elisions, straighten, word_before

Filter = Callable[[str], str]
"""What a token becomes; empty to drop it."""

_STEMMERS = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}


def stop_word_filter(language: Language) -> Filter | None:
    stop_words = language.stop_words()
    return (lambda token: "" if token.lower() in stop_words else token) if stop_words else None


def stem_filter(language: Language, lines: Iterable[str]) -> Filter | None:
    """A stem is written as its commonest word, so that the chips can at least be words."""
    if language.code not in _STEMMERS:
        return None
    stem = cache(SnowballStemmer(_STEMMERS[language.code]).stem)
    commonest: dict[str, str] = {}
    for token, _ in Counter(token for line in lines for token in line.split()).most_common():
        if is_word(token):
            commonest.setdefault(stem(token), token)

    @cache
    def stemmed(token: str) -> str:
        return commonest.get(stem(token), token) if is_word(token) else token

    return stemmed


def with_filtered_context(change: Filter, language: Language, suggest: Suggest) -> Suggest:
    @lru_cache(maxsize=1)
    def filtered(context: str) -> str:
        return WORD.sub(
            lambda found: "".join(map(change, split_elisions(straighten(found[0]), language))), context
        )

    def filtering(text: str, count: int) -> list[str]:
        start = len(text) - len(word_before(text, language))
        return suggest(filtered(text[:start]) + text[start:], count)

    return filtering
