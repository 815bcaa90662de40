"""Times requests with and without a million learnt words.

python -m benchmarks.learning_speed CORPUS TEXT
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from lmbuild.cleaning.reading import document_text
from predictor import Predictor
from predictor.text.words import WORD


def request_times(predictors: list[Predictor], documents: list[str]) -> list[list[float]]:
    """Each word is asked for before its first three letters. Taking turns shares out the noise."""
    times: list[list[float]] = [[] for _ in predictors]
    for document in documents:
        for predictor, taken in zip(predictors, times, strict=True):
            for word in WORD.finditer(document):
                for caret in range(word.start(), min(word.start() + 3, word.end())):
                    started = time.perf_counter()
                    predictor.suggest(document[:caret])
                    taken.append(1000 * (time.perf_counter() - started))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the text to learn")
    parser.add_argument("text", type=Path, help="documents to type, parted by empty lines")
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--home", type=Path, help="keep the learnt words here, for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        homes = {"empty": Path(scratch, "empty"), "learnt": options.home or Path(scratch, "learnt")}
        os.environ["FOREWORD_HOME"] = str(homes["learnt"])
        if not homes["learnt"].exists():
            started, learnt = time.perf_counter(), 0
            for words in Predictor().learner.learn_from(document_text(options.corpus)):
                if (learnt := learnt + words) >= options.words:
                    break
            size = sum(path.stat().st_size for path in homes["learnt"].iterdir())
            print(
                f"Learnt {learnt:,} words in {time.perf_counter() - started:.0f} s, into {size / 1e6:.0f} MB"
            )
        predictors = []
        for name, home in homes.items():
            os.environ["FOREWORD_HOME"] = str(home)
            started = time.perf_counter()
            predictors.append(Predictor())
            predictors[-1].suggest("")
            print(f"{name}: first suggestion after {1000 * (time.perf_counter() - started):.0f} ms")
            predictors[-1].warm_up()
        times = request_times(predictors, options.text.read_text(encoding="utf-8").split("\n\n"))
        for name, taken in zip(homes, times, strict=True):
            print(f"{name}: median {median(taken):.2f} ms, p99 {quantiles(taken, n=100)[98]:.2f} ms")


if __name__ == "__main__":
    main()
