"""Learn from Files and My Words in the window, beside the library doing the same."""

import random
import string
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from benchmarks.harness import Inputs, Result, Row, measure_all
from benchmarks.window import stage
from benchmarks.window.clock import timed, wait_until

_ACTIONS = ("opening", "searching", "sorting", "selecting all", "forgetting one")


def rows(inputs: Inputs) -> Iterator[Row]:
    for words in (2_000, 100_000):
        ours, theirs = (measure_all(side, inputs.text(words)) for side in (_learn, _learn_alone))
        yield Row("Learning from files", "window", f"{words:,} words", ours[""], "The library", theirs[""])
    for words in (1_000, 100_000):
        found = measure_all(_my_words, words)
        for action in _ACTIONS:
            beside = ("The library, listing them", found["listing"])
            yield Row(f"My Words: {action}", "window", f"{words:,} entries", found[action], *beside)


def _learn(path: Path) -> dict[str, Result]:
    window = stage.editor()
    result = timed(
        partial(window.assistant.learning.start_learning, [str(path)]),
        lambda: not window.assistant.learning.job.running,
    )
    assert window.notices.texts()[-1].startswith("Learnt"), window.notices.texts()
    return {"": result}


def _learn_alone(path: Path) -> dict[str, Result]:
    began = time.perf_counter()
    from predictor import Predictor

    sum(Predictor().learner.learn_from([path.read_text(encoding="utf-8")]))
    return {"": Result(time.perf_counter() - began)}


def _my_words(count: int) -> dict[str, Result]:
    window, chance = stage.editor(), random.Random(1)
    assert window.loader.predictor
    mine, personal = window.loader.predictor.my_words, window.assistant.learning.store
    mine.add(*("".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(count)))
    began = time.perf_counter()
    word = mine.entries()[0].word
    results = {"listing": Result(time.perf_counter() - began, megabytes=0)}
    step = partial(timed, done=lambda: not personal.worker.pending)
    results["opening"] = step(window.assistant.learning.show_my_words)
    assert window.assistant.learning.dialog
    tab = window.assistant.learning.dialog.words
    results["searching"] = step(partial(tab.search.setText, "a"))
    tab.search.clear()
    wait_until(lambda: not personal.worker.pending)
    results["sorting"] = step(
        partial(tab.table.horizontalHeader().setSortIndicator, 1, Qt.SortOrder.DescendingOrder)
    )
    results["selecting all"] = step(tab.table.selectAll)
    results["forgetting one"] = step(partial(tab.change, lambda mine: mine.forget(word), ""))
    return results
