"""Shows the text around a caret to every scorer, and gathers their predictions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from predictor.loaded_model import LoadedModel
from predictor.personal.reader import PersonalReader
from predictor.personal.store import Store
from predictor.ranking.habits import Habits
from predictor.ranking.mixer import Mixture
from predictor.scorers.compounds import CompoundScorer
from predictor.scorers.document import DocumentScorer
from predictor.scorers.interface import Phrase, Prediction, Query, Rescorer, Rescoring, Scorer
from predictor.scorers.lstm import LstmScorer
from predictor.scorers.ngram import NgramScorer
from predictor.scorers.relatives import RelativesScorer
from predictor.scorers.writer import WriterScorer
from predictor.spelling.variants import SpellingChoice
from predictor.text.casing import CaseStyle, style_at
from predictor.text.letters import OPENING, ends_in_greeting
from predictor.text.window import whole_words_after
from predictor.text.words import word_before

_NO_LETTERS = CaseStyle("")
_OWN_WORDS = 20


class Context:
    """Keeps what it has read, so that the next keystroke costs little. For one thread."""

    def __init__(
        self,
        model: LoadedModel,
        store: Store | None,
        rescorer: Rescorer | None = None,
        spelling: SpellingChoice | None = None,
    ) -> None:
        self._model = model
        self._document = DocumentScorer(model.tokeniser, model.vocabulary)
        self._rescorer = rescorer
        self.has_rescorer = rescorer is not None
        self.stream = self._document.stream
        self.personal = PersonalReader(store, model.language.code)
        self.writer = WriterScorer(self.personal)
        lstm = [LstmScorer(model.ngrams.lstm)] if model.ngrams.lstm else []
        self._models: list[Scorer] = [NgramScorer(model.ngrams, beside_lstm=bool(lstm)), *lstm]
        self._ngrams_alone = NgramScorer(model.ngrams, beside_lstm=False)
        self._scorers = [*self._models, self._document, self.writer, CompoundScorer(model, self._own_words)]
        self._in_greeting = False
        self._habits = Habits(model, self.has_used, spelling or SpellingChoice())
        if formation := model.ngrams.formation:
            self._scorers.append(RelativesScorer(self._document.behind, model.vocabulary, formation))
        self._predictions: dict[tuple[Scorer, Phrase, bool], Sequence[Prediction]] = {}
        self._mixtures: dict[tuple[Phrase, bool], Mixture] = {}

    def approach(self, text: str, after: str) -> Iterator[None]:
        for scorer in self._scorers:
            yield from scorer.approach(text, whole_words_after(after))

    def read(self, text: str, after: str = "") -> tuple[Mixture, CaseStyle]:
        """Moves to the word that `text` ends in."""
        typed = word_before(text, self._model.language)
        before, after = text[: len(text) - len(typed)], whole_words_after(after)
        if not typed and self._model.tokeniser.ends_sentence(text[-100:].rpartition(" ")[2]):
            before += " "  # Straight after a full stop, a chip starts the next sentence.
        changes = [scorer.observe(before, after) for scorer in (*self._scorers, self._rescorer) if scorer]
        if any(changes):
            self._predictions.clear()
            self._mixtures.clear()
            self._in_greeting = ends_in_greeting(before.rstrip(",:"), self._model.language.code)
            self._habits.observe(self.stream.tokens, self._document.tokens_ahead)
        style = style_at(
            typed,
            self.stream.tokens,
            starts_sentence=self.stream.at_sentence_start(),
            lower_case_lead=self.stream.lower_case_lead,
            is_literal=bool(typed) and self._model.tokeniser.ends_in_literal(text),
        )
        style = replace(style, respell=self._habits.respell, polite_forms=self._habits.polite_forms)
        return self.mixture_after((), style), style

    def mixture_after(self, phrase: Phrase, style: CaseStyle = _NO_LETTERS) -> Mixture:
        """For the word that would follow, were `phrase` written at the caret."""
        is_begun = bool(style.typed)
        if (phrase, is_begun) not in self._mixtures:
            predictions: list[Prediction] = []
            for scorer in self._asked(is_begun=is_begun):
                key = (scorer, phrase, is_begun and scorer.depends_on_letters)
                if key not in self._predictions:
                    self._predictions[key] = scorer.predict(Query(self.stream.tokens, phrase, style))
                predictions += self._predictions[key]
            self._mixtures[phrase, is_begun] = Mixture(self._model.ngrams, predictions, self.personal.biases)
        return self._mixtures[phrase, is_begun]

    def rescoring(self, query: Query) -> Rescoring | None:
        """The second pass, if there is a scorer for it and that has an answer."""
        return next(iter(self._rescorer.predict(query)), None) if self._rescorer else None

    def has_used(self, word: str) -> bool:
        """Whether the word is in this document, or among the writer's."""
        return self._document.has_used(word) or self.personal.has_used(word)

    def _asked(self, *, is_begun: bool) -> list[Scorer]:
        """A greeting's words do not recur at once, and the LSTM has read too few to know them."""
        if not self._in_greeting and self.stream.tokens[-1] != OPENING:
            return self._scorers
        lstm = self._model.ngrams.lstm
        suits_lstm = not self._in_greeting and lstm and lstm.has_read_letters
        left_out = [*self._models, *([] if is_begun else [self._document])]
        counts = [scorer for scorer in self._scorers if scorer not in left_out]
        return [*(self._models if suits_lstm else [self._ngrams_alone]), *counts]

    def _own_words(self, key: str) -> list[str]:
        return self._document.words_starting(key, _OWN_WORDS) + self.writer.words_starting(key, _OWN_WORDS)
