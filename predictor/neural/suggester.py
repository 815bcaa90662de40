"""The steps of a request that change when the neural model is on."""

from functools import partial
from pathlib import Path

import numpy as np

from predictor.context import Context
from predictor.knowledge import Knowledge
from predictor.model.vocabulary import prefix_range
from predictor.neural.catalog import TOKENIZER
from predictor.neural.network import Branch, Network
from predictor.neural.pieces import Pieces
from predictor.neural.stream import Stream
from predictor.neural.words import Place
from predictor.ranking.candidates import Candidates, find_candidates
from predictor.ranking.casing import Style
from predictor.ranking.chips import Phrase
from predictor.ranking.gate import Audience
from predictor.ranking.mixer import Mixture
from predictor.ranking.suggester import Request, Scores, Suggester
from predictor.text.words import fold, straighten

# Knowing nothing, the model expects a textbook or a web page. Longer samples help the first few words
# more, but hinder the rest. The writer's earlier texts have no place here: it would quote them.
_PREFACE = "Messages, emails, reviews and forum posts:\n\nThanks for letting me know.\n\n"
_NOMINEES, _BEGINNINGS, _EXPECTED, _CONTINUATIONS = 20, 10, 25, 4
# A word is looked beyond if it has this share of the chances. Within a word a step needs a likelier
# one, and then is often no extra: the next word would have needed it.
_LIKELY, _LIKELY_WITHIN_WORD, _LIKELY_PHRASE = 0.03, 0.37, 0.3
_LOOKED_BEYOND = 7
# A word is spelt out if its first piece is this many times likelier than any candidate.
_UNEXPLAINED = 1.1


class NeuralSuggester(Suggester):
    phrase_starters = 3

    def __init__(self, knowledge: Knowledge, context: Context, audience: Audience, folder: Path) -> None:
        super().__init__(knowledge, context, audience)
        network = Network(folder)
        self._pieces = Pieces(folder / TOKENIZER, network.shape.tokens, knowledge.vocabulary)
        self._stream = Stream(network, self._pieces)
        self._place = self._place_after((), spaced=False)
        self._shares: dict[Phrase, float] = {}
        self._is_asked = False

    def candidates(self, request: Request, mixture: Mixture, style: Style) -> Candidates:
        before = straighten(self._context.before_word)
        self._stream.follow(_PREFACE + before.rstrip(" "), request.deadline)
        self._place = place = self._place_after((), spaced=before.endswith(" "))
        key = fold(style.typed)
        nominees = place.nominees(key, _NOMINEES)
        # A likely piece may be the start of a name that only this writer uses.
        nominees.update(*(mixture.used_words(start, 2) for start in place.beginnings(key, _BEGINNINGS)))
        if len(key) >= 2:
            nominees |= place.nominees("", _EXPECTED) | place.nominees(key[0], _NOMINEES)
        find = partial(find_candidates, self._knowledge, mixture, style, request.n, finished=request.finished)
        found = find(nominees)
        if request.finished or not key.isascii():
            return found
        exact = self.opinion(found, style)[list(map(style.is_start_of, found.words))]
        is_new = len(key) > 3 and not range(*prefix_range(self._knowledge.vocabulary.keys, key))
        word = place.discover(
            style.typed, beyond_first_piece=is_new, least=_UNEXPLAINED * exact.max(initial=0)
        )
        return find(nominees | {word}) if word and word not in found.words else found

    def opinion(self, found: Candidates, style: Style) -> np.ndarray:
        """The network's probabilities for the candidates, as far as it has been run."""
        chances = self._place.probabilities(
            found.words, found.probability, starts_sentence=style.starts_sentence
        )
        if not style.typed:
            # A writer whom it expects to skip the capital still means the word.
            for place, word in enumerate(found.words):
                if style.starts_sentence or word == "I":
                    chances[place] += self._place.whole_piece(word.lower())
        return chances

    def scores(self, request: Request, mixture: Mixture, style: Style) -> Scores:
        # The network cuts capitals into scraps, and predicts them worse than the other models do.
        self._is_asked = not style.shouting
        if not self._is_asked:
            return super().scores(request, mixture, style)
        found = self.candidates(request, mixture, style)
        scores = found.scores(mixture.combine(found.evidence, self.opinion(found, style)))
        total = sum(scores.values()) + 1e-30
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:_LOOKED_BEYOND]
        likely = [word for word in best if scores[word] >= _LIKELY * total and style.is_start_of(word)]
        is_worth_a_step = not style.typed or any(
            scores[word] >= _LIKELY_WITHIN_WORD * total and self._place.branch(word) not in self._stream.known
            for word in likely
        )
        likely = likely if is_worth_a_step else []
        if not request.finished and self._stream.look_ahead([self._place.branch(word) for word in likely]):
            scores = found.scores(mixture.combine(found.evidence, self.opinion(found, style)))
        self._shares = {(word,): scores[word] / total for word in best}
        return Scores(scores, found.tokens)

    def next_words(self, phrase: Phrase, tokens: Phrase, least: float) -> dict[str, float]:
        if not self._is_asked:
            return super().next_words(phrase, tokens, least)
        branch, share = self._place.branch(" ".join(phrase)), self._shares.get(phrase, 0)
        if branch not in self._stream.known and len(phrase) > 1 and share >= _LIKELY_PHRASE:
            self._stream.look_ahead([branch])
        if branch not in self._stream.known:
            return super().next_words(phrase, tokens, least)
        place, mixture = self._place_after(branch, spaced=True), self._context.mixture_after(tokens)
        words = sorted(place.nominees("", _CONTINUATIONS).union(mixture.habits))
        evidence = mixture.evidence(words)
        chances = mixture.combine(evidence, place.probabilities(words, mixture.combine(evidence))).tolist()
        self._shares |= {(*phrase, word): share * chance for word, chance in zip(words, chances, strict=True)}
        return dict(sorted(zip(words, chances, strict=True), key=lambda entry: -entry[1]))

    def _place_after(self, root: Branch, *, spaced: bool) -> Place:
        return Place(self._stream, self._pieces, self._knowledge, root, spaced=spaced)
