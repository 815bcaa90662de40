"""The steps of a request that change when the neural model is on."""

from collections.abc import Iterable
from pathlib import Path

from predictor.context import Context
from predictor.knowledge import Knowledge
from predictor.model.vocabulary import prefix_range
from predictor.neural.blend import BLEND
from predictor.neural.catalog import TOKENIZER
from predictor.neural.network import Branch, Network
from predictor.neural.pieces import Pieces
from predictor.neural.stream import Stream
from predictor.neural.words import Place
from predictor.ranking.candidates import Candidates, find_candidates
from predictor.ranking.casing import Style
from predictor.ranking.chips import Phrase
from predictor.ranking.mixer import Mixture
from predictor.ranking.suggester import Request, Suggester
from predictor.text.words import fold, straighten

_NOMINEES, _EXPECTED, _CONTINUATIONS = 20, 25, 3
# A word is looked beyond if it has this share of the chances. Within a word a step needs a likelier
# one, and then is often no extra: the next word would have needed it.
_LIKELY, _LIKELY_WITHIN_WORD, _LIKELY_PHRASE = 0.06, 0.5, 0.35
_UNEXPLAINED = 3


class NeuralSuggester(Suggester):
    phrase_starters = 3

    def __init__(self, knowledge: Knowledge, context: Context, folder: Path) -> None:
        super().__init__(knowledge, context)
        network = Network(folder)
        self._pieces = Pieces(folder / TOKENIZER, network.shape.tokens, knowledge.vocabulary)
        self._stream = Stream(network, self._pieces)
        self._place = self._place_after((), spaced=False)
        self._shares: dict[Phrase, float] = {}

    def opinions(
        self, request: Request, mixture: Mixture, style: Style
    ) -> tuple[Candidates, dict[str, float]]:
        """The candidates, with the other sources' probabilities; and the network's."""
        before = straighten(self._context.before_word)
        self._stream.follow(before.rstrip(" "), request.deadline)
        self._place = place = self._place_after((), spaced=before.endswith(" "))
        key = fold(style.typed)
        nominees = place.nominees(key, _NOMINEES)
        if len(key) >= 2:
            nominees |= place.nominees("", _EXPECTED) | place.nominees(key[0], _NOMINEES)
        found = find_candidates(
            self._knowledge, mixture, style, request.nominees, nominees, finished=request.finished
        )
        neural = place.probabilities(found.probability, starts_sentence=style.starts_sentence)
        exact = (chance for word, chance in neural.items() if style.is_start_of(word))
        is_new = len(key) > 3 and not range(*prefix_range(self._knowledge.vocabulary.keys, key))
        if not request.finished and key.isascii():
            word = place.discover(
                style.typed, beyond_first_piece=is_new, least=_UNEXPLAINED * max(exact, default=0)
            )
            if word and style.is_start_of(word):
                shown, _ = style.apply(word)
                found.probability.setdefault(shown, mixture.probability(word))
                found.likelihood.setdefault(
                    shown, style.marks_likelihood(word) * style.case_likelihood(shown)
                )
                neural = place.probabilities(found.probability, starts_sentence=style.starts_sentence)
        return found, neural

    def scores(self, request: Request, mixture: Mixture, style: Style) -> dict[str, float]:
        found, neural = self.opinions(request, mixture, style)
        personal = self.personal(mixture, neural)
        scores = _blended(found, neural, personal)
        total = sum(scores.values()) + 1e-30
        best = sorted(scores, key=scores.__getitem__, reverse=True)[: self.phrase_starters]
        likely = [word for word in best if scores[word] >= _LIKELY * total and style.is_start_of(word)]
        is_worth_a_step = not style.typed or any(
            scores[word] >= _LIKELY_WITHIN_WORD * total and self._place.branch(word) not in self._stream.known
            for word in likely
        )
        likely = likely if is_worth_a_step else []
        if not request.finished and self._stream.look_ahead([self._place.branch(word) for word in likely]):
            neural = self._place.probabilities(found.probability, starts_sentence=style.starts_sentence)
            scores = _blended(found, neural, personal)
        self._shares = {(word,): scores[word] / total for word in best}
        return scores

    def personal(self, mixture: Mixture, words: Iterable[str]) -> dict[str, float]:
        return {word: mixture.personal(self._context.reader.in_usual_case(word)) for word in words}

    def next_word(self, phrase: Phrase, tokens: Phrase) -> tuple[str, float] | None:
        branch = self._place.branch(" ".join(phrase))
        if (
            branch not in self._stream.known
            and len(phrase) > 1
            and self._shares.get(phrase, 0) >= _LIKELY_PHRASE
        ):
            self._stream.look_ahead([branch])
        if branch not in self._stream.known:
            return super().next_word(phrase, tokens)
        place, mixture = self._place_after(branch, spaced=True), self._context.mixture_after(tokens)
        words = place.nominees("", _CONTINUATIONS).union(mixture.habit[:1] if mixture.habit else ())
        others = {word: mixture.probability(word) for word in sorted(words)}
        chances = {
            word: BLEND(chance, others[word], mixture.personal(word))
            for word, chance in place.probabilities(others).items()
        }
        if not chances:
            return None
        best = max(chances, key=chances.__getitem__)
        chance = min(chances[best], 1)
        self._shares[*phrase, best] = self._shares.get(phrase, 0) * chance
        return best, chance

    def _place_after(self, root: Branch, *, spaced: bool) -> Place:
        return Place(self._stream, self._pieces, self._knowledge, root, spaced=spaced)


def _blended(found: Candidates, neural: dict[str, float], personal: dict[str, float]) -> dict[str, float]:
    return {
        word: BLEND(neural[word], others, personal[word]) * found.likelihood[word]
        for word, others in found.probability.items()
    }
