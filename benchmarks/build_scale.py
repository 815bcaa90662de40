"""Measures the time and peak memory of whole builds, from a zip of raw text to an unpruned 4-gram model.

python -m benchmarks.build_scale CORPUS... --folder SCRATCH --words 10 100

A corpus that is too small is copied until it is large enough. Each copy swaps all but the commonest
words for others about as common, and coins new rare ones, so the n-grams and the vocabulary keep
growing as they do in real text. No line is written twice.
"""

import argparse
import json
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import psutil

from lmbuild.cleaning.reading import document_text

_KEPT_WORDS = 100


def endless_lines(lines: list[str]) -> Iterator[str]:
    counts = Counter(word for line in lines for word in line.split() if word.isalpha())
    ranked = [word for word, _ in counts.most_common()][_KEPT_WORDS:]
    yield from lines
    for copy in count(1):
        swaps = dict(zip(ranked, ranked[copy:], strict=False))
        swaps |= {word: word + "qz"[copy % 2] * copy for word in ranked if counts[word] == 1}
        yield from (" ".join([swaps.get(word, word) for word in line.split()]) for line in lines)


def write_corpus(files: list[Path], target: Path, words: float) -> None:
    lines = [line for file in files for block in document_text(file) for line in block.splitlines()]
    lines = lines[:: max(1, int(sum(line.count(" ") + 1 for line in lines) / words))]
    seen = set()
    with (
        ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("all.txt", "w") as output,
    ):
        for line in endless_lines(lines):
            if hash(line) not in seen:
                seen.add(hash(line))
                output.write(line.encode() + b"\n")
                if (words := words - len(line.split())) <= 0:
                    return


def measure(corpus: Path, out: Path, memory: str) -> float:
    """Prints each stage's seconds, cores in use, and resident memory summed over all processes."""
    command = [sys.executable, "-m", "lmbuild", "build", str(corpus), "--out", str(out), "--memory", memory]
    start = time.perf_counter()
    build = subprocess.Popen([*command, "--progress", "json"], stdout=subprocess.PIPE)
    event = {"title": "Starting"}
    follower = threading.Thread(
        target=lambda: [event.update(json.loads(line)) for line in build.stdout or ()]
    )
    follower.start()
    peaks: Counter[str] = Counter()
    spent: dict[str, list[float]] = {}
    used: dict[int, float] = {}
    parent, last = psutil.Process(build.pid), (start, 0.0)
    while build.poll() is None:
        with suppress(psutil.Error):
            processes, title = [parent, *parent.children()], event["title"]
            peaks[title] = max(peaks[title], sum(process.memory_info().rss for process in processes))
            used |= {process.pid: sum(process.cpu_times()[:2]) for process in processes}
            now = time.perf_counter(), sum(used.values())
            spent[title] = [a + b - c for a, b, c in zip(spent.get(title, [0, 0]), now, last, strict=True)]
            last = now
        time.sleep(0.05)
    seconds = time.perf_counter() - start
    follower.join()
    if build.returncode:
        sys.exit(event["message"])
    for title, (wall, processor) in spent.items():
        print(f"  {title:<20} {wall:6.1f} s {processor / wall:4.1f} cores {peaks[title] / 1e6:6.0f} MB")
    print(
        f"  {event['message'].splitlines()[0]}\n  {seconds:.1f} s, at most {max(peaks.values()) / 1e6:.0f} MB"
    )
    shutil.rmtree(out)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, help="text files")
    parser.add_argument("--folder", type=Path, required=True, help="keeps the made corpora between runs")
    parser.add_argument("--words", type=int, nargs="+", default=[10, 100], help="in millions")
    parser.add_argument("--memory", default="2G")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    times = []
    for millions in options.words:
        corpus = options.folder / f"{millions}.zip"
        if not corpus.exists():
            write_corpus(options.corpus, corpus.with_suffix(".part"), millions * 1e6)
            corpus.with_suffix(".part").rename(corpus)
        print(f"{millions} million words:", flush=True)
        times.append(measure(corpus, options.folder / "model", options.memory))
    print(f"The last took {times[-1] / times[0]:.1f} times as long as the first.")


if __name__ == "__main__":
    main()
