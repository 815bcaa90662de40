"""How far the neural model's word probabilities, as a request finds them, are from its exact ones.

A request runs only a few tokens. The exact probability of the word that comes next takes all of its tokens.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import inf, log, prod
from pathlib import Path
from statistics import fmean

from benchmarks.harness import Inputs, Missing, Result, Row
from predictor import Predictor
from predictor.loaded_model import LoadedModel
from predictor.neural.catalog import DEFAULT_NEURAL, TOKENIZER, is_prepared, prepared_folder
from predictor.neural.context_window import ContextWindow
from predictor.neural.subwords import Subwords
from predictor.neural.transformer import Transformer
from predictor.ranking.context import Context
from predictor.ranking.rescoring import rescore
from predictor.scorers.interface import Query
from predictor.scorers.transformer import PREFACE, TransformerScorer
from predictor.text.words import WORD, straighten

ONLY_WHEN_NAMED = True
_WORDS, _CHIPS = 3000, 5
# A word with less of the probability for its first letter would seldom get a chip.
_WORTH_A_CHIP = 0.05


def rows(inputs: Inputs) -> Iterator[Row]:
    text = inputs.typed(_WORDS) if is_prepared() else Missing("run foreword-predict --prepare")
    if isinstance(text, Missing):
        yield Row("Error in a word's probability", "library", "", text)
        return
    for kind, errors in sorted(_errors(text).items()):
        size, found = f"{len(errors):,} {kind}", [error for error in errors if error is not None]
        yield Row("Error in a word's probability", "library", size, Result(fmean(found), "nats"))
        yield Row("Likely words not considered", "library", size, Result(errors.count(None), "words"))


def _errors(text: Path) -> dict[str, list[float | None]]:
    """After each likely word's first letter, by the kind of word. None if it was no candidate."""
    model = Predictor(personal=False).model
    scorer = TransformerScorer(model, prepared_folder(DEFAULT_NEURAL), None)
    context, exactly = Context(model, None, scorer), _ExactScorer(model)
    errors: dict[str, list[float | None]] = defaultdict(list)
    for line in straighten(text.read_text(encoding="utf-8")).splitlines():
        for word in filter(lambda word: word[0].isascii() and word[0].isalpha(), WORD.finditer(line)):
            for caret in (word.start(), word.start() + 1):
                mixture, style = context.read(line[:caret])
                rescoring = context.rescoring(Query(context.stream.tokens, (), style))
                rescored = rescoring and rescore(model, mixture, rescoring, style, _CHIPS, finished=False)
            if not rescored:
                continue
            ours = dict(zip(rescored.found.words, rescored.second_pass.tolist(), strict=True))
            exact, pieces = exactly.probability(line[: word.start()], word[0])
            if exact >= _WORTH_A_CHIP * sum(ours.values()):
                error = abs(log(ours[word[0]] / exact)) if word[0] in ours else None
                errors["of one token" if pieces == 1 else "of several tokens"].append(error)
                if style.starts_sentence or word[0][0].isupper():
                    errors["first words" if style.starts_sentence else "names"].append(error)
    return errors


class _ExactScorer:
    """Runs every token of a word."""

    def __init__(self, model: LoadedModel) -> None:
        transformer = Transformer(folder := prepared_folder(DEFAULT_NEURAL))
        self._subwords = Subwords(folder / TOKENIZER, transformer.shape.tokens, model.vocabulary)
        self._window = ContextWindow(transformer, self._subwords)

    def probability(self, before: str, word: str) -> tuple[float, int]:
        """Also gives the number of tokens."""
        window, pieces = self._window, self._subwords.of_word(" " * before.endswith(" ") + word)
        window.follow(PREFACE + before.rstrip(" "), deadline=inf)
        if not window.reach(pieces):
            return 0, len(pieces)
        chances = (window.known[pieces[:end]].probabilities.item(piece) for end, piece in enumerate(pieces))
        return prod(chances) * window.known[pieces].ends, len(pieces)
