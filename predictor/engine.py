"""The one engine behind the editor, the command, the server and the library."""

import os

from predictor.model.catalog import find_model
from predictor.model.ngrams import NgramModel
from predictor.ranking.blocking import BlockList
from predictor.ranking.casing import Style, apostrophe_in, style_at
from predictor.ranking.mixer import Mixture, Source
from predictor.sources.document import Document
from predictor.text.tokens import Tokeniser, is_word
from predictor.text.window import whole_words_after, whole_words_before
from predictor.text.words import LONGEST_WORD, fold, word_after, word_before

MOST_SUGGESTIONS = 100
# Beyond the number asked for, since mixing, case and quantising all reorder the nominees.
_SPARE_NOMINEES = 5
_STRAY_LETTER = 0.02


class Predictor:
    """Suggests the next word, or the rest of the one being typed. Use it from one thread at a time.

    >>> Predictor().suggest("See you tom", n=1)
    ['tomorrow']
    """

    def __init__(self, model: str | os.PathLike[str] | None = None) -> None:
        """`model` is an installed model's name or a folder. Raises `ModelError` if it cannot be used."""
        self._model = NgramModel(find_model(model))
        self.model_name = self._model.manifest.name
        self.language = self._model.manifest.language
        self._tokeniser = Tokeniser(self.language)
        self._block_list = BlockList.shipped(self.language.code)
        self._behind = Document(self._tokeniser, self._model.vocabulary, before_caret=True)
        self._ahead = Document(self._tokeniser, self._model.vocabulary, before_caret=False)
        self._mixture: Mixture | None = None

    def suggest(self, text: str, n: int = 5, after: str = "") -> list[str]:
        """Up to `n` suggestions, best first, for a caret between `text` and `after`.

        Each one replaces the word that `text` ends in, if it ends in one.
        """
        if not 0 <= n <= MOST_SUGGESTIONS:
            raise ValueError(f"n must be from 0 to {MOST_SUGGESTIONS}.")
        text = whole_words_before(text)
        mixture, style = self.read(text, after)
        if len(style.typed) > LONGEST_WORD:
            return []
        scores = self._scores(mixture, style, n + _SPARE_NOMINEES)
        # Taking the word as it stands would save nothing.
        scores.pop(style.typed, None)
        suggestions: list[str] = []
        for word in sorted(sorted(scores), key=scores.__getitem__, reverse=True):
            if len(suggestions) == n:
                break
            if not self._block_list.blocks(word):
                suggestions.append(word.replace("'", apostrophe_in(text)) if "'" in word else word)
        return suggestions

    def read(self, text: str, after: str = "") -> tuple[Mixture, Style]:
        """What is known about the word at the caret, before any is chosen."""
        typed = word_before(text, self.language)
        before_word = text[: len(text) - len(typed)]
        if not typed and self._tokeniser.ends_sentence(text[-100:].rpartition(" ")[2]):
            # Straight after a full stop, a chip starts the next sentence.
            before_word += " "
        ahead = whole_words_after(after)
        changes = (self._behind.follow(before_word), self._ahead.follow(ahead[len(word_after(ahead)) :]))
        reader = self._behind.reader
        if any(changes) or self._mixture is None:
            self._mixture = Mixture(self._model.after(reader.tokens), self._sources())
        style = style_at(
            typed,
            reader.tokens,
            starts_sentence=reader.at_sentence_start(),
            lower_case_lead=reader.lower_case_lead,
        )
        return self._mixture, style

    def _sources(self) -> list[Source]:
        sources = [Source("document", 1, side) for side in (self._behind, self._ahead) if side.uses > 1]
        sources += (
            Source("document", order, tally) for order, tally in enumerate(self._behind.followers(3), 2)
        )
        return sources

    def _scores(self, mixture: Mixture, style: Style, count: int) -> dict[str, float]:
        letter_words = self.language.letter_words
        scores: dict[str, float] = {}
        for word in mixture.nominees(fold(style.typed), count):
            if is_word(word):
                shown, likelihood = style.apply(word)
                if len(word) == 1 and letter_words and word not in letter_words:
                    likelihood *= _STRAY_LETTER
                score = mixture.probability(word) * likelihood * style.marks_likelihood(word)
                scores[shown] = scores.get(shown, 0) + score
        return scores
