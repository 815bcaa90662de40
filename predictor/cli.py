"""The `foreword-predict` command."""

import argparse
import sys
from collections.abc import Sequence

from predictor.command import run_command
from predictor.engine import MOST_SUGGESTIONS, Predictor
from predictor.server import serve


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="foreword-predict", description="Prints suggestions for a text, one a line, best first."
    )
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument(
        "text", nargs="?", help="end it with a space for the next word, or in a word to complete it"
    )
    job.add_argument("--serve", action="store_true", help="answer JSON lines on standard input")
    parser.add_argument("--model", metavar="NAME_OR_DIR", help="an installed model, or a folder from lmbuild")
    parser.add_argument("-n", type=int, default=5, help="how many suggestions (default: 5)")
    options = parser.parse_args(arguments)
    if not 1 <= options.n <= MOST_SUGGESTIONS:
        parser.error(f"-n must be from 1 to {MOST_SUGGESTIONS}")
    return run_command(parser.prog, lambda: _run(options))


def _run(options: argparse.Namespace) -> None:
    predictor = Predictor(options.model)
    if options.serve:
        predictor.warm_up()
        serve(predictor, sys.stdin.buffer, sys.stdout.buffer)
    else:
        for suggestion in predictor.suggest(options.text, options.n):
            print(suggestion)
    if predictor.notice:
        print(f"foreword-predict: {predictor.notice}", file=sys.stderr)
