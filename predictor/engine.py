"""The one engine behind the editor, the command, the server and the library."""

import copy
import os
from collections.abc import Iterator
from functools import cached_property

from predictor.errors import ForewordError
from predictor.learner import Learner
from predictor.loaded_model import load_model
from predictor.model.catalog import find_model
from predictor.neural.catalog import DEFAULT_NEURAL, LANGUAGES, prepared_folder, require_runtime
from predictor.paths import home
from predictor.personal.my_words import MyWords
from predictor.personal.store import Store
from predictor.proofreading.checker import Checker
from predictor.proofreading.marks import Mark
from predictor.ranking.context import Context
from predictor.ranking.replacing import may_replace
from predictor.ranking.suggester import Request, Suggester
from predictor.ranking.word_filter import Audience
from predictor.spelling.variants import SpellingChoice, chosen_spelling
from predictor.state_learner import StateLearner

MOST_SUGGESTIONS = 100


class Predictor:
    """Suggests the next word, or the rest of the one being typed.

    Ask for suggestions from one thread at a time. `learner` and `checker` keep state
    of their own, so each may be used from another.

    >>> Predictor().suggest("See you tom", n=1)
    ['tomorrow']
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        *,
        personal: bool = True,
        school: bool = False,
        spelling: str | None = None,
    ) -> None:
        """`model` is an installed model's name or a folder. Raises `ModelError` if it cannot be used.

        With `personal=False` the writer's learnt words are neither read nor changed. With `school=True`,
        words for sex, violence and self-harm are not even completed. `spelling` is as for `set_spelling`.
        """
        self.model = load_model(find_model(model))
        self.model_name = self.model.ngrams.manifest.name
        self.language = self.model.language
        self._store = Store(home() / "words.sqlite3") if personal else None
        self.audience = Audience(school)
        self._spelling = SpellingChoice(chosen_spelling(spelling))
        self._context = Context(self.model, self._store, spelling=self._spelling)
        self._suggester = Suggester(self.model, self._context, self.audience)

    def with_neural(self, model: str = DEFAULT_NEURAL) -> Predictor:
        """A second predictor that mixes in a prepared neural model, and may be used from another thread.

        In a language where the neural model does not help, it suggests what this one does. What it
        learns, it also keeps in the neural model's memory.
        """
        require_runtime()
        from predictor.scorers.transformer import TransformerScorer  # ONNX Runtime is slow to load.

        helps = self.language.code in LANGUAGES
        rescorer = TransformerScorer(self.model, prepared_folder(model), self._store) if helps else None
        twin = copy.copy(self)
        twin._context = Context(self.model, self._store, rescorer, self._spelling)
        twin._suggester = Suggester(self.model, twin._context, self.audience)
        twin.checker = Checker(
            self.model, self._store, self.audience, rescorer.passages if rescorer else None, self._spelling
        )
        if rescorer and self._store:
            states = StateLearner(self.model, self.my_words, rescorer.states)
            twin.learner = Learner(self.model, self.my_words, states)
        return twin

    def set_spelling(self, spelling: str | None) -> None:
        """Sets the spelling to offer until a text shows its own, for the neural twin too.

        It is `british`, `american`, a locale such as `en_AU`, empty for neither, or None for the system's.
        """
        self._spelling.name = chosen_spelling(spelling)

    def suggest(self, text: str, n: int = 5, after: str = "", deadline: float | None = None) -> list[str]:
        """Up to `n` suggestions, best first, for a caret between `text` and `after`.

        Each one replaces the word that `text` ends in, if it ends in one. The neural model does not
        look ahead past `deadline`, a time on `time.monotonic`.
        """
        return self._answer(Request(text, n, after, deadline))

    def approach(self, text: str, after: str = "") -> Iterator[None]:
        """Reads a long text that is new in steps of a few milliseconds, so that `suggest` is then quick."""
        return self._suggester.approach(text, after)

    def read_ahead(self, text: str, after: str = "") -> Iterator[None]:
        """Uses a pause to run the neural model on the words that may come next, a step at a time.

        Later suggestions are then quicker and look further. Stop at any step.
        """
        return self._suggester.read_ahead(text, after)

    def corrections(self, text: str, n: int = 5, after: str = "") -> list[str]:
        """What the word that `text` ends in may have been meant as, taking it to be finished."""
        return self._answer(Request(text, n, after, finished=True))

    def check(self, text: str) -> list[Mark]:
        """The mistakes in finished text, in order. `checker` can also find them step by step."""
        return self.checker.check(text)

    def may_replace(self, text: str, suggestion: str) -> bool:
        """Whether a key that is pressed without looking may take this suggestion at the end of `text`."""
        return may_replace(text, suggestion, self.model, self._context.personal)

    def next_letters(self, text: str, after: str = "") -> dict[str, float]:
        """The probability of each small letter coming next. A space stands for the end of the word."""
        return self._suggester.next_letters(text, after)

    def learn(self, text: str) -> None:
        """Learns a text as the writer's own, unless learning is paused."""
        self.learner.learn(text)

    def warm_up(self) -> None:
        """Loads now what some later request would otherwise wait for. Any thread may call it."""
        self.model.warm_up()

    @property
    def notice(self) -> str:
        """A fault with the learnt words that the user should be told of, or nothing."""
        return self._store.notice if self._store else ""

    @cached_property
    def my_words(self) -> MyWords:
        if self._store is None:
            raise ForewordError("This predictor was made with personal=False, so it keeps no words.")
        return MyWords(self._store, self.model)

    @cached_property
    def learner(self) -> Learner:
        return Learner(self.model, self.my_words)

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.model, self._store, self.audience, spelling=self._spelling)

    def _answer(self, request: Request) -> list[str]:
        if not 0 <= request.n <= MOST_SUGGESTIONS:
            raise ValueError(f"n must be from 0 to {MOST_SUGGESTIONS}.")
        return self._suggester.suggest(request) if request.n else []
