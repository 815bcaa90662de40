"""The `foreword-predict` command."""

import argparse
import gc
import json
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from predictor.collector import collector_paused
from predictor.command import run_command, use_one_blas_thread
from predictor.errors import NeuralError
from predictor.neural.catalog import DEFAULT_NEURAL, require_runtime

if TYPE_CHECKING:
    from predictor.engine import Predictor


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="foreword-predict", description="Prints suggestions for a text, one a line, best first."
    )
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument(
        "text", nargs="?", help="end it with a space for the next word, or in a word to complete it"
    )
    job.add_argument("--serve", action="store_true", help="answer JSON lines on standard input")
    job.add_argument("--prepare", action="store_true", help="only download and prepare the neural model")
    parser.add_argument(
        "--neural", action="store_true", help="mix in the neural model; the first use downloads it"
    )
    parser.add_argument(
        "--neural-model", metavar="NAME_OR_DIR", help=f"use this in place of {DEFAULT_NEURAL}"
    )
    parser.add_argument("--progress", choices=["bar", "json"], default="bar", help="how --prepare reports")
    parser.add_argument("--model", metavar="NAME_OR_DIR", help="an installed model, or a folder from lmbuild")
    parser.add_argument(
        "--school", action="store_true", help="withhold words for sex, violence and self-harm"
    )
    parser.add_argument(
        "--spelling", metavar="NAME", help="british or american, until the text shows (default: the system's)"
    )
    parser.add_argument("-n", type=int, default=5, help="how many suggestions (default: 5)")
    options, others = parser.parse_known_args(arguments)
    if others and not others[0].startswith("-"):
        parser.error('put the text in quotes, such as "Thank you very "')
    if others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    use_one_blas_thread()
    with _loading():
        from predictor.engine import MOST_SUGGESTIONS  # NumPy and the rest, which --help can do without.

    if not 1 <= options.n <= MOST_SUGGESTIONS:
        parser.error(f"-n must be from 1 to {MOST_SUGGESTIONS}")
    return run_command(parser.prog, lambda: _run(options))


@contextmanager
def _loading() -> Iterator[None]:
    """Keeps what lasts as long as the program from the collector, which would walk it again and again."""
    with collector_paused():
        yield
        gc.freeze()


def _run(options: argparse.Namespace) -> None:
    from predictor.engine import Predictor
    from predictor.server import serve

    neural_model = options.neural_model or DEFAULT_NEURAL
    if options.prepare:
        _prepare(neural_model, as_json=options.progress == "json")
        return
    with _loading():
        predictor = Predictor(options.model, school=options.school, spelling=options.spelling)
    if options.neural or options.neural_model:
        predictor = _with_neural(predictor, neural_model)
    if options.serve:
        threading.Thread(target=predictor.warm_up).start()  # The first reply need not wait for it.
        serve(predictor, sys.stdin.buffer, sys.stdout.buffer)
    else:
        for suggestion in predictor.suggest(options.text, options.n):
            print(suggestion)
    if predictor.notice:
        print(f"foreword-predict: {predictor.notice}", file=sys.stderr)


def _with_neural(predictor: Predictor, model: str) -> Predictor:
    with suppress(NeuralError):
        return predictor.with_neural(model)
    try:
        _prepare(model, as_json=False)
        return predictor.with_neural(model)
    except NeuralError as error:
        print(f"foreword-predict: {error} Going on with the n-gram model alone.", file=sys.stderr)
        return predictor


def _prepare(model: str, *, as_json: bool) -> None:
    require_runtime()
    from tqdm import tqdm

    from predictor.neural.install import prepare

    if as_json:
        prepare(model, lambda done: print(json.dumps({"progress": round(done, 3)}), flush=True))
        return
    layout = "Preparing the neural model {percentage:3.0f}%|{bar}| {elapsed}"
    seconds = 0.1 if sys.stderr.isatty() else 10  # A log keeps every redrawing.
    with tqdm(total=1000, bar_format=layout, leave=False, delay=0.5, mininterval=seconds) as bar:
        prepare(model, lambda done: bar.update(int(1000 * done) - bar.n))
