"""Gathers the sources for the word at a caret."""

from collections.abc import Iterator

from predictor.knowledge import Knowledge
from predictor.model.ngrams import NextWord
from predictor.personal.recall import Recall
from predictor.personal.store import Store
from predictor.ranking.casing import Style, style_at
from predictor.ranking.mixer import Mixture
from predictor.sources.document import Document
from predictor.sources.recollection import Recollection
from predictor.sources.tally import Source
from predictor.text.window import whole_words_after
from predictor.text.words import word_before

_LONGEST_CONTEXT = 5
_LONGEST_DOCUMENT_CONTEXT = 3
# The n-grams are seldom rightly surer than this of a word, so they are not asked for one that must be.
_LIKELIEST_STOCK = 0.2


class Context:
    """Keeps what it has read, so that the next keystroke costs little. For one thread."""

    def __init__(self, knowledge: Knowledge, store: Store | None) -> None:
        self._knowledge = knowledge
        self._behind = Document(knowledge.tokeniser, knowledge.vocabulary, before_caret=True)
        self._ahead = Document(knowledge.tokeniser, knowledge.vocabulary, before_caret=False)
        self._mixtures: dict[tuple[tuple[str, ...], bool], Mixture] = {}
        self._views: dict[tuple[str, ...], tuple[NextWord, list[Source]]] = {}
        recurrent = knowledge.model.recurrent
        self._recollection = Recollection(recurrent) if recurrent else None
        self.reader = self._behind.reader
        self.recall = Recall(store, knowledge.language.code)
        self.before_word = ""

    def approach(self, text: str, after: str) -> Iterator[None]:
        yield from self._behind.approach(text)
        yield from self._ahead.approach(whole_words_after(after))

    def read(self, text: str, after: str = "") -> tuple[Mixture, Style]:
        typed = word_before(text, self._knowledge.language)
        self.before_word = text[: len(text) - len(typed)]
        if not typed and self._knowledge.tokeniser.ends_sentence(text[-100:].rpartition(" ")[2]):
            # Straight after a full stop, a chip starts the next sentence.
            self.before_word += " "
        changes = (
            self._behind.follow(self.before_word),
            self._ahead.follow(whole_words_after(after)),
            self.recall.refresh(),
        )
        if any(changes):
            self._mixtures.clear()
            self._views.clear()
        style = style_at(
            typed,
            self.reader.tokens,
            starts_sentence=self.reader.at_sentence_start(),
            lower_case_lead=self.reader.lower_case_lead,
            is_literal=bool(typed) and self._knowledge.tokeniser.ends_in_literal(text),
        )
        return self.mixture_after((), is_begun=bool(typed)), style

    def mixture_after(self, words: tuple[str, ...], *, is_begun: bool = False) -> Mixture:
        """For the word that would follow, were `words` written at the caret."""
        if (words, is_begun) not in self._mixtures:
            tokens = [*self.reader.tokens[-_LONGEST_CONTEXT:], *words]
            if words not in self._views:
                self._views[words] = self._view_after(tokens, is_at_caret=not words)
            model, document = self._views[words]
            sources = document + self.recall.sources(tokens, is_begun=is_begun)
            self._mixtures[words, is_begun] = Mixture(model, sources, self.recall.leanings)
        return self._mixtures[words, is_begun]

    def has_used(self, word: str) -> bool:
        """Whether the word is in this document, or among the writer's."""
        forms = [word, word.lower()]
        return any(any(side.weights(forms)) for side in (self._behind, self._ahead)) or self.recall.has_used(
            word
        )

    def _view_after(self, tokens: list[str], *, is_at_caret: bool) -> tuple[NextWord, list[Source]]:
        """What the model and the document say of the next word."""
        sources = [Source("document", 1, side) for side in (self._behind, self._ahead) if side.uses > 1]
        followers = self._behind.followers(tokens[-_LONGEST_DOCUMENT_CONTEXT:])
        sources += (Source("document", order, tally) for order, tally in enumerate(followers, start=2))
        # Most phrases come to nothing, so they are not worth a step of the recurrent model.
        state = self._recollection.after(self.reader.tokens) if self._recollection and is_at_caret else None
        return self._knowledge.model.after(tokens, state), sources

    def likeliest_after(self, words: tuple[str, ...], least: float) -> dict[str, float]:
        """A quick guess at what follows `words`, with probabilities. Those below `least` may be left out."""
        tokens = [*self.reader.tokens[-_LONGEST_CONTEXT:], *words]
        # Only a habit is worth mixing for.
        has_habit = self.recall.has_habit(tokens[-2:]) or self.mixture_after(()).is_in_document(words[0])
        habits = self.mixture_after(words).habits if has_habit else None
        if habits or least > _LIKELIEST_STOCK:
            return habits or {}
        return self._knowledge.model.favourites_after(tuple(tokens[-3:]))
