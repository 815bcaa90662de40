"""Requests and proofreading in each other language, and telling a paragraph's language."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path

from benchmarks.harness import Inputs, Missing, Result, Row, Target, measure, timed
from benchmarks.harness.keystrokes import typed_into
from benchmarks.harness.servers import SERVE, one_request, serving, summary
from predictor.identification.identifier import Identifier
from predictor.identification.profile import profiled_languages
from predictor.text.words import WORD

_FRAME = Target(0.016)
"""Chips should follow a key within one frame."""
_FORMING = ("de", "fi", "ru")
"""The languages whose models complete compounds or endings that no list has."""
_FORMED_WORDS = 100


def rows(inputs: Inputs) -> Iterator[Row]:
    for code in sorted(set(profiled_languages()) - {"en"}):
        text, size = inputs.text_in(code, 500), f"{code}, 500 words"
        command = text if isinstance(text, Missing) else [*SERVE, f"--model={code}"]
        with serving(command) as server:
            (served,) = typed_into([server], text)
        for name, target in (("median", Target()), ("p99", _FRAME)):
            yield Row(f"Request, {name}", "--serve", size, served[name], target=target)
        yield Row("Proofreading", "--serve", size, one_request(command, "check", text), target=Target(1))
        if code in _FORMING:
            formed = measure(_formed_words, code, inputs.text_in(code, 5000))
            yield Row("Formed word, p99", "library", f"{code}, every letter", formed, target=_FRAME)
        yield Row("Identifying, p99", "library", f"{code}, every key", measure(_identify_keys, text))
    for words in (2_000, 200_000):
        yield Row("Identifying", "library", f"{words:,} words", measure(_identify_all, inputs.text(words)))


def _formed_words(code: str, path: Path) -> Result:
    """Types each such word in full, after the start of its paragraph."""
    from predictor import Predictor
    from predictor.loaded_model import LoadedModel
    from predictor.model.catalog import find_model

    predictor, text, times = Predictor(code), path.read_text(encoding="utf-8"), list[float]()
    predictor.warm_up()
    # A second copy of the model picks the words, so that the first one's caches stay cold.
    model = LoadedModel(find_model(code))
    formed = [
        word for word in WORD.finditer(text) if not model.is_listed(word[0]) and model.is_known(word[0])
    ][:_FORMED_WORDS]
    for word in formed:
        before = text[text.rfind("\n", 0, word.start()) + 1 : word.start()]
        predictor.suggest(before)
        times += (timed(partial(predictor.suggest, before + typed)) for typed in accumulate(word[0]))
    return Result(summary(times or [0, 0])["p99"], megabytes=0, note=f"{len(formed)} words")


def _identify_keys(path: Path) -> Result:
    identifier, paragraphs = Identifier(profiled_languages()), path.read_text(encoding="utf-8").splitlines()
    times = [
        timed(partial(identifier.language, paragraphs[:place], typed, [], "en"))
        for place, paragraph in enumerate(paragraphs)
        for typed in accumulate(paragraph)
    ]
    return Result(summary(times)["p99"])


def _identify_all(path: Path) -> Result:
    """Every paragraph in turn, as when a whole document is checked."""
    identifier, code, began = Identifier(profiled_languages()), "en", time.perf_counter()
    for paragraph in path.read_text(encoding="utf-8").splitlines():
        code = identifier.language([], paragraph, [], code)
    return Result(time.perf_counter() - began)
